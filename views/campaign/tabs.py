"""The tabs of the Campaign page, named apart from it so that the menus can list them at no cost."""

TABS = {
    "Roster": "campaign.roster.tab.RosterTab",
    "Nights": "campaign.nights.tab.NightsTab",
    "Journal": "campaign.journal.tab.JournalTab",
    "XP": "campaign.xp.tab.XpTab",
    "Treasure": "campaign.treasure.tab.TreasureTab",
    "Ledger": "campaign.ledger.tab.LedgerTab",
    "Calendar": "campaign.calendar.tab.CalendarTab",
    "Projects": "campaign.projects.tab.ProjectsTab",
    "Log": "campaign.log_tab.LogTab",
}
