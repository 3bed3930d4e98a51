"""The tabs of the Campaign page, named apart from it so that the menus can list them at no cost."""

TABS = {
    "Roster": "campaign.roster.tab.RosterTab",
    "Nights": "campaign.nights.tab.NightsTab",
    "XP": "campaign.xp.tab.XpTab",
    "Ledger": "campaign.ledger_tab.LedgerTab",
    "Log": "campaign.log_tab.LogTab",
}
