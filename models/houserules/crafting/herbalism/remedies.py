"""The Herbalism skill, the remedies that it makes, and brewing them."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from models.actions.fight.play import Deed, Play
from models.actions.items import give_item
from models.actions.ledger import pay
from models.campaign.desk import Heading, Line, Listing, RuleAction
from models.campaign.table import Table
from models.content.characters import CharacterClass, Skill
from models.content.items import Design, ItemKind
from models.content.library import Library
from models.core.change import Change
from models.core.dice import Dice
from models.core.errors import MusterError
from models.core.money import GP
from models.core.words import listed, percent
from models.creature.sheet import Sheet
from models.houserules.fields import DIE, attempt, creature_field, odds, one_of, rolled, sheets, skill_check

HEAL = "heal"
SKILL = Skill(
    name="Herbalism",
    ability="wis",
    trained_only=True,
    summary="Brew a healing elixir (DC 15) or four poultices (DC 10), for 25 gp. Its ranks and Heal's set potency.",
)
_COST = 25  # gold pieces a batch


class Potency(NamedTuple):
    heal: int  # ranks
    herbalism: int
    heals: Dice
    rest: tuple[int, ...]  # a poultice's extra hit points for a day of rest: one of these

    @property
    def rest_text(self) -> str:
        return listed(map(str, self.rest), "or")


class Form(NamedTuple):
    name: str
    dc: int
    batch: int


POTENCIES = (
    Potency(1, 3, Dice(1, 4, -3), (0, 1)),
    Potency(3, 6, Dice(1, 4, -2), (1,)),
    Potency(5, 9, Dice(1, 4, -1), (1, 2)),
    Potency(7, 12, Dice(1, 4), (2,)),
)
ELIXIR, POULTICE = Form("elixir", 15, 1), Form("poultice", 10, 4)
FORMS = {form.name: form for form in (ELIXIR, POULTICE)}


def _kind(form: Form, potency: Potency) -> ItemKind:
    summary = f"Heals {potency.heals}. Two doses in 24 hours heal; each further one deals its roll as damage."
    if form is POULTICE:
        summary = (
            f"Heals {potency.heals} with a DC 5 Heal check, and {potency.rest_text} more at rest. Four in 24 hours."
        )
    name, price = f"Herbal {form.name} ({potency.heals})", Decimal(_COST) / form.batch
    return ItemKind(name=name, category="herbal remedy", price=price, summary=summary)


KINDS = {(form, potency): _kind(form, potency) for form in FORMS.values() for potency in POTENCIES}
REMEDIES = {kind.id: remedy for remedy, kind in KINDS.items()}


def with_the_skill(library: Library) -> Iterator[CharacterClass]:
    healers = (each for each in library.classes if HEAL in each.class_skills)
    return (replace(each, class_skills=(*each.class_skills, SKILL.id)) for each in healers)


def potency_of(sheet: Sheet) -> Potency | None:
    reached = [row for row in POTENCIES if sheet.ranks(HEAL) >= row.heal and sheet.ranks(SKILL.id) >= row.herbalism]
    return reached[-1] if reached else None


def _potency(sheet: Sheet) -> Potency:
    if found := potency_of(sheet):
        return found
    raise MusterError(f"{sheet.creature.name} needs 1 rank in Heal and 3 in Herbalism to brew anything")


class Brew(Deed, frozen=True, kw_only=True):
    """The herbs are spent even on a failure."""

    kind = "brew"
    maker: str
    form: str

    def play(self, play: Play) -> str:
        made, name = FORMS[self.form], play.name(self.maker)
        remedy = KINDS[made, _potency(play.sheet(self.maker))]
        play.do(pay(play.table, self.maker, _COST * GP, "for herbs"))
        outcome = play.roll(skill_check(play.table, self.maker, SKILL.id, made.dc), final=True)
        play.say(f"{name} {'brews' if outcome.success else 'spoils the herbs'}: {rolled(outcome)}.", outcome.detail)
        if outcome.success:
            play.do(give_item(play.table, self.maker, Design(item=remedy.id), made.batch))
        return f"{name} brews"


def brew(table: Table, maker: str, form: str, die: int = 0) -> Change:
    return attempt(table, Brew(maker=maker, form=form), die)


def _outlook(table: Table, maker: str, form: str, die: int) -> str:
    sheet, made = table.sheet(maker), FORMS[form]
    return f"Each heals {_potency(sheet).heals}. {odds(skill_check(table, maker, SKILL.id, made.dc))}."


def _lines(table: Table) -> Iterator[Line]:
    for sheet in (sheet for sheet in sheets(table) if sheet.ranks(SKILL.id)):
        found, check = potency_of(sheet), partial(skill_check, table, sheet.creature.id, SKILL.id)
        chances = (percent(check(form.dc).chance()) if found else "" for form in FORMS.values())
        ranks = (str(sheet.ranks(skill)) for skill in (HEAL, SKILL.id))
        cells = (sheet.creature.name, *ranks, str(found.heals) if found else "nothing", *chances)
        yield Line(sheet.creature.id, cells, {"maker": sheet.creature.id}, dim=not found)


_FIGURES = map(partial(Heading, width=9, align="^"), ("Heal", "Herbalism", "Potency", "Elixir", "Poultices"))
LISTING = Listing(
    "Herbalists",
    (Heading("Name"), *_FIGURES),
    _lines,
    "Nobody has ranks in Herbalism. Add them in a character's Build tab.",
    (
        RuleAction(
            "Brew a herbal remedy",
            f"The herbs cost {_COST} gp, which is spent even on a failure.",
            (
                creature_field("maker", "Herbalist", potency_of, "nobody has 1 rank in Heal and 3 in Herbalism"),
                one_of("form", "Batch", {ELIXIR.name: "one elixir", POULTICE.name: "four poultices"}),
                DIE,
            ),
            brew,
            _outlook,
            "Brew",
        ),
    ),
)
