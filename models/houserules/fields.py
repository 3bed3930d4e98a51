"""The fields that many rules' actions share, and the check that they roll."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, perform
from models.campaign.desk import Number, OneOf, Option, Values
from models.campaign.fight import Fight, figure_in_fight
from models.campaign.roster import at_hand, is_active
from models.campaign.table import Table
from models.core.change import Change
from models.core.words import percent
from models.creature.attack_odds import D20
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.creature.skills import skill_key
from models.encounter.checks import Check, Outcome, dc_name, stat_check
from models.encounter.records import Encounter
from models.gear.inventory import Holding

DIE = Number("die", "d20", most=20, zero="Muster rolls")


def sheets(table: Table) -> Iterator[Sheet]:
    """Everyone at hand but the troops, player characters first. The retired and the dead count only in a fight."""
    campaign = table.campaign
    present = (each for each in at_hand(campaign) if is_active(campaign, each) or figure_in_fight(campaign, each.id))
    creatures = (creature for creature in present if creature.role != "troop")
    return (table.sheet(creature.id) for creature in sorted(creatures, key=lambda creature: creature.role != "pc"))


def holdings(table: Table) -> Iterator[tuple[Creature, Holding]]:
    """Theirs, and then the stash's."""
    stashes = (table.sheet(stash.id) for stash in table.campaign.where(Creature, "role", "stash"))
    return ((sheet.creature, holding) for sheet in (*sheets(table), *stashes) for holding in sheet.fitted)


def one_of(field_id: str, label: str, texts: Mapping[Any, str]) -> OneOf:
    """A choice that is always the same, of these values by their texts."""
    options = tuple(Option(str(value), text) for value, text in texts.items())
    return OneOf(field_id, label, lambda table, values: options)


def creature_field(
    field_id: str,
    label: str,
    fits: Callable[[Sheet], object] = lambda sheet: True,
    lacking: str = "the campaign has no characters yet",
) -> OneOf:
    def options(table: Table, _: Values) -> Iterator[Option]:
        return (Option(sheet.creature.id, sheet.creature.name) for sheet in sheets(table) if fits(sheet))

    return OneOf(field_id, label, options, lacking)


def item_field(field_id: str, label: str, fits: Callable[[Holding], object], lacking: str) -> OneOf:
    def options(table: Table, _: Values) -> Iterator[Option]:
        return (Option(h.item.id, f"{h.label} ({holder.name})") for holder, h in holdings(table) if fits(h))

    return OneOf(field_id, label, options, lacking)


MAGIC_ITEM = item_field("item", "Item", lambda holding: holding.gear.is_magic, "nobody has a magic item")


def open_fights(table: Table) -> list[Fight]:
    """The one that is running, and then those prepared, the newest first."""
    running, prepared = (table.campaign.where(Encounter, "stage", stage) for stage in ("running", "prepared"))
    return [Fight(table.campaign, encounter) for encounter in (*running, *reversed(prepared))]


ENCOUNTER = OneOf(
    "encounter",
    "Encounter",
    lambda table, _: (Option(fight.encounter.id, fight.encounter.name) for fight in open_fights(table)),
    "prepare an encounter first",
)


def skill_check(table: Table, creature_id: str, skill_id: str, dc: int | None = None) -> Check:
    """As the rules in force leave it, so it is rolled as `final`."""
    return adjusted(table, stat_check(table.sheet(creature_id), skill_key(table.library.skills[skill_id]), dc))


def odds(check: Check) -> str:
    against = f" against {dc_name(check)} {check.dc.total}" if check.dc else ""
    return f"{check.label} {check.bonus.total:+}{against}: {percent(check.chance())}"


def rolled(outcome: Outcome) -> str:
    """Its words for the log."""
    return f"{outcome.check.label} {outcome}"


def attempt(table: Table, deed: Deed, die: int) -> Change:
    """A deed whose form has the field `DIE`, and so has already asked who rolls."""
    return perform(table, deed, (die or D20.roll(table.dice).total,))
