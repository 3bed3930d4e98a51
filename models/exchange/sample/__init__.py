"""The sample campaign: a party of four and an ally, with two small armies at a river crossing."""

from models.actions import ledger
from models.actions.clock import pass_time
from models.actions.companions import add_companion
from models.actions.crafting import start_job
from models.actions.creatures import add_monster, edit_creature
from models.actions.fight.order.joining import brought_in
from models.actions.fight.setup import encounters, staging
from models.actions.filling import fill_in
from models.actions.routines import add_routine
from models.actions.spells import fill_class
from models.actions.units import add_army, add_monster_units, add_units
from models.campaign.routine import Cast, Target
from models.content.items import Design
from models.core.change import Change
from models.core.clock import MINUTE
from models.core.money import GP, Coins
from models.crafting.plan import Order
from models.creature.attack_table import row_of
from models.creature.creature import AttackRow, State
from models.creature.repertoire import Version
from models.creature.situation import Assumed, Situation, read_situation
from models.encounter.records import FOES, PARTY
from models.exchange.characters.reading import read_character
from models.exchange.sample.calendar import keep_a_calendar
from models.exchange.sample.journal import write_journal
from models.exchange.sample.nights import sit_down
from models.exchange.sample.story import Story
from models.exchange.sample.treasure import stash_the_loot
from resources import RESOURCES

_PARTY = ["Ilsa", "Grusk", "Dagna", "Sefirel"]
_ARMIES = (  # the name, the color, whether it is friendly, the units of each kind, and its engines and defenses
    ("Harrow Ford levy", "Green", True, {"dwarf warrior": 3, "elf warrior": 2, "centaur": 1}, ("ballista", "gate")),
    ("Red Fang horde", "Red", False, {"orc": 4, "goblin": 3, "bugbear": 1, "ogre": 1}, ("battering ram",)),
)
_HEROES = {"Harrow Ford levy": "Rowan", "Red Fang horde": "Old Mossjaw"}
_PINNED = {
    "Ilsa": {"Against the dead": ["vs undead"]},
    "Grusk": {"All out": ["barbarian rage", "power attack 4"]},
    "Dagna": {"Against the dead": ["vs undead", "divine favor"]},
}
_STATES = {
    "Grusk": {"Raging": ["barbarian rage"], "Raging and enlarged": ["barbarian rage", "enlarge person"]},
    "Dagna": {"Buffed": ["divine favor", "bull's strength", "prayer"]},
}
_BEFORE_THE_ASSAULT = (  # caster, spell, targets
    ("Dagna", "magic-vestment", ["Grusk"]),
    ("Dagna", "bulls-strength", ["Grusk"]),
    ("Sefirel", "cats-grace", ["Ilsa"]),
    ("Sefirel", "shield", ["Sefirel"]),
    ("Dagna", "bless", _PARTY),
    ("Sefirel", "haste", _PARTY),
)
_RAID = (  # the notes, and then the treasure
    "The Red Fang means to cut the ferry's rope before the assault. The orcs rush the landing as the ogres wade out. "
    "The bugbear lies in the reeds, and goes for whoever casts a spell.\n\nThe orcs run once both ogres are down.",
    "340 gp 600 sp",
    "2 potions of cure light wounds",
    "masterwork battleaxe",
)
_TOLL = (
    "The old bridge is the only way behind the horde, and the troll under it wants a horse for each who crosses. "
    "Rowan knows him, and knows to bring fire.\n\nHe would rather haggle than burn. His hoard is in the middle pier.",
    "45 pp 820 gp",
    "+1 short sword",
    "cloak of elvenkind",
)


def sample_campaign() -> Change:
    """All its records and its log."""
    story = Story()
    for name in (*_PARTY, "Rowan"):
        story.do(read_character, (RESOURCES / "sample" / f"{name.lower()}.toml").read_text("utf-8"))
    _prepare_for_the_fight(story)
    _prepare_spells(story)
    wolf = story.do(add_companion, story.who("Rowan"), "animal-companion", story.table.library.creatures.find("wolf"))
    story.do(edit_creature, wolf, "name", name="Ash")
    story.do(fill_in, wolf)
    story.do(add_monster, story.table.library.creatures.find("troll"), name="Old Mossjaw")
    _muster_armies(story)
    sit_down(story, _PARTY)
    for name in _PARTY:
        story.do(ledger.receive, story.who(name), Coins(gp=60), "the baron's advance")
        story.do(ledger.change_xp, story.who(name), 450, "the ambush at the mill")
    story.do(ledger.pay, story.who("Ilsa"), 12 * GP, "the ferry, and the ferryman's silence")
    story.do(start_job, story.who("Sefirel"), Order(Design(item="scroll", spell="web")))
    story.do(pass_time, 2 * MINUTE)
    _prepare_encounters(story)
    stash_the_loot(story)
    write_journal(story)
    keep_a_calendar(story)
    return Change("Sample", tuple(story.table.campaign), log=story.log)


def _muster_armies(story: Story) -> None:
    monsters = story.table.library.creatures
    for name, color, friendly, troops, works in _ARMIES:
        army = story.do(add_army, name, encounters.COLORS[color], friendly)
        for kind, units in troops.items():
            story.do(add_units, army, story.do(add_monster, monsters.find(kind), role="troop"), units)
        story.do(add_units, army, story.who(_HEROES[name]), 1, alone=True)
        for kind in works:
            story.do(add_monster_units, army, monsters.find(kind), 1)


def _prepare_for_the_fight(story: Story) -> None:
    library = story.table.library
    for name, rows in _PINNED.items():
        main = row_of(story.table.sheet(story.who(name)).attacks[0])
        pinned = (
            AttackRow(main.arm, main.kind, main.grip, read_situation(when, library), title, True)
            for title, when in rows.items()
        )
        story.do(edit_creature, story.who(name), "attack rows", rows=tuple(pinned))
    for name, states in _STATES.items():
        named = tuple(State(title, read_situation(when, library)) for title, when in states.items())
        story.do(edit_creature, story.who(name), "states", states=named)
    bear = State("As a bear", Situation(assumed=(Assumed("wild-shape", choice="brown-bear"),)))
    story.do(edit_creature, story.who("Rowan"), "states", states=(bear,))


def _prepare_encounters(story: Story) -> None:
    monsters = story.table.library.creatures
    raid = story.do(staging.add_encounter, "Raiders at the ferry")
    story.do(staging.add_party, raid)
    story.do(staging.add_monsters, raid, monsters.find("orc"), 6, rolled=True)
    story.do(staging.add_monsters, raid, monsters.find("ogre"), 2)
    story.do(lambda table: brought_in(table, staging.add_monsters(table, raid, monsters.find("bugbear")), hidden=True))
    toll = story.do(staging.add_encounter, "Old Mossjaw's toll")
    story.do(staging.add_party, toll)
    story.do(staging.add_figures, toll, [story.who("Rowan"), story.who("Ash")], PARTY)
    story.do(staging.add_figures, toll, [story.who("Old Mossjaw")], FOES)
    story.do(staging.add_monsters, toll, monsters.find("dire wolf"), 3)
    for encounter, (notes, *treasure) in ((raid, _RAID), (toll, _TOLL)):
        story.do(encounters.write_notes, encounter, notes)
        for each in treasure:
            story.do(encounters.add_treasure, encounter, each)


def _prepare_spells(story: Story) -> None:
    classes = {"Dagna": "cleric", "Sefirel": "wizard", "Rowan": "druid"}
    for name, class_id in classes.items():
        story.do(fill_class, story.who(name), class_id)
    casts = (
        Cast(story.who(caster), Version(spell), classes[caster], targets=tuple(Target(story.who(n)) for n in targets))
        for caster, spell, targets in _BEFORE_THE_ASSAULT
    )
    story.do(add_routine, "Before the assault", tuple(casts))
