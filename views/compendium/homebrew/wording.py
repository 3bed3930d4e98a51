"""What the forms call each field and value. A field that is not named here still gets a row."""

from typing import NamedTuple

from msgspec import Struct

from models.content.characters import Casting, CharacterClass, Domain, Feat, Metamagic, Option, Progression, Skill
from models.content.creatures import Bond, Companion, Monster, Possession, Race, Template
from models.content.entry import (
    Benefits,
    Case,
    DamageRoll,
    Entry,
    ExtraDice,
    Feature,
    NaturalWeapon,
    Pick,
    Pool,
    Prerequisites,
    Result,
    SpecialAttack,
    SpellLike,
    Stage,
)
from models.content.items import Armor, Container, ItemKind, Light, Magic, Material, Property, Weapon
from models.content.magic import EachTurn, Healing, Lasting, Revival, Row, Spell, Status, Summonable, Ward
from models.core.words import capitalized
from models.stats.modifier import Modifier


class Words(NamedTuple):
    label: str = ""
    hint: str = ""  # shown under the form while the field has the focus
    example: str = ""  # shown in the empty field
    one: str = ""  # for a list, what its button adds


FORMULA_HELP = (
    "A number, or a formula such as min(5, 1 + caster_level // 3). It can read level, class_level, caster_level, "
    "times, bab, str_mod and more: press Down for the list."
)
CONDITION_HELP = (
    "Leave it empty for always. Type a word such as dragon, charging or armor, and pick. "
    "A comma means “and”, | means “or”, and ! means “not”."
)
_CHOICES = Words("Choices", "One is chosen, and stands for {choice} in targets, conditions and tags.")
_CLASS_SKILLS = Words(hint="Type a few letters and press Enter, or paste the whole list with its commas.")
_ROWS = "A row for each class level. Type a digit for each spell level, - for none, and Enter for the next row."
_TERMS = {
    "only": Words("Only if the target", "Such as is:humanoid, or !has:unliving for the living.", "Is anyone"),
    "most_hit_dice": Words("Most Hit Dice", "0 is any."),
    "most_hit_points": Words(hint="0 is any."),
    "always": Words("Whatever the save"),
    "failed": Words("On a failed save"),
    "saved": Words("On a save"),
}

# fmt: off
_WORDS: dict[type[Struct], dict[str, Words]] = {
    Benefits: {
        "modifiers": Words(hint="Changes to the numbers on a sheet.", one="a modifier"),
        "tags": Words("Proficiencies, tags", "Such as proficient:martial, immune:sleep or uncanny-dodge."),
        "dice": Words("Extra dice", "Dice that a critical hit does not multiply.", one="dice"),
        "pools": Words("Daily uses", "Uses or points that run down and refill.", one="uses"),
        "grants": Words("Bonus feats", "Feats that come without their prerequisites.", one="a feat"),
        "attacks": Words("Natural weapons", one="a natural weapon"),
        "spell_like": Words("Spell-like abilities", one="a spell"),
        "special_attacks": Words(hint="A breath, a poison or the like, which a fight resolves.", one="an attack"),
    },
    SpecialAttack: {
        "name": Words(hint="If not that of the feature or entry."), "trigger": Words("Comes with"),
        "weapons": Words(hint="Those whose hits trigger it. Leave it empty for any."), "touch": Words("Touch attack"),
        "volleys": Words("Missiles or rays"), "area": Words("One roll for all"), "save": Words("Saving throw"),
        "descriptors": Words(hint="Such as poison or fear: immunities and bonuses on saves go by these."),
        "dc": Words("DC", "A formula, or a number of the sheet such as special.poison_dc. 0 is a spell's own."),
        "halves": Words("A save halves it"), "later": Words("Comes again", "A second save, as against poison."),
        "delay": Words("Comes again after", example="1 minute"), "pool": Words("Spends a use of"), **_TERMS,
        "cases": Words(hint="The first that a target fits says what befalls it instead.", one="a case"),
        "hit_dice_in_all": Words("Hit Dice in all", "It takes the weakest first, until these run out."),
        "attack_bonus": Words("Own attack bonus"), "threat": Words("Threatens on"), "later_dc": Words("Later DC"),
        "first_save": Words(hint="One that negates it, before the other is rolled."),
        "others_percent": Words("Further targets (%)"), "repeats": Words("Times it comes again"),
        "saves_to_recover": Words(hint="From a disease, in a row. 0 if only magic cures it."),
        "objects": Words("Works on objects", "And so on undead and constructs, in spite of a Fortitude save."),
        "scatters": Words(hint="Each target also suffers one of the other strikes, by chance, or two."),
        "willing": Words("Allies accept it"), "on_user": Words("Befalls its user"),
        "sustained": Words("Can be used again", "The spell lies on its caster, who can use this while it lasts."),
    },
    Case: {**_TERMS, "save": Words("Another save"), "percent": Words("Damage (%)"), "willing": Words("Only allies")},
    Result: {
        "damage": Words(one="damage"), "negative_levels": Words(example="1d4"), "effects": Words("Conditions"),
        "lasts": Words("They last", example="1d4+1 rounds"), "note": Words(hint="The rest, for the GM to play out."),
        "stages": Words("Further conditions", "Each lasts for a time of its own.", one="conditions"),
        "destroys": Words("Kills at 0 hp"), "spares": Words("Leaves 1 hit point"), "gains": Words("Its user gains"),
    },
    SpellLike: {
        "base_dc": Words("DC before Cha", "If not 10 + the spell's level."),
        "pool": Words("Spends a use of", "Leave it empty for at will."),
    },
    Stage: {
        "effects": Words("Conditions"), "lasts": Words("They last", example="1d4+1 rounds"),
        "amount": Words("Has a number"), "runs_on": Words("Outlasts the last"),
    },
    DamageRoll: {
        "dice": Words(example="1d6"), "times": Words("Times over", example="min(10, caster_level)"),
        "bonus": Words("Plus"), "type": Words(example="fire"), "sized": Words("Steps with size"),
    },
    Entry: {
        "name": Words(hint="A name alone is enough. The rest can be filled in later."),
        "summary": Words(hint="A line or two that is enough to play from."),
        "aliases": Words("Other names", "Search and character files find it by these too."),
        "features": Words(hint="Named parts, each gained at its own levels.", one="a feature"),
    },
    Feature: {
        "name": Words(example="Feature"),
        "summary": Words(example="What it does"),
        "levels": Words("At levels", "Such as 1, 5, 9 or 2-10. Its formulas read times: how many are reached.", "1"),
        "when": Words("Only when"),
        "category": Words("Listed as", "Where a stat block or a card lists it."),
        "choice": Words("Chooses", "At each of its levels, the creature picks one option of the group so named."),
        "options": Words("From the group", "The group of options to pick from, if it has another name."),
        "optional": Words("May go unchosen"),
        "learned_from": Words("Learned from", "For a racial trait that is not inherent, under race and culture."),
        "bonus_feat": Words("Feat from the list", "At each level, one more feat from a list such as fighter."),
        "advances": Words("Advances spellcasting", "At each of its levels, +1 level in a class of this tradition."),
    },
    Modifier: {
        "target": Words("Changes", "Type a few letters of a number's name. Commas join several.", "Armor class…"),
        "type": Words("Bonus type", "Untyped, dodge, racial and circumstance stack. Of other types the best counts."),
        "value": Words(example="2, or a formula"),
        "op": Words("Operation", "Use “at least” for damage reduction, resistances and new speeds, which overlap."),
        "when": Words("Only when", example="Always. Or type dragon, charging, armor…"),
        "source": Words("Shown as", "Its name in a breakdown, if not the entry's."),
        "force": Words("Force effect", "It counts against incorporeal touch attacks."),
    },
    Pick: {"id": Words("Name"), "choice": Words(hint="The weapon, skill or foe, if it takes one.", example="Choice")},
    ExtraDice: {
        "dice": Words(example="1d6"), "label": Words(example="fire"), "when": Words("Only when", example="Always"),
        "times": Words("Times over"), "critical": Words("Only on a critical"),
    },
    Pool: {
        "name": Words(example="Smite"), "size": Words("How many", example="3 + cha_mod"),
        "refill": Words("Refills", "Day, encounter, hitting, being hit, level, never, or a span: 1 week, 1d4 rounds."),
        "regains": Words("By", "How much comes back each time, as a number or a formula. 0 is all of it."),
    },
    NaturalWeapon: {
        "name": Words(example="Claw"), "damage": Words(example="1d6"), "count": Words("How many"),
        "strength": Words("Halves of Str", "Where not the usual: 3 if it is the only one, 1 if secondary, else 2."),
        "threat": Words("Threatens on"), "range": Words("Range (ft)", "Above 0, the attack is ranged."),
        "touch": Words("Touch attack"), "plus": Words(example="poison"), "with_weapon": Words("Also with a weapon"),
        "types": Words("Damage types", "If left out, those of a bite, claw, talon, gore, slam, sting or tentacle."),
        "harmless": Words("Takes no hit points", "A hit does only what its special attacks do."),
        "routine": Words(hint="Weapons that share a number make one full attack."),
        "by_one": Words("Made by one member", "In a throng, it has the Str and size of a single creature."),
    },
    Prerequisites: {
        "abilities": Words("Scores"), "bab": Words("Base attack"), "level": Words("Character level"),
        "class_levels": Words(one="a class"), "ranks": Words("Skill ranks", one="a skill"),
        "feats": Words(hint="Write “Dodge or Mobility” where either will do.", one="a feat"),
        "spells": Words("Casts spells of level"),
        "conditions": Words(hint="A condition that Muster checks, and how it reads.", one="a condition"),
        "abilities_for": Words("Scores, by choice", "Scores that only one choice of a feat needs.", one="a choice"),
        "feat_counts": Words("Feats of a kind", "So many feats from a list, such as metamagic.", one="a kind"),
        "formulas": Words(hint="A formula that must hold, such as level >= 3, and how it reads.", one="a formula"),
        "other": Words(hint="For the GM to judge.", one="a line"),
    },
    Progression: {
        "hit_die": Words("Hit Die (sides)"), "attack": Words("Base attack", "As a fighter, a cleric or a wizard."),
        "class_skills": _CLASS_SKILLS,
    },
    CharacterClass: {
        "most_levels": Words("Levels", "How many levels the class has. 40 is no limit."),
        "requires": Words("Prerequisites"), "casting": Words("Has its own spells"),
        "starting_gold": Words(hint="Dice, in tens of gold pieces.", example="5d4"),
    },
    Casting: {
        "spell_list": Words(hint="Another class's list. Left empty, it has the spells that name this class."),
        "slots": Words("Spells a day", _ROWS), "known": Words("Spells known", _ROWS),
    },
    Skill: {
        "ability": Words("Key ability"), "check_penalty": Words(hint="How many times the armor check penalty counts."),
        "family": Words("Specialty of"), "specialties": Words("Takes specialties"),
        "synergies": Words(hint="In force from 5 ranks.", one="a synergy"),
    },
    Feat: {
        "lists": Words("On the lists", "The bonus feat lists that offer it. One on the list “flaw” gives a feat."),
        "requires": Words("Prerequisites"), "options": _CHOICES, "stacks": Words("Can be taken again"),
        "chooses": Words(hint="The choice stands for {choice} in what it gives, as in the condition weapon:{choice}."),
    },
    Metamagic: {"levels": Words("Slot levels higher")},
    Option: {
        "group": Words(hint="The choice that offers it."), "requires": Words("Prerequisites"),
        "stacks": Words("Can be picked again"), "languages": Words(hint="For a culture: those that it teaches."),
    },
    Domain: {"spells": Words(hint="In order, from 1st level to 9th.", one="a spell"), "class_skills": _CLASS_SKILLS},
    Lasting: {
        "duration": Words(hint="The clock ends it, if this begins with a span of time.", example="10 min./level"),
        "rounds": Words("Duration in rounds"), "on": Words("Lies on"), "options": _CHOICES,
        "supersedes": Words(hint="Spells and conditions that do nothing while this one lasts."),
        "rolls": Words("Rolls as it starts", "Formulas read the result as rolled.", example="1d8"),
        "each_turn": Words(hint="A save, damage or a d% table, as each of its bearer's turns begins."),
    },
    EachTurn: {
        "save": Words("Saving throw"), "dc": Words("DC", "0 is that of whatever laid the effect."),
        "save_ends": Words("A save ends it"), "damage": Words(one="damage"), "effects": Words("Conditions"),
        "lasts": Words("They last", example="1d4+1 rounds"), "table": Words("d% table", one="a line"),
    },
    Row: {"up_to": Words("On a roll up to"), "text": Words("What happens")},
    Revival: {
        "within": Words("Dead no longer than", example="1 day/level"), "whole": Words("At full health"),
        "costs_level": Words("Costs a level"), "not_types": Words("Not these types"),
    },
    Ward: {
        "stops": Words(hint="Weapons wear down its damage reduction. Attacks are drawn off by images."),
        "dice": Words(example="1d4"), "bonus": Words("Amount", example="10 * caster_level"), "most": Words("At most"),
    },
    Summonable: {"number": Words(example="1d3"), "note": Words(example="only in water")},
    Healing: {
        "dice": Words(example="2d8"), "bonus": Words(example="min(10, caster_level)"),
        "energy": Words(hint="Positive energy harms the undead, and negative energy the living."),
        "spares": Words("Leaves 1 hit point"),
    },
    Spell: {
        "levels": Words(hint="Its level on each spell list.", one="a spell list"), "save": Words("Saving throw"),
        "components": Words(example="V, S, M"), "target": Words("Target or area"),
        "resistance": Words("Spell resistance"), "material_cost": Words("Materials (gp)"), "xp_cost": Words("XP cost"),
        "item_material_cost": Words("Materials in an item (gp)"), "item_xp_cost": Words("XP cost in an item"),
        "summons": Words(hint="The list from which its caster picks.", one="a creature"),
        "lesser": Words("Next lower list", "It can bring 1d3 from that spell's list, or 1d4+1 from those below."),
        "cures": Words(hint="The conditions and spells that it ends on its targets."),
        "restores": Words("Cures ability damage", "Of one score, or one penalty. It eases fatigue.", example="1d4"),
        "restores_drain": Words("Cures ability drain", "All that one score has lost."),
        "strikes": Words("In a fight", "What it does to targets. One that a save negates needs none.", one="a strike"),
    },
    Status: {
        "amount": Words("Its number counts", "If it takes a number, which its formulas read as amount."),
        "immunity": Words("Kept off by immunity to", example="paralysis"),
        "most": Words("Greatest number"), "pool": Words("Spends a use of"),
    },
    Race: {
        "adjustments": Words("Ability adjustments"), "lacks": Words("Has no score in"), "speed": Words("Speed (ft)"),
        "speeds": Words("Other speeds"), "hit_dice": Words("Racial Hit Dice"), "reach": Words("Reach (ft)"),
        "tall": Words(hint="Upright, with the longer reach for its size."), "class_skills": _CLASS_SKILLS,
        "die_fraction": Words("Hit Die divided by"), "good_saves": Words("Own good saves", "If not those of its type."),
        "level_adjustment": Words(hint="Leave it empty if it is not meant to be played."),
        "peoples": Words(hint="For a race of mixed birth: the peoples whose cultures are its own.", one="a people"),
    },
    Monster: {
        "challenge": Words("Challenge rating", example="1/2"), "levels": Words("Class levels", one="a class"),
        "abilities": Words("Base scores", "Before its adjustments and gear; 10 where empty."),
        "feats": Words(one="a feat"), "ranks": Words("Skill ranks", one="a skill"), "gear": Words(one="an item"),
        "choices": Words("Class choices", one="a choice"), "advancement": Words("Most Hit Dice, by size"),
        "printed": Words("Fixed totals", "Each stands whatever the parts add up to, until it is removed."),
    },
    Template: {
        "requires": Words("Prerequisites"), "type": Words("Type becomes"), "subtypes": Words("Gains subtypes"),
        "adjustments": Words("Ability adjustments"), "challenge": Words("Adds to challenge"),
        "natural_armor": Words(hint="All that it then has: natural_armor + 4 adds 4 to the creature's own."),
        "weapons": Words("Weapons by size", one="a natural weapon"), "bond": Words("Bound to a master"),
    },
    Possession: {"design": Words("Item", example="+1 longsword"), "count": Words("How many")},
    Bond: {"level": Words("Master's level"), "kinds": Words("Open to", one="a creature")},
    Companion: {"level": Words("From level"), "penalty": Words("Master's levels fewer"), "feat": Words("Master needs")},
    ItemKind: {
        "price": Words("Price (gp)"), "weight": Words("Weight (lb)"), "slot": Words("Worn on"),
        "weapon": Words("Is a weapon"), "armor": Words("Is armor or a shield"), "container": Words("Is a container"),
        "magic": Words("Is magic"), "stores_spell": Words("Stores a spell"), "sized": Words("Lighter when Small"),
        "built_on": Words("Built on", "A specific magic weapon or armor takes its statistics from this.", "+1 dagger"),
        "light": Words("Gives light"),
        "contents": Words("Kit of", one="an item"), "works_carried": Words("Works from a pack"),
    },
    Weapon: {
        "effort": Words("Hands"), "damage": Words(hint="For a Medium wielder.", example="1d8"),
        "threat": Words("Threatens on"), "multiplier": Words("Critical multiplier"), "range": Words("Range (ft)"),
        "types": Words("Damage types"), "strength": Words("Str to damage"), "other_end": Words("Has a second end"),
        "family": Words("Counts as", "The weapon whose feats and proficiency serve for this one too."),
    },
    Armor: {"max_dex": Words("Maximum Dex"), "spell_failure": Words("Spell failure (%)")},
    Light: {
        "bright": Words("Bright light (ft)"), "shadowy": Words("Shadowy light (ft)"),
        "minutes": Words("Burns (minutes)", "0 is forever."), "fuel": Words(hint="With none, it is itself used up."),
    },
    Container: {"capacity": Words("Capacity (lb)"), "search": Words("Action to search")},
    Magic: {"feat": Words("Creation feat"), "gold": Words("Cost to make (gp)"), "xp": Words("Cost to make (XP)")},
    Material: {"prices": Words("Adds (gp)"), "per_pound": Words("Adds for each lb (gp)")},
    Property: {"bonus": Words("Priced as a bonus of"), "price": Words("Price (gp)"), "options": _CHOICES},
}

_VALUES = {
    "": "—", "str": "Str", "dex": "Dex", "con": "Con", "int": "Int", "wis": "Wis", "cha": "Cha", "fort": "Fortitude",
    "ref": "Reflex", "npc": "NPC", "set": "Set to", "floor": "At least", "scale": "Percent", "cap": "At most",
    "True": "Yes", "False": "No",
}
# fmt: on


def words_for(owner: type[Struct], field: str) -> Words:
    found = next((_WORDS[base][field] for base in owner.__mro__ if field in _WORDS.get(base, ())), Words())
    return found._replace(label=found.label or capitalized(field.replace("_", " ")))


def value_label(value: object) -> str:
    return _VALUES.get(str(value)) or capitalized(str(value))
