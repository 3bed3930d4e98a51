import re
from decimal import Decimal
from random import Random

import msgspec
import pytest
from msgspec import inspect

from models.actions.creatures import add_monster
from models.actions.items import unpacked
from models.campaign.records import Homebrew
from models.content.characters import Casting, CharacterClass, Feat, Option
from models.content.check import faults
from models.content.creatures import Monster, Race
from models.content.entry import ExtraDice, Feature, NaturalWeapon, Pick, Pool
from models.content.items import Design, ItemKind, Material, Use, Weapon
from models.content.kinds import KINDS
from models.content.library import Library
from models.content.magic import Spell, Status
from models.content.references import references_of
from models.core.change import Change
from models.creature.attack_odds import odds
from models.creature.creature import Creature, Effect, Swap, TakenFeat
from models.exchange.packs.fields import field_types
from models.exchange.sheet_json import item_json, sheet_json
from models.gear.item import Item
from models.stats.modifier import BonusType, Modifier
from models.stats.targets import TARGETS, VARIABLES
from tests.builders import empty_table


def faults_of(entry, *others):
    return {fault.field: fault.cause for fault in faults(entry, Library([entry, *others]))}


def feat(target="ac", value=1, when=""):
    return Feat(name="Odd", modifiers=(Modifier(target, BonusType.LUCK, value, when=when),))


@pytest.mark.parametrize(
    ("entry", "field", "cause"),
    [
        (feat(target="armour"), "modifiers[0].target", "unknown target"),
        (feat(target="skill.hid"), "modifiers[0].target", 'did you mean "hide"'),
        (feat(value="2 +"), "modifiers[0].value", "not a formula"),
        (feat(value=10**10), "modifiers[0].value", "must be from"),
        (feat("ac, ability.str", "dex_mod"), "modifiers[0].value", "not settled"),
        (feat("multiplier", "level"), "modifiers[0].value", "by 10 at most"),
        (feat("feats", "level * 999999"), "modifiers[0].value", "by 100 at most"),
        (feat("feats", "speed"), "modifiers[0].value", "only on levels"),
        (feat(when="dragons"), "modifiers[0].when", "not a tag"),
        (feat("ability.str", when="load:light"), "modifiers[0].when", "not settled"),
        (Feat(name="Odd", options=("fire, ice",)), "options", "no comma or bar"),
        (Feat(name="Odd", grants=(Pick(id="weapon-focus", choice="a|b"),)), "grants[0].choice", "no comma or bar"),
        (Feat(name="Odd", grants=(Pick(id="dodge|run"),)), "grants", "unknown feat"),
        (Feat(name="Odd", pools=(Pool(name="Luck", size=""),)), "pools[0].size", "filled in"),
        (Feat(name="Odd", pools=(Pool(name="Luck", size=1, refill="0 days"),)), "pools[0].refill", "span of time"),
        (Feat(name="Odd", dice=(ExtraDice(dice=""),)), "dice[0].dice", "not a roll"),
        (Feat(name="Odd", attacks=(NaturalWeapon(name="Maw", damage="900d900"),)), "attacks[0].damage", "at most"),
        (Feat(name="Odd", id="Odd One"), "id", '"odd-one"'),
        (Race(name="Odd", hit_dice=100_000), "hit_dice", "from 0 to 200"),
        (Status(name="Haste"), "id", 'the spell "Haste"'),
        (Spell(name="Fatigued"), "id", 'the effect "Fatigued"'),
        (Monster(name="Odd", id="half-orc"), "id", "the race"),
        (Monster(name="Odd", challenge="1/0"), "challenge", "not a challenge rating"),
        (Monster(name="Odd", levels={"fighter": 30, "rogue": 30}), "levels", "40 class levels"),
        (Monster(name="Odd", printed={"armour": 3}), "printed", "unknown number"),
        (CharacterClass(name="Odd", casting=Casting(slots=("1", "9" * 5000))), "casting.slots", "level 2"),
        (Option(name="Odd", group="odd", features=(Feature(name="More", choice="odd"),)), "features", "own group"),
        (ItemKind(name="Odd", contents={"odd": 1}), "contents", "cannot contain itself"),
        (ItemKind(name="Odd", price=Decimal("1e-999999999")), "price", "decimal places"),
        (ItemKind(name="Odd", weapon=Weapon(multiplier=10**6)), "weapon.multiplier", "from 1 to 10"),
        (ItemKind(name="Longsword", built_on=Design(item="club")), "built_on", "is built on it"),
        (Material(name="Odd", prices={"light": Decimal("NaN")}), "prices", "must be from 0"),
    ],
)
def test_a_fault_is_found_at_its_own_field(entry, field, cause):
    found = faults_of(entry)
    assert list(found) == [field]
    assert cause in found[field]


def test_a_kit_cannot_contain_itself_through_another():
    assert "contents" in faults_of(ItemKind(name="A", contents={"b": 1}), ItemKind(name="B", contents={"a": 1}))


NUMBERS = (0, 1, 1, 2, 3, 10, 20, 40, 200, -1, -20, 10**6, 10**9, -(10**9), 10**30)
FORMULAS = (*VARIABLES, "", "level * 999999999", "-str * 99999999", "1 // 0", "pick(size, 1, 2)", "ranks.hide")
DICE = ("1d6", "2d8-3", "20d20", "1000d1000", "1d1", "0d6", "7", "-7", "1d6 fire", "")
CONDITIONS = ("", "", "has:odd", "!has:odd", "vs:{choice}", "weapon:{choice}", "load:light", "armor:none", "when:odd")
WORDS = ("odd", "odd", "", " ", "a,b", "a|b", "{choice}", "{}", "%s", "<b>", "Ж", "²", "1/0", "1/2", "day", "a.b", "*")
TEXTS = {
    "target": (*TARGETS, "pool.odd", "special.{choice}", "dr.{choice}", "skill.*", "slots.*", "ability.{choice}"),
    "slots": ("3 1", "- 0", "", "999 " * 10, "²"),
    "tags": ("odd", "finesse", "proficient:{choice}", "shield-bash", "immune:"),
    "printed": ("ac", "hp", "size", "attack.melee.odd", "ability.*", "save.*", "slots.wizard.²"),
    **dict.fromkeys(("dice", "damage", "plus", "starting_gold"), DICE),
    **dict.fromkeys(("when", "needs", "conditions"), CONDITIONS),
}


def invented(chance, expected, texts=WORDS, depth=0):
    """Plain data of a type, with the values that are likeliest to do harm."""

    def some():
        return range(chance.randint(1, 4) if depth < 3 else 0)

    match expected:
        case inspect.StructType(cls=cls, fields=fields):
            chosen = (field for field in fields if field.required or chance.random() < 0.5 / (1 + depth / 2))
            return {f.name: invented(chance, f.type, texts_for(cls, f.name, texts), depth + 1) for f in chosen}
        case inspect.UnionType(types=types):
            formula = any(isinstance(option, inspect.IntType) for option in types)
            return invented(chance, chance.choice(types), FORMULAS if formula else texts, depth)
        case inspect.VarTupleType(item_type=item):
            return [invented(chance, item, texts, depth) for _ in some()]
        case inspect.DictType(key_type=keys, value_type=values):
            return {invented(chance, keys, texts): invented(chance, values, WORDS, depth) for _ in some()}
        case inspect.IntType(ge=least, le=most):
            return chance.choice([n for n in NUMBERS if (least is None or n >= least) and (most is None or n <= most)])
        case inspect.LiteralType(values=values):
            return chance.choice(values)
        case inspect.EnumType(cls=cls):
            return chance.choice(list(cls)).value
        case inspect.StrType():
            return chance.choice(texts)
        case inspect.DecimalType():
            return chance.choice((0, 0.001, 2.5, 10**9))
        case inspect.BoolType():
            return chance.random() < 0.5
    return None


SHIPPED = Library()


def texts_for(cls, field, outer):
    if reference := references_of(cls).get(field):
        return ("odd", *list(SHIPPED.shelf(reference.types[0]).by_id)[:4])
    return outer if field == "id" else TEXTS.get(field, WORDS)


def without(fields, place):
    """The fields less the one at a fault's place."""
    step, *deeper = place
    if isinstance(fields, list):
        kept = [without(fields[int(step)], deeper)] if deeper else []
        return fields[: int(step)] + kept + fields[int(step) + 1 :]
    rest = {name: value for name, value in fields.items() if name != step}
    return rest | {step: without(fields[step], deeper)} if deeper and step in fields else rest


def readable(fields, kind):
    try:
        return msgspec.convert(fields, kind.type)
    except msgspec.ValidationError:
        return None


def sound_entry(chance, kind):
    """An invented entry, less whatever the schema or the check refuses."""
    fields = {"name": "Odd", "id": "odd", "retired": False}
    for name, expected in field_types(kind.type).items():
        more = {name: invented(chance, expected, texts_for(kind.type, name, WORDS), 1)} | fields
        fields = more if chance.random() < 0.7 and readable(more, kind) else fields
    while fault := next(faults((entry := readable(fields, kind)), SHIPPED.extended([entry])), None):
        place = re.findall(r"\w+", fault.field)
        fewer = (without(fields, place[:length]) for length in range(len(place), 0, -1))
        fields = next(found for found in fewer if found != fields and readable(found, kind))
    return entry


def bearer(entry, kind):
    """The records of a character who has the entry, in whatever way its kind is had."""
    choice = next(iter(getattr(entry, "options", ())), "longsword")
    made = {"material": {"material": "odd"}, "property": {"properties": (Pick(id="odd", choice=choice),)}}
    design = Design(item="odd") if kind == "item" else Design(item="longsword", **made.get(kind, {}))
    fields = {
        "race": {"race": "odd"},
        "creature": {"race": "odd"},
        "type": {"race": "oddling"},
        "class": {"levels": ("wizard", *["odd"] * 39)},
        "feat": {"feats": (TakenFeat("odd", choice),)},
        "skill": {"half_ranks": {"odd": 12}},
        "template": {"templates": ("odd",)},
        "option": {"swaps": (Swap("cleric", SHIPPED.classes["cleric"].features[0].name, "odd"),)},
    }.get(kind, {})
    usual = {"race": "human", "levels": ("cleric",) * 5, "choices": {"domains": ("odd",), "odd": ("odd",) * 4}}
    return (
        Homebrew.of(Race(name="Oddling", type="odd", hit_dice=3)),
        Creature(id="bren", name="Bren", abilities={"str": 6}, **(usual | fields)),
        Item(id="held", holder="bren", design=design, use=Use.MAIN_HAND),
        Item(id="worn", holder="bren", design=design, use=Use.WORN),
        Effect(id="effect", creature="bren", entry="odd" if kind in ("spell", "effect") else "bless"),
    )


def work_everything_out(kind, seed):
    entry = sound_entry(Random(seed), kind)
    table = empty_table().after(Change("", (Homebrew.of(entry), *bearer(entry, kind.singular))))
    if isinstance(entry, Monster):
        table = table.after(add_monster(table, entry))
    for creature in table.campaign.all(Creature):
        sheet = table.sheet(creature.id)
        for key, found in sheet_json(sheet)["stats"].items():
            assert found["total"] == sum(part["value"] for part in found["parts"]), key
        assert all(0 < chance < 1 for attack in sheet.attacks for chance in odds(attack, 20).chances)
        for holding in sheet.inventory:
            assert item_json(holding.gear, table.library)["weight"] >= 0
            assert unpacked(holding.item, table.library, table.new_id)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.plural)
def test_whatever_passes_the_check_gives_a_sheet_that_adds_up(kind):
    for seed in range(12):
        work_everything_out(kind, seed)
