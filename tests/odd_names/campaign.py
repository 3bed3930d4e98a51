"""A campaign in which all that a user can name has a name that Qt, ReportLab, a spreadsheet or a disk might misread."""

from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from models.actions import ledger
from models.actions.building import grant_ranks, take_feat
from models.actions.calendars import set_calendar
from models.actions.crafting import start_job
from models.actions.creatures import add_modifier, add_monster, edit_creature
from models.actions.deadlines import set_deadline
from models.actions.effects import add_effect
from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import perform
from models.actions.fight.setup import encounters, staging
from models.actions.homebrew import add_entry, copy_of
from models.actions.items import give_item, rename_item
from models.actions.journal.links import Draft
from models.actions.journal.notes import add_note, tag_note, write_note
from models.actions.nights.nights import begin_night
from models.actions.nights.roster import add_player, follow, set_player
from models.actions.routines import add_routine
from models.actions.spells import fill_class
from models.actions.treasure.stash import stash_loot
from models.actions.units import add_army, add_units
from models.campaign.chronicle import Note
from models.campaign.desk import Text
from models.campaign.records import Info
from models.content.entry import Pick, Pool
from models.content.items import Design
from models.content.kinds import KINDS
from models.core.calendar import Calendar, Month
from models.core.change import Change
from models.core.clock import DAY
from models.core.errors import MusterError
from models.core.money import Coins
from models.crafting.plan import Order
from models.creature.attack_table import row_of
from models.creature.creature import State, TakenFeat
from models.creature.situation import read_situation
from models.encounter.records import Encounter, Treasure
from models.exchange.characters.reading import read_character
from models.exchange.sample.story import Story
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from models.stats.modifier import BonusType, Modifier
from tests.builders import character_file
from tests.desk_builders import filled

MARKUP = "<b>R&D</b>"
UNBROKEN = ("Wolfeschlegelsteinhausen" * 21)[:500]
SPACED = ("Maximiliana of the Ninth Marsh " * 17)[:500]
SHORT = (MARKUP, "=1+1", "../x", "Žofie", "Дракон")
NAMES = (*SHORT, UNBROKEN, SPACED)
LONGEST_TITLE, LONGEST_MONTH = 1000, 30  # longer names of entries and notes, and of months, are refused
ORIGINALS = {
    "race": "human",
    "class": "wizard",
    "skill": "spot",
    "feat": "toughness",
    "spell": "shield",
    "domain": "war",
    "item": "longsword",
    "creature": "orc",
    "effect": "shaken",
    "option": "archery",
    "material": "adamantine",
    "property": "flaming",
    "template": "fiendish",
    "type": "giant",
}


def cut(name, length=LONGEST_TITLE):
    return name[:length].strip()


@cache
def odd_story():
    """Under the SRD's rules, with no fight running."""
    story = Story()
    story.do(lambda _: Change("", (Info(name=MARKUP + UNBROKEN),)))
    months = tuple(Month(cut(name, LONGEST_MONTH), 30) for name in NAMES if name != "=1+1")  # a month has no digit
    story.do(set_calendar, Calendar(months, tuple(month.name for month in months), era=MARKUP))
    entries = {name: _homebrew(story, name) for name in NAMES}
    party = [_character(story, name, entries[name]) for name in NAMES]
    for number, (name, who) in enumerate(zip(NAMES, party, strict=True)):
        player = story.do(add_player, name)
        story.do(set_player, who, player)
        story.do(begin_night, f"2026-03-1{number}", name, [player])
        story.do(ledger.receive, who, Coins(gp=5000), name)
        story.do(ledger.change_xp, who, 6500, name)
        story.do(set_deadline, name, (len(NAMES) - number) * DAY)
        story.do(add_routine, name)
        note = story.do(add_note, cut(name))
        story.do(write_note, story.table.campaign.get(Note, note), Draft(f"{name}\n\nSee [[{name}]] and [[{MARKUP}]]."))
        story.do(tag_note, note, cut(name, 30))
        story.do(stash_loot, Coins(gp=10), [Treasure(Design(item=entries[name]["item"]))])
        story.do(start_job, who, Order(Design(item=entries[name]["item"])))
        _forces(story, name, entries[name])
    return story


def at_rest():
    return _whole(odd_story())


@cache
def in_a_fight():
    """With as many house rules on as can be, and each name typed into each of their forms that will take it."""
    story = Story()
    story.table, story.log = odd_story().table, odd_story().log
    for rule in 2 * list(RULES.values()):  # some need a later one
        with suppress(MusterError):
            story.do(switch_rule, rule, True)
    encounter = story.table.campaign.all(Encounter)[0].id
    story.do(perform, StartFight(encounter=encounter))
    for action in [action for desk in story.table.ruleset.desks for action in desk.actions]:
        texts = [field.id for field in action.fields if isinstance(field, Text)]
        for name in (MARKUP, UNBROKEN, SPACED) if texts else ():
            with suppress(MusterError):
                story.do(action.perform, filled(story.table, action, dict.fromkeys(texts, name)))
    return _whole(story)


def _whole(story):
    return Change("Odd names", tuple(story.table.campaign), log=story.log)


def _homebrew(story, name):
    """The id of a new entry of each kind."""
    ids = {}
    for kind in KINDS:
        original = story.table.library.shelf(kind.type).find(ORIGINALS[kind.singular])
        ids[kind.singular] = story.do(add_entry, copy_of(original, cut(name))).partition(":")[2]
    return ids


def _character(story, name, own):
    who = story.do(read_character, character_file("abilities = { int = 16, str = 16 }", name=name, levels="wizard 3"))
    levels = (*story.table.creature(who).levels, own["class"])
    story.do(edit_creature, who, "build", race=own["race"], levels=levels, pools=(Pool(name=name, size=3),), notes=name)
    story.do(take_feat, who, TakenFeat(own["feat"], reason=name))
    story.do(grant_ranks, who, own["skill"], 2, name)
    story.do(fill_class, who, "wizard")
    magic = {"masterwork": True, "enhancement": 1, "properties": (Pick(id=own["property"]),)}
    story.do(give_item, who, Design(item=own["item"], material=own["material"], **magic), reason=name)
    sack = story.do(give_item, who, Design(item="backpack"))
    for item in (sack, story.do(give_item, who, Design(item="dagger"), container=sack)):
        story.do(rename_item, item, name)
    story.do(add_effect, who, own["effect"])
    story.do(add_effect, who, own["spell"])
    story.do(add_modifier, who, Modifier("ac, attack, save.*", BonusType.LUCK, 1, source=name))
    row = replace(row_of(story.table.sheet(who).attacks[0]), name=name, pinned=True)
    story.do(edit_creature, who, "rows", rows=(row,), states=(State(name, read_situation([], story.table.library)),))
    return who


def _forces(story, name, own):
    monster = story.table.library.creatures[own["creature"]]
    troop = story.do(add_monster, monster, role="troop", name=f"{name} troop")
    story.do(add_units, story.do(add_army, name), troop, 1)
    if name in (MARKUP, UNBROKEN):
        npc = story.do(add_monster, monster, name=f"{name} cohort", templates=(own["template"],))
        story.do(follow, npc, story.who(name))
    encounter = story.do(staging.add_encounter, name)
    for side in story.table.campaign.get(Encounter, encounter).sides:
        story.do(encounters.edit_side, encounter, side.id, name=name if side.friendly else UNBROKEN)
    story.do(encounters.write_notes, encounter, name)
    story.do(staging.add_party, encounter)
    story.do(staging.add_monsters, encounter, monster, 2)
