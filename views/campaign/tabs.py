"""The tabs of the Campaign page, named apart from it so that the menus can list them at no cost."""

TABS = {
    "Ledger": "campaign.ledger_tab.LedgerTab",
    "Log": "campaign.log_tab.LogTab",
}
