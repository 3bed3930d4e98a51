"""One made-up creature in each form of stat block."""

from models.exchange.importing.formats import read_any
from models.exchange.importing.imported import Wishes
from tests.builders import empty_table

TABLE = """Fen Stalker
\tLarge Monstrous Humanoid (Aquatic)
Hit Dice:\t6d8+18 (45 hp)
Initiative:\t+5
Speed:\t30 ft. (6 squares), swim 40 ft.
Armor Class:\t18 (–1 size, +1 Dex, +5 natural, +3 studded leather), touch 10, flat-footed 17
Base Attack/Grapple:\t+6/+14
Attack:\tClaw +9 melee (1d6+4)
Full Attack:\t2 claws +9 melee (1d6+4) and bite +4 melee (1d8+2 plus poison); or javelin +6 ranged (1d8+4)
Space/Reach:\t10 ft./10 ft.
Special Attacks:\tPoison, rend 2d6+6
Special Qualities:\tDamage reduction 5/cold iron, darkvision 60 ft., resistance to fire 10, spell resistance 15
Saves:\tFort +5, Ref +6, Will +8
Abilities:\tStr 19, Dex 12, Con 16, Int 9, Wis 13, Cha 8
Skills:\tHide +2, Listen +5
Feats:\tImproved Initiative, Iron Will, Power Attack
Challenge Rating:\t5
Alignment:\tUsually neutral evil

Poison (Ex): Injury, Fortitude DC 16, initial damage 1d4 Dex, secondary damage 1d6 Con.
"""
PARAGRAPH = (
    "Fen Stalker: CR 5; Large monstrous humanoid (aquatic); HD 6d8+18; hp 45; Init +5; Spd 30 ft., swim 40 ft.; "
    "AC 18 (-1 size, +1 Dex, +5 natural, +3 studded leather), touch 10, flat-footed 17; Base Atk +6; Grp +14; "
    "Atk +9 melee (1d6+4, claw); Full Atk +9 melee (1d6+4, 2 claws) and +4 melee (1d8+2 plus poison, bite) or "
    "+6 ranged (1d8+4, javelin); Space/Reach 10 ft./10 ft.; SA Poison, rend 2d6+6; SQ DR 5/cold iron, "
    "darkvision 60 ft., fire resistance 10, SR 15; AL NE; SV Fort +5, Ref +6, Will +8; Str 19, Dex 12, Con 16, "
    "Int 9, Wis 13, Cha 8.\n"
    "Skills and Feats: Hide +2, Listen +5; Improved Initiative, Iron Will, Power Attack.\n"
    "Poison (Ex): Injury, Fortitude DC 16, initial damage 1d4 Dex, secondary damage 1d6 Con.\n"
)
LATER = """FEN STALKER CR 5
Usually NE Large monstrous humanoid (aquatic)
Init +5; Senses darkvision 60 ft.; Listen +5
__________
AC 18, touch 10, flat-footed 17
(–1 size, +1 Dex, +3 armor, +5 natural)
hp 45 (6 HD); DR 5/cold iron
Resist fire 10; SR 15
Fort +5, Ref +6, Will +8
__________
Speed 30 ft. (6 squares), swim 40 ft.
Melee 2 claws +9 each (1d6+4) and
  bite +4 (1d8+2 plus poison)
Ranged javelin +6 (1d8+4)
Space 10 ft.; Reach 10 ft.
Base Atk +6; Grp +14
Atk Options poison, rend 2d6+6
Abilities Str 19, Dex 12, Con 16, Int 9, Wis 13, Cha 8
Feats Improved Initiative, Iron Will, Power Attack
Skills Hide +2, Listen +5
Possessions studded leather, javelin
Poison (Ex) Injury, Fortitude DC 16, initial damage 1d4 Dex, secondary damage 1d6 Con.
"""
COLUMNS = """Mud Crawlers
\tMud Crawler, Young\tMud Crawler, Old
\tSmall Vermin\tMedium Vermin
Hit Dice:\t1/2 d8 (2 hp)\t3d8+3 (16 hp)
Initiative:\t+1\t+0
Speed:\t20 ft., climb 20 ft.\t(same as young)
Armor Class:\t12 (+1 size, +1 Dex), touch 12, flat-footed 11\t14 (+4 natural), touch 10, flat-footed 14
Base Attack/Grapple:\t+0/–5\t+2/+4
Full Attack:\tBite +0 melee (1d3–1)\tBite +4 melee (1d6+3)
Special Attacks: —\tImproved grab\t
Saves:\tFort +2, Ref +1, Will +0\tFort +4, Ref +1, Will +1
Abilities:\tStr 8, Dex 12, Con 10, Int —, Wis 10, Cha 2\tStr 14, Dex 10, Con 12, Int —, Wis 10, Cha 2
Challenge Rating:\t¼\t2
"""
PATHFINDER = """Ash Hound CR 3
XP 800
LE Medium outsider (fire)
Init +1; Senses scent; Perception +7
DEFENSE
AC 15, touch 11, flat-footed 14 (+1 Dex, +4 natural)
hp 30 (4d10+8)
Fort +6, Ref +5, Will +1
Immune fire; Weaknesses vulnerability to cold
OFFENSE
Speed 40 ft.
Melee bite +5 (1d8+1 plus 1d6 fire)
Special Attacks breath weapon (10-ft. cone, once every 2d4 rounds, 2d6 fire damage, Reflex DC 14 for half)
Spell-Like Abilities (CL 4th)
At will—darkness
2/day—burning hands (DC 12)
STATISTICS
Str 13, Dex 13, Con 15, Int 6, Wis 10, Cha 12
Base Atk +4; CMB +5; CMD 16 (20 vs. trip)
Feats Run, Deft Paws
Skills Fly +3, Perception +7, Stealth +8
"""
THIRD_EDITION = """Crag Ape
Medium-Size Beast
Hit Dice: 3d10+6 (22 hp)
Initiative: +2 (Dex)
Speed: 30 ft.
AC: 15 (+2 Dex, +3 natural)
Attacks: 2 claws +5 melee, bite +0 melee
Damage: Claw 1d4+3, bite 1d6+1
Face/Reach: 5 ft. by 5 ft./5 ft.
Special Qualities: Damage reduction 10/+1
Saves: Fort +5, Ref +5, Will +2
Abilities: Str 16, Dex 14, Con 14, Int 2, Wis 12, Cha 7
Skills: Wilderness Lore +4
Climate/Terrain: Any mountains
Challenge Rating: 2
"""
CHARACTER = """Captain Orla CR 4
Female dwarf fighter 3/rogue 1
LN Medium humanoid (dwarf)
Init +1; Senses Listen +0, Spot +0
AC 19, touch 11, flat-footed 18 (+1 Dex, +6 armor, +2 shield)
hp 31 (4 HD)
Fort +5 (+9 against fear), Ref +4, Will +1
Speed 20 ft.
Melee mwk dwarven waraxe +8 (1d10+3/×3)
Base Atk +3; Grp +6
Abilities Str 16, Dex 12, Con 14, Int 10, Wis 10, Cha 8
Feats Weapon Focus (dwarven waraxe), CleaveB
Possessions +1 breastplate, heavy steel shield, 2 potions of cure light wounds, badge of the night watch
"""


def imported(text, table=None):
    """The table afterward, the new sheets, and what the import said."""
    table = table or empty_table()
    found = read_any(table, text, "pasted text", Wishes())
    table = table.after(found.change)
    return table, [table.sheet(creature) for creature in found.creatures], found


def sheet_from(text):
    (sheet,) = imported(text)[1]
    return sheet


def said(text, kind):
    return [remark for remark in imported(text)[2].remarks if remark.kind == kind]


def feature(sheet, name):
    return next(each for each in sheet.body.features if each.name.startswith(name))


def attacks(sheet):
    return [(attack.name, attack.bonuses_text, attack.damage_text) for attack in sheet.attacks]
