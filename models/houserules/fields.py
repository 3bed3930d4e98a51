"""The fields that many rules' actions share, and the check that they roll."""

from collections.abc import Callable, Iterator

from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, perform
from models.campaign.desk import Number, OneOf, Option, Values
from models.campaign.fight import figure_in_fight
from models.campaign.roster import at_hand, is_active
from models.campaign.table import Table
from models.core.change import Change
from models.creature.attack_odds import D20
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.creature.skills import skill_key
from models.encounter.checks import Check, Outcome, stat_check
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


def skill_check(table: Table, creature_id: str, skill_id: str, dc: int | None = None) -> Check:
    """As the rules in force leave it, so it is rolled as `final`."""
    return adjusted(table, stat_check(table.sheet(creature_id), skill_key(table.library.skills[skill_id]), dc))


def chance_text(check: Check) -> str:
    return f"{float(check.chance() * 100):g}%"


def odds(check: Check) -> str:
    against = f" against DC {check.dc.total}" if check.dc else ""
    return f"{check.label} {check.bonus.total:+}{against}: {chance_text(check)}"


def rolled(outcome: Outcome) -> str:
    """Its words for the log."""
    return f"{outcome.check.label} {outcome}"


def attempt(table: Table, deed: Deed, die: int) -> Change:
    """A deed whose form has the field `DIE`, and so has already asked who rolls."""
    return perform(table, deed, (die or D20.roll(table.dice).total,))
