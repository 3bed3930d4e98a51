import subprocess
import sys

from resources import RESOURCES

_UNKNOWN_AFTER_A_RESTART = """
from models.actions.fight import play
from models.actions.fight.parts import parts
from models.campaign.campaign import Campaign
from models.campaign.records import Switch
from models.houserules.registry import RULES
from models.houserules.switches import table_for

for rule in RULES.values():
    parts(table_for(Campaign([Switch(id=each, on=True) for each in (*rule.needed(rule.defaults), rule.id)])))
known = set(play._DEEDS)

from tests.released_names import present

print(sorted({owner.removeprefix("deed ") for owner in present() if owner.startswith("deed ")} - known))
"""


def test_every_deed_can_be_answered_after_a_restart_on_any_page():
    """In a process of its own, as a deed is known only once its module has been imported."""
    command = [sys.executable, "-c", _UNKNOWN_AFTER_A_RESTART]
    assert subprocess.check_output(command, cwd=RESOURCES.parent, text=True).strip() == "[]"
