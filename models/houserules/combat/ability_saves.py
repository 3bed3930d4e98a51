"""Six saving throws, one for each ability."""

from functools import partial

from msgspec.structs import replace

from models.campaign.combat import FightParts
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.core.names import words
from models.creature.progression import save
from models.creature.reshaped import reshaped_stat
from models.creature.sheet import Sheet
from models.encounter.checks import Check, stat_check
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.stats.abilities import Ability, Save
from models.stats.breakdown import Breakdown

_BASES: dict[Ability, Save] = {"str": "fort", "dex": "ref", "con": "fort", "int": "will", "wis": "will", "cha": "will"}
# In the order in which they are tried: a pattern is an illusion that confuses, and confusion a compulsion.
_MARKS = {
    "int": "confusion, confused, insanity, pattern, feeblemind, daze, dazed, fascinated",
    "wis": "illusion, figment, glamer, phantasm",
    "cha": "enchantment, charm, compulsion, fear",
    "str": "paralysis, paralyzed, entangle, entangled, web, webs, slow, petrification, prone, grease",
}


def _save(ability: Ability, sheet: Sheet) -> Breakdown:
    """A familiar's borrowed base and a monster's printed leftover come with the old save."""
    return reshaped_stat(sheet, f"save.{_BASES[ability]}", save(sheet, _BASES[ability], ability))


def ability_for(settings: Settings, check: Check) -> str:
    """By what the effect does, as far as its descriptors, its name and its conditions say."""
    about = {" ".join(words(mark.removeprefix("vs:"))) for mark in (*check.tags, *check.about)}
    for ability in ("int", "wis", "cha", "str") if check.key == "save.will" else ("str",):
        if about.intersection(" ".join(words(mark)) for mark in str(settings[ability]).split(",")):
            return ability
    if check.key == "save.will":
        return "cha" if "mind affecting" in about else "wis"
    return "con" if check.key == "save.fort" or "area" in about else "dex"


def _adjust(settings: Settings, table: Table, check: Check) -> Check:
    if check.key not in ("save.fort", "save.ref", "save.will"):
        return check
    sheet = table.sheet(check.creature)
    old, new = (stat_check(sheet, key, tags=check.tags) for key in (check.key, f"save.{ability_for(settings, check)}"))
    bonus = new.bonus
    for part in check.bonus.parts:  # whatever the moment has added, such as cover
        if part not in old.bonus.parts:
            bonus = bonus.plus(part.source, part.value, part.type)
    return replace(check, key=new.key, label=new.label, bonus=bonus)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    stats = {f"save.{ability}": partial(_save, ability) for ability in _BASES}
    creature = replace(ruleset.creature, stats={**ruleset.creature.stats, **stats}, saves=tuple(stats))
    return replace(ruleset, creature=creature).fighting(FightParts(adjustments=((Check, partial(_adjust, settings)),)))


RULE = HouseRule(
    id="ability-saves",
    name="Six saves",
    topic="Combat",
    help=(
        "There is a save for each ability, chosen by what the effect does: Str if it hinders movement, Con if it is "
        "physical and fills an area, Dex if it is physical and aimed, Int if it confuses, Wis if it deceives, and Cha "
        "if it coerces."
    ),
    rulings=(
        "The base Fortitude save serves Str and Con, Reflex serves Dex, and Will the rest, bonuses and all.",
        "Muster picks the save by an effect's name, descriptors and conditions, from the lists in the settings. "
        "Otherwise Fortitude becomes Con; Reflex becomes Con in an area and else Dex; and Will becomes Cha against "
        "what affects the mind and else Wis. Evasion works wherever it did.",
    ),
    credit=PLAYTEST,
    settings=tuple(
        SettingSpec(ability, f"What calls for {'an' if ability == 'int' else 'a'} {ability.title()} save", marks)
        for ability, marks in _MARKS.items()
    ),
    replaces=("the three saving throws",),
    apply=_apply,
)
