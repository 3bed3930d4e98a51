"""The GM names the ability that initiative uses, for a side or for one combatant."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.order.initiative import Initiative, RollInitiative, alike_groups
from models.actions.fight.play import perform
from models.campaign.combat import FightParts
from models.campaign.desk import Desk, Heading, Line, Listing, OneOf, Option, RuleAction, Tick, Values
from models.campaign.fight import Fight
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.core.change import Change
from models.encounter.records import Encounter, Figure
from models.houserules.credits import PLAYTEST
from models.houserules.fields import ENCOUNTER, one_of, open_fights
from models.houserules.rule import HouseRule, Settings
from models.houserules.state import State
from models.stats.abilities import ABILITIES

_ABILITIES = {str(ability): name for ability, name in ABILITIES.items()}


class Named(State, frozen=True):
    """Its id names the encounter, and a side or a figure."""

    kind = "ability-initiative/ability"
    ability: str = "dex"


def _id(encounter: str, who: str) -> str:
    return f"{Named.kind}/{encounter}/{who}"


def ability_of(table: Table, figure: Figure) -> str:
    named = (Named.find(table.campaign, _id(figure.encounter, who)) for who in (figure.id, figure.side))
    return next((each.ability for each in named if each), "dex")


def _adjust(table: Table, initiative: Initiative) -> Initiative:
    ability, check = ability_of(table, initiative.figure), initiative.check
    if ability == "dex":
        return initiative
    bonus = table.sheet(check.creature).stat(f"initiative.{ability}")
    return replace(initiative, check=replace(check, label=f"Initiative by {_ABILITIES[ability]}", bonus=bonus))


def name_ability(table: Table, encounter: str, who: str, ability: str, again: bool = False) -> Change:
    fight, text = (
        Fight.of(table.campaign, encounter),
        f"{_who(table, encounter)[who]}: initiative by {_ABILITIES[ability]}",
    )
    named = Named(id=_id(encounter, who), ability=ability)
    change = Change(text, (named.record(table.campaign),), log=table.log(f"{text}."))
    rolled = [f for f in fight.figures if who in (f.id, f.side) and f.initiative is not None and again]
    return change.then(perform(table.after(change), RollInitiative(groups=alike_groups(table, rolled))))


def _who(table: Table, encounter: str) -> dict[str, str]:
    fight = Fight.of(table.campaign, encounter)
    sides = {side.id: f"{side.name} (the side)" for side in fight.encounter.sides}
    return sides | {figure.id: fight.name(figure) for figure in fight.figures if figure.creature}


def _combatants(table: Table, values: Values) -> Iterator[Option]:
    known = table.campaign.find(Encounter, values.get("encounter"))
    return (Option(*pair) for pair in (_who(table, known.id).items() if known else ()))


def _lines(table: Table) -> Iterator[Line]:
    for encounter in (fight.encounter for fight in open_fights(table)):
        for who, name in _who(table, encounter.id).items():
            if named := Named.find(table.campaign, _id(encounter.id, who)):
                values = {"encounter": encounter.id, "who": who, "ability": named.ability}
                yield Line(named.id, (encounter.name, name, _ABILITIES[named.ability]), values)


def _badge(table: Table, figure: Figure) -> Iterator[str]:
    if figure.creature and (ability := ability_of(table, figure)) != "dex":
        yield f"initiative by {ability.title()}"


_ACTION = RuleAction(
    "Name the ability for initiative",
    "It holds for this encounter. What is named for a combatant comes before what is named for its side.",
    (
        ENCOUNTER,
        OneOf("who", "Side or combatant", _combatants),
        one_of("ability", "Ability", _ABILITIES),
        Tick("again", "Those who have rolled already roll again"),
    ),
    name_ability,
    button="Name an ability",
)
_HEADINGS = (Heading("Encounter"), Heading("Who"), Heading("Ability"))
_DESK = Desk(
    "Initiative", "Encounter", (Listing("Abilities", _HEADINGS, _lines, "Everyone uses Dex so far.", (_ACTION,)),)
)


def _apply(ruleset: Ruleset, _: Settings) -> Ruleset:
    parts = FightParts(adjustments=((Initiative, _adjust),), badges=(_badge,))
    return replace(ruleset.fighting(parts), desks=(*ruleset.desks, _DESK))


RULE = HouseRule(
    id="ability-initiative",
    name="Initiative by any ability",
    topic="Combat",
    help=(
        "For each encounter, the GM names the ability that a side or a combatant rolls initiative with: Wisdom to "
        "notice an ambush, or Charisma when a parley breaks down."
    ),
    rulings=("It is Dex where none is named. Improved Initiative and its like count whatever the ability.",),
    credit=PLAYTEST,
    apply=_apply,
)
