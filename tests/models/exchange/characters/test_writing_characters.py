import re
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import asdict, fields, replace

from models.actions.creatures import add_monster
from models.campaign.campaign import Campaign
from models.campaign.chronicle import Player
from models.campaign.records import Homebrew, Info, RuleState, Switch
from models.content.entry import Pick, Pool
from models.content.items import Design, Use
from models.core.blob import Blob
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import Coins
from models.creature.creature import AttackRow, Creature, Effect, GrantedRanks, Spent, State, Swap, TakenFeat
from models.creature.repertoire import Extra, Prepared, Recent, Repertoire, Slot, Version
from models.creature.situation import Assumed, Situation
from models.exchange.characters.character import character_of
from models.exchange.characters.reading import parse_character, read_character
from models.exchange.characters.writing import character_toml
from models.exchange.packs.reading import read_pack
from models.exchange.sheet_json import sheet_json
from models.exchange.text import decode
from models.gear.item import Item
from models.houserules.switches import table_for
from models.stats.modifier import BonusType, Modifier
from models.stats.size import Size
from tests.builders import empty_table, with_character
from tests.text_builders import brought_in, named, played, said, sample_table


def comes_back(table, creature_id):
    """Its file gives the same records and the same sheets, with nothing but the same house rules."""
    text = decode(character_toml(table, creature_id).encode())
    bare = table_for(Campaign([table.campaign.info, *table.campaign.all(Switch)]))
    before, read = character_of(table.campaign, creature_id), parse_character(bare, text)
    assert read.records == before.records
    bare = bare.after(Change("", (*read.homebrew, *read.records)))
    for creature in before.creatures:
        assert sheet_json(bare.sheet(creature.id)) == sheet_json(table.sheet(creature.id))
    return text


def test_the_samples_characters_come_back_and_are_written_in_names():
    table = sample_table()
    for creature in table.campaign.all(Creature):
        text = comes_back(table, creature.id)
        assert creature.role != "pc" or not re.search("exact|design =", text)


def test_every_stock_creature_comes_back():
    empty = empty_table()
    for monster in empty.library.creatures.by_id.values():
        change = add_monster(empty, monster)
        comes_back(empty.after(change), change.put[0].id)


@pytest.mark.parametrize("seed", range(3))
def test_characters_come_back_from_the_middle_of_a_fight_under_house_rules(seed):
    table = played(seed)
    for creature in table.campaign.all(Creature):
        text = comes_back(table, creature.id)
        assert parse_character(empty_table(), text).records == character_of(table.campaign, creature.id).records


@pytest.mark.parametrize("seed", range(15))
def test_a_random_build_comes_back(seed):
    chance, library = Random(seed), empty_table().library

    def some(shelf, number):
        return [entry.name for entry in chance.sample(list(shelf), number)]

    body = f"""
    feats = {some([feat for feat in library.feats if not feat.chooses and "'" not in feat.name], 4)}
    skills = {{ {", ".join(f'"{name}" = {chance.randint(1, 9) / 2}' for name in some(library.skills, 5))} }}
    effects = {some([spell for spell in library.spells if spell.modifiers and not spell.on], 3)}
    """
    levels = ", ".join(f"{name} {chance.randint(1, 5)}" for name in some(library.classes, 3))
    table, hero = with_character(body, race=some(library.races, 1)[0], levels=levels)
    gear = (
        Item(id=table.new_id(), holder=hero, design=Design(item=kind.id, size=chance.choice([None, *Size][:7])))
        for kind in chance.sample(list(library.items), 25)
    )
    comes_back(table.after(Change("", tuple(gear))), hero)


def with_every_field():
    picture, raging = Blob.of(b"\xff\xd8 a face", "picture"), Situation(("vs:undead",), (Assumed("haste", 5),))
    sleep, slot = Version("sleep", ("extend-spell",)), Slot(2, "specialty")
    spells = Repertoire(("sleep",), (Prepared(sleep, slot, True),) * 2, (slot,), (Recent(5, slot),), (Extra(slot),))
    creature = Creature(
        id="c2", name='Zoe\u0308 "the" \\n Дракон', race="ogre", role="npc", player="p", standing="retired",
        portrait=picture.id, leader="gone", serves_as="mount", stock=True, templates=("fiendish",),
        alignment="lawful evil", abilities={"str": 12}, increases=("dex",), extra_hit_dice=1, size=Size.HUGE,
        associated={"wizard": True}, levels=("wizard", "fighter", "wizard"), rolls=(8, 0, 3),
        feats=(TakenFeat("weapon-focus", "longsword", "A boon"),), half_ranks={"hide": 3},
        listed_ranks={"short": {"stealth": 4}}, granted_ranks=(GrantedRanks("swim", 2, "Raised at sea"),),
        choices={"no such choice": ("x",)}, swaps=(Swap("wizard", "Familiar", "y"),),
        modifiers=(Modifier("ac", BonusType.LUCK, 1),), pools=(Pool(name="Luck", size=2),),
        rows=(AttackRow("i3", situation=raging, pinned=True, ammunition="i1"), AttackRow("bite")),
        states=(State("Raging", raging),), spells={"wizard": spells}, master="c1", damage=3, nonlethal=2,
        nonlethal_since=7, ability_damage={"con": 1}, spent={"pool.luck": Spent(1, 99, (1, 2), 3)},
        coins=Coins(gp=3), xp=40, notes=' One\r\n"""two"""\n\ttab \\\n\x7f\n',
    )  # fmt: skip
    item = Item(
        id="i3", holder="c2", container="i2", use=Use.STORED, count=2, name="Sting #1", charges_used=3, lit=True,
        goes_out=50, burn_left=4, damage=1, broken=True, dropped=Use.MAIN_HAND, marks=(("quirk", "hums"),),
        design=Design(item="longsword", enhancement=1, options=(Pick(id="x"),)),
    )  # fmt: skip
    effect = Effect(
        id="e", creature="c2", entry="magic-weapon", level=3, choice="x", on="i3", active=False, lasts=5, ends=9,
        fights="day", count=(1, 2), passing=True, caster="c1", dc=12, spell="sleep", cast_at=2, casting="k", left=0,
        unit="point", rolled=4, began=0, lost=1, derived=True, hit_points=3, reckonings=((1, 2),), outcome="flees",
        reminder="Roll", save_each_turn="will", metamagic=("extend-spell",), sequel={"kind": "x", "who": None},
        absent=1,
    )  # fmt: skip
    others = [
        Creature(id="c1", name="Master", race="human", levels=("wizard",)),
        *(Item(id=each, holder="c2", design=Design(item="backpack")) for each in ("i1", "i2")),
        Item(id="i4", holder="c2", design=Design(item="lost-with-its-pack", value=1234)),
        RuleState(id="s", rule="milestones/progress", owner="c2", data={"fights": 1}),
        Player(id="p", name="Pat"),
    ]
    return table_for(Campaign([creature, item, effect, picture, *others])), (creature, item, effect)


def test_every_field_of_a_creature_an_item_and_an_effect_comes_back():
    table, records = with_every_field()
    for record in records:
        defaults = {f.name: f.default_factory() if callable(f.default_factory) else f.default for f in fields(record)}
        assert [name for name, value in asdict(record).items() if value == defaults[name]] == [], "give it a value here"
    read = parse_character(empty_table(), comes_back(table, "c1"))
    assert [picture.data for picture in read.pictures] == [b"\xff\xd8 a face"]


def test_a_second_of_the_same_character_has_ids_of_its_own_and_the_same_links():
    table, _ = with_every_field()
    table, imported = brought_in(table, character_toml(table, "c1"), update=False)
    twin = character_of(table.campaign, imported.creatures[0])
    assert not {record.id for record in twin.records} & {"c1", "c2", "i1", "i2", "i3", "e", "s"}
    first, second, sword, _ = twin.items
    assert (sword.container, twin.creatures[1].rows[0].arm, twin.creatures[1].rows[0].ammunition) == (
        second.id, sword.id, first.id,
    )  # fmt: skip
    assert twin.states[0].owner == twin.creatures[1].id


def test_an_effect_keeps_the_time_that_it_has_left_in_another_campaign():
    table = sample_table()
    wizard = named(table, "Sefirel").id
    other, _ = brought_in(table_for(Campaign([Info(now=5)])), character_toml(table, wizard))
    assert other.sheet(wizard).effects[0].ends - 5 == table.sheet(wizard).effects[0].ends - table.campaign.now


def test_a_file_carries_the_homebrew_that_it_uses_and_no_other():
    pack = """
    [[feat]]
    name = "Iron Hide"
    modifiers = [{ target = "ac", type = "natural", value = 2 }]
    [[item]]
    name = "Hide charm"
    grants = ["iron-hide"]
    [[item]]
    name = "Doom blade"
    """
    table = (table := empty_table()).after(read_pack(table, pack).change)
    body = """gear = [{ item = "hide charm", use = "worn" }, { item = "Меч", custom = true }]
    feats = [{ name = "Дар", custom = true }]
    skills = { "Craft (kites)" = 2 }"""
    table, hero = with_character(body, table=table)
    text = comes_back(table, hero)
    assert "Iron Hide" in text
    assert "Doom" not in text


def test_a_files_homebrew_never_replaces_the_campaigns():
    def campaign(summary):
        return (table := empty_table()).after(
            read_pack(table, f'[[feat]]\nname = "Grit"\nsummary = "{summary}"').change
        )

    home, hero = with_character('feats = ["Grit"]', table=campaign("Mighty"))
    table, imported = brought_in(campaign("Modest"), character_toml(home, hero))
    assert [record.fields["summary"] for record in table.campaign.all(Homebrew)] == ["Modest"]
    assert "stays as it is" in said(imported)


def test_lines_can_be_added_changed_and_removed_by_hand():
    table, hero = with_character('gear = ["dagger", "sack", "sack", { item = "torch", in = "sack #2" }]')
    dagger, _, sack, torch = table.sheet(hero).items
    text = character_toml(table, hero).replace('  "Dagger",\n', '  "club",\n').replace("Fighter 1", "Fighter 2")
    read = parse_character(table, text.replace("\n\n", '\neffects = ["haste"]\n\n', 1))
    assert read.items[2:] == (sack, replace(torch, container=sack.id))
    assert read.items[0].id != dagger.id
    assert len(read.head.levels) == 2
    assert read.effects[0].ends


def test_a_file_from_a_newer_muster_is_refused():
    table, hero = with_character()
    with pytest.raises(MusterError, match="newer Muster"):
        read_character(table, character_toml(table, hero).replace("format = 1", "format = 2\nwings = 2"))


def test_a_cut_or_scrambled_file_gives_a_character_or_a_clear_error():
    table, chance, read = with_every_field()[0], Random(1), 0
    lines = character_toml(table, "c1").split("\n")
    values = re.findall(r'"[^"]*"|\d+|true|\[\]', "\n".join(lines))
    for _ in range(300):
        edited, place = list(lines), chance.randrange(len(lines))
        swapped = re.sub(
            r'"[^"]*"|\d+|true', lambda m: chance.choice([m[0], m[0], chance.choice(values)]), lines[place]
        )
        edited[place] = chance.choice(["", swapped, swapped, lines[place][:9]])
        with suppress(MusterError):
            after, imported = brought_in(chance.choice([table, empty_table()]), "\n".join(edited))
            read += all(sheet_json(after.sheet(each)) for each in imported.creatures)
    assert read > 30
