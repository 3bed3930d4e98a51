"""Encounter recovery: half the slots that a fight used come back after it."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from models.actions.events import FightBegan, FightEnded
from models.actions.fight.health.wounds import heal
from models.actions.fight.play import Deed, Play, perform
from models.actions.pools import took_part
from models.campaign.combat import FightParts
from models.campaign.fight import Fight
from models.campaign.roster import player_side, regulars
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.core.change import Change
from models.core.words import counted, listed
from models.encounter.records import Figure
from models.encounter.vitality import is_out
from models.houserules.credits import PLAYTEST
from models.houserules.resources.allowances import SpentSlot, regain_slot, spent_slots
from models.houserules.resources.healers import can_be_cured, is_healer
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.houserules.state import State


class Outset(State, frozen=True):
    """What a caster had spent already when a fight began."""

    kind = "encounter-recovery/outset"
    encounter: str
    spent: tuple[SpentSlot, ...] = ()


def _note_outset(table: Table, began: FightBegan) -> Change:
    """Of every caster, as any may join later."""
    campaign = table.campaign
    noted = (
        Outset(
            id=table.new_id(), owner=each.id, encounter=began.encounter, spent=tuple(spent_slots(table.sheet(each.id)))
        )
        for each in regulars(campaign)
        if table.sheet(each.id).casters
    )
    return Change(
        "", tuple(each.record(campaign) for each in noted), tuple(o.record(campaign) for o in Outset.all(campaign))
    )


def _due_back(table: Table, creature_id: str, encounter_id: str) -> list[SpentSlot]:
    """Nothing, if the rule was off when the fight began."""
    outset = next((each for each in Outset.of(table.campaign, creature_id) if each.encounter == encounter_id), None)
    used = Counter(spent_slots(table.sheet(creature_id))) - Counter(outset.spent) if outset else Counter[SpentSlot]()
    return sorted(used.elements(), key=lambda spent: spent.slot.level)[: used.total() // 2]


class Recover(Deed, frozen=True):
    kind = "encounter-recovery/recover"
    encounter: str
    healing: bool

    def play(self, play: Play) -> str:
        for who in took_part(play.table, FightEnded(self.encounter)):
            if regained := _due_back(play.table, who, self.encounter):
                for spent in regained:
                    play.do(regain_slot(play.table, who, spent))
                play.say(f"{play.name(who)} recovers {listed(spent.text for spent in regained)}.")
        party = [play.sheet(who) for who in self._party(play.table)] if self.healing else []
        wounds = {s.creature.id: max(s.creature.damage, s.creature.nonlethal) for s in party if can_be_cured(s)}
        healer = next((sheet for sheet in party if not is_out(sheet) and is_healer(sheet)), None)
        if healer and any(wounds.values()):
            play.say(f"{healer.creature.name} tends the party's wounds.")
            for who, amount in wounds.items():
                heal(play, who, amount)
        return "Recover after the fight"

    def _party(self, table: Table) -> list[str]:
        if not self.encounter:
            return [creature.id for creature in player_side(table.campaign)]
        fight = Fight.of(table.campaign, self.encounter)
        return [each.creature for each in fight.figures if each.creature and fight.encounter.side(each.side).friendly]


def _recover(settings: Settings, table: Table, ended: FightEnded) -> Change:
    return perform(table, Recover(encounter=ended.encounter, healing=bool(settings["healer"])))


def _badges(table: Table, figure: Figure) -> list[str]:
    due = _due_back(table, figure.creature, figure.encounter) if figure.creature else []
    return [f"{counted(len(due), 'slot')} back after"] if due else []


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    reactions = (FightBegan, _note_outset), (FightEnded, partial(_recover, settings))
    return replace(ruleset.fighting(FightParts(badges=(_badges,))), reactions=(*ruleset.reactions, *reactions))


RULE = HouseRule(
    id="encounter-recovery",
    name="Encounter recovery",
    topic="Resources",
    help=(
        "When a fight ends, half the spell slots that each caster used in it come back, rounded down, lowest first. "
        "By a setting, a party with a healer also returns to full hit points."
    ),
    rulings=(
        "A prepared slot comes back with the spell that it held. 0-level slots count like any other.",
        "Slots are counted in a fight that is run on the Encounter page, and that began with this rule on.",
        "A healer is a conscious member of the party who has a cure spell prepared, known or to trade for. The healing "
        "costs nothing, and does not reach the dead or the unliving.",
    ),
    credit=PLAYTEST,
    settings=(SettingSpec("healer", "A party with a healer returns to full hit points", False),),
    replaces=("how spent spells come back",),
    apply=_apply,
)
