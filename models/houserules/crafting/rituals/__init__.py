"""Rituals: removing an affliction with a feat, time and costly materials, in place of a spell."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.campaign.desk import Desk, Field, Heading, Line, Listing, Number, OneOf, Option, RuleAction, Values
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.core.money import money_text
from models.houserules.crafting.rituals.afflictions import CONDITIONS, afflictions_of, unmarked
from models.houserules.crafting.rituals.cures import (
    FEAT,
    is_ritualist,
    perform_ritual,
    ritual_outlook,
    terms,
    treat,
    treatment_outlook,
)
from models.houserules.credits import PLAYTEST
from models.houserules.fields import DIE, creature_field, sheets
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _options(table: Table, values: Values) -> Iterator[Option]:
    marked = afflictions_of(table.sheet(values["patient"])) if values["patient"] else ()
    return (Option(each.key, each.name) for each in (*sorted(marked, key=lambda each: not each.harmful), *unmarked()))


def _lines(settings: Settings, table: Table) -> Iterator[Line]:
    for sheet in sheets(table):
        patient = sheet.creature.id
        for found in (each for each in afflictions_of(sheet) if each.harmful):
            level, price = terms(settings, table, found.spell)
            cells = (
                sheet.creature.name,
                found.name,
                table.library.spells[found.spell].name,
                str(level),
                money_text(price),
            )
            yield Line(f"{patient}:{found.key}", cells, {"patient": patient, "affliction": found.key})


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    ailing: tuple[Field, ...] = (creature_field("patient", "Patient"), OneOf("affliction", "Affliction", _options))
    headings = (Heading("Creature", 16), Heading("Affliction"), Heading("As the spell"))
    if settings["by"] == "heal":
        fields = (*ailing, creature_field("caster", "Healer"), Number("dc", "Its DC", 15, most=100), DIE)
        about = f"Out of combat. It takes {settings['minutes']} minutes, whether it works or not."
        action = RuleAction("Treat an affliction", about, fields, partial(treat, settings), treatment_outlook, "Treat")
    else:
        fields = (*ailing, creature_field("caster", "Caster", is_ritualist, f"nobody has the {FEAT.name} feat"))
        about = "Out of combat. The caster pays for the materials."
        action = RuleAction(
            "Perform a ritual", about, fields, partial(perform_ritual, settings), partial(ritual_outlook, settings)
        )
    listing = Listing(
        "Afflictions",
        (*headings, *([Heading("Level", 5, "^"), Heading("Cost", 10, ">")] if settings["by"] == "ritual" else [])),
        partial(_lines, settings),
        "Nobody is afflicted. Ability damage, and effects such as Poisoned, Diseased and Cursed, are listed here.",
        (action,),
    )
    return replace(ruleset, desks=(*ruleset.desks, Desk("Rituals", "Workshop", (listing,))))


RULE = HouseRule(
    id="rituals",
    name="Rituals",
    topic="Crafting",
    help=(
        "Anyone with the Ritual Caster feat can, out of combat and for costly materials, remove an affliction: a "
        "curse, poison, disease, magical effect, ability damage or negative level. By a setting, a Heal check against "
        "the affliction's DC does it instead. The Workshop page has a tab that lists the afflicted."
    ),
    rulings=(
        "Each ritual matches the SRD spell for the job, needs a character level of twice the spell's level - 1, takes "
        "10 minutes, and costs what a scroll of it would.",
        "A ritual needs no caster level check. Lesser restoration's cures 1d4 points of one ability, and restoration's "
        "all ability damage and negative levels.",
        "The Heal check takes as long, but needs no feat, level or materials.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("by", "An affliction is removed by a ritual, or a Heal check", "ritual", ("ritual", "heal")),
        SettingSpec("levels", "Character levels for each level of the spell, less 1 in all", 2, most=4),
        SettingSpec("minutes", "Minutes that it takes", 10, least=1, most=1440),
        SettingSpec("cost", "Cost, in percent of a scroll's price", 100, most=1000),
    ),
    apply=_apply,
    content=lambda settings: (FEAT, *CONDITIONS),
)
