"""Milestones: fights earn second winds, which bring back hit points and a share of the day's uses."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.events import FightEnded
from models.campaign.combat import FightParts, Move
from models.campaign.desk import Desk, Heading, Line, Listing, Number, RuleAction, Tick
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.entry import Pool
from models.core.words import counted
from models.creature.sheet import Sheet
from models.encounter.harm import Toll
from models.encounter.records import Figure
from models.houserules.credits import WILL
from models.houserules.fields import creature_field
from models.houserules.resources.allowances import is_player, left_in, players
from models.houserules.resources.milestones import earning, spending
from models.houserules.resources.milestones.earning import KEY, POOL
from models.houserules.resources.milestones.terms import Terms
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _pools(sheet: Sheet) -> list[tuple[str, Pool]]:
    return [("Earned by fights, with no maximum", POOL)] if is_player(sheet) else []


def _badges(table: Table, figure: Figure) -> list[str]:
    return [counted(held, "milestone")] if (held := left_in(table, figure.creature, KEY)) else []


def _lines(needed: int, table: Table) -> Iterator[Line]:
    for creature in (sheet.creature for sheet in players(table)):
        held, to_go = left_in(table, creature.id, KEY), max(1, needed - earning.progress(table, creature.id).fights)
        cells = creature.name, str(held), f"in {counted(to_go, 'fight')}"
        yield Line(creature.id, cells, {"actor": creature.id}, dim=not held)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    terms, needed = Terms.of(settings), int(settings["fights"])
    fields = creature_field("actor", "Character", is_player), Number("count", "Milestones", 1, least=1, most=100)
    spend = RuleAction(
        "Spend milestones",
        "At any moment, even on another's turn. Unless you choose, the highest spells come back.",
        (*fields, Tick("choosing", "Choose which spells come back", True)),
        partial(spending.spend_milestones, terms),
        partial(spending.outlook, terms),
        "Spend",
        pool=KEY,
    )
    give = RuleAction("Give milestones", "Beyond those that fights earn.", fields, earning.give, button="Give")
    headings = Heading("Character"), Heading("Milestones", 10, "^"), Heading("Next", 12)
    listing = Listing("Milestones", headings, partial(_lines, needed), "Add characters to the party.", (spend, give))
    parts = FightParts(
        hooks=((Toll, partial(spending.before_falling, terms)),),
        moves=(Move(spend, "Resources", offered=lambda table, actor: bool(left_in(table, actor.creature, KEY))),),
        badges=(_badges,),
        offers=(partial(earning.offers, needed),),
    )
    return replace(
        ruleset.fighting(parts),
        creature=replace(ruleset.creature, pools=(*ruleset.creature.pools, _pools)),
        reactions=(*ruleset.reactions, (FightEnded, partial(earning.count_untabled, needed))),
        desks=(*ruleset.desks, Desk("Milestones", "Encounter", (listing,))),
    )


RULE = HouseRule(
    id="milestones",
    name="Milestones",
    topic="Resources",
    help=(
        "Each character earns a milestone for every two fights, and may spend any number at any moment, even to "
        "survive the blow just taken. Each one restores hit points equal to the character's level, a point of damage "
        "to each ability, and a quarter of each daily allowance, with the total rounded down. A slot may be taken at a "
        "lower level. Spend them on the sheet or the Encounter page; Muster asks when a blow would drop or kill."
    ),
    rulings=(
        "Only living player characters earn them. They are kept until spent, through any rest.",
        "The slots of each class and spell level are one allowance. An item's daily uses are not the character's.",
        "A slot that comes back with another spell keeps that spell until it is prepared anew.",
        "When spell levels come back in place of a share, a 0-level spell counts as 1st, and only spent slots return.",
        "Above the maximum, hit points are temporary ones, and uses and slots last until a night's rest.",
    ),
    credit=WILL,
    settings=(
        SettingSpec("fights", "Fights for each milestone", 2, least=1, most=20),
        SettingSpec("share", "Share of each daily allowance", "quarter", ("quarter", "third")),
        SettingSpec(
            "spells",
            "A slot comes back with the spell cast, any prepared, or any known",
            "cast",
            ("cast", "prepared", "known"),
        ),
        SettingSpec("slots", "Slots come back by that share, or level in spell levels", "share", ("share", "level")),
        SettingSpec("above-maximum", "What is restored may go above its maximum", False),
    ),
    apply=_apply,
)
