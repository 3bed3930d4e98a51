"""Small files of each kind that can be imported."""

BREN = 'name = "Bren"\nrace = "human"\nlevels = ["fighter 1"]\ngear = ["longsword"]\n'
SHOVER = 'name = "Ada"\nrace = "elf"\nlevels = ["rogue 1"]\nfeats = ["Shove"]\n'
BROKEN = 'name = "Oops"\nlevels = ["fighter 1"]\nrace = "hooman"\n'
PACK = '[[feat]]\nname = "Shove"\nbook = "<b>Mine"\n'
LOOT = "Item,Count\nLongsword,2\nPotion of cure light wounds,3\n"
ROSTER = "Army,Creature,Troops\nRaiders,orc,10\nRaiders,goblin,5\n"
BLOCK = """Marsh Brute
Size/Type: Large Giant
Hit Dice: 4d8+8 (26 hp)
Initiative: +0
Speed: 30 ft. (6 squares)
Armor Class: 14 (-1 size, +5 natural), touch 9, flat-footed 14
Base Attack/Grapple: +3/+11
Attack: Slam +6 melee (1d6+6)
Full Attack: Slam +6 melee (1d6+6)
Space/Reach: 10 ft./10 ft.
Saves: Fort +6, Ref +1, Will +9
Abilities: Str 18, Dex 10, Con 14, Int 6, Wis 10, Cha 7
Feats: Bog Stride
Challenge Rating: 3
Alignment: Usually chaotic evil
"""
FILES = {
    "bren.toml": BREN,
    "ada.toml": SHOVER,
    "broken.toml": BROKEN,
    "pack.toml": PACK,
    "loot.csv": LOOT,
    "roster.csv": ROSTER,
    "brute.txt": BLOCK,
}


def write_files(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
