"""The keys of the stash. Where the Load page has the same command, it has the same key."""

from views.widgets.keys import Keys


class StashKey(Keys):
    ADD = "Ins", "Type treasure to add"
    GIVE = "G", "Give…"
    IDENTIFY = "I", "Identify…"
    HIDE = "H", "Hide"
    SELL = "E", "Sell"
