"""The keys of the Skirmish page."""

from views.widgets.keys import Keys


class SkirmishKey(Keys):
    NEW = "Ctrl+Shift+E", "New army"
    ADD = "Ins", "Add units"
    WHO_WINS = "Alt+W", "Who wins?"
    FIGHT = "Ctrl+Return", "Fight a battle"
