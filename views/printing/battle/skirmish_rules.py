"""The skirmish rules on one page."""

from models.encounter.bands import WORST_PENALTY
from views.printing.paper import Paper
from views.printing.pdf import Page
from views.printing.typesetting.blocks import Block, Gap, Stack, TwoColumns, half, spaced
from views.printing.typesetting.marks import Style
from views.printing.typesetting.pages import Booklet
from views.printing.typesetting.parts import STRONG, Column, Grid, heading, section, title
from views.printing.typesetting.text import paragraph

_HIT_DICE = (1, 2, 3, 4, 5, 6, 8, 10, 12)
_KEY, _TEXT = Style(10.5, bold=True), Style(10.5)
_RULES = {
    "Units": {
        "One figure, five troops.": "A unit has the hit points, AC, speed, saves, attacks and damage of one member, "
        "and moves and fights as one creature does.",
        "Initiative.": "Roll once for each side, or once for each kind. A figure is flat-footed until its first turn.",
        "Unit against unit.": "Roll one member’s attacks. Tick the damage, after any reduction, on the target’s card.",
        "Wounds.": "Tick boxes from the top. The band with the first empty box gives the unit’s AC, attack and "
        "damage. Saves and grapple do not change, and a hit deals at least 1.",
        "Destroyed.": "A unit is gone when its last box is ticked. It is never staggered or dying.",
    },
    "Splitting and merging": {
        "Split": "a unit when its members must act apart. Multiply its hit points by five, and deal them out on the "
        "back of its card as whole members and one wounded. They take no penalty for wounds.",
        "Merge": "them by adding up their hit points. The unit has a fifth of the sum, to the nearest point, and at "
        "least 1.",
        "For example,": "orcs of 8 hp with 6 boxes left have 30 to deal out: three whole members, and one with 6.",
    },
    "Heroes and great monsters": {
        "They stand alone,": "fight by the ordinary rules, and have no bands.",
        "A hero’s blow": "hurts one member: the unit loses 1 hp for each 5 damage. A blow that would kill a member "
        "ticks the boxes that the card gives for a kill, and no more. It takes five kills to destroy a unit.",
        "A spell on some members,": "such as sleep, counts as a kill for each that it puts out.",
        "An area effect": "catches all five. The unit saves once, and ticks the whole damage.",
        "A unit against a hero": "makes its attacks once for each member who can reach: three, unless the GM says "
        "otherwise. Each uses the numbers of the unit’s band, and the fallen do not strike.",
    },
    "Walls, gates and engines": {
        "Hardness": "comes off each blow. First halve the damage of fire, electricity and any missile but a siege "
        "engine’s, and quarter that of cold. At 0 hit points the thing is ruined.",
    },
    "Afterwards": {
        "Keep the cards.": "Type the hit points left on each into the Skirmish page, and the survivors carry their "
        "wounds to the next battle.",
    },
}


def rules_pages(paper: Paper) -> list[Page]:
    booklet = Booklet(paper)
    booklet.add(
        title("Skirmish rules", "All else is as in any fight", ["After an idea of M. Ludwig Stinson’s"], booklet.width)
    )
    each = half(booklet.width)
    topics = (section(name, each, [_rule(*rule, each) for rule in rules.items()]) for name, rules in _RULES.items())
    booklet.add(TwoColumns(Stack(spaced((Stack([topic], whole=True) for topic in topics), 8)), booklet.width), gap=10)
    booklet.add(_bands(booklet.width), gap=10)
    return booklet.finished("Skirmish rules")


def _rule(name: str, text: str, width: float) -> Block:
    return Stack([paragraph(width, (f"{name} ", _KEY), (text, _TEXT), leading=13.5), Gap(4)])


def _bands(width: float) -> Block:
    grid = Grid(width, Column("Penalty"), *(Column(f"{dice} HD", align="center") for dice in _HIT_DICE))
    rows = [
        grid.row((str(-lost), STRONG), *(_range(dice, lost) for dice in _HIT_DICE)) for lost in range(WORST_PENALTY + 1)
    ]
    aside = "the penalty on AC, attack and damage, by the hit points left"
    return Stack([heading("Wound bands", width, aside), grid.captions(), *rows], whole=True)


def _range(hit_dice: int, lost: int) -> str:
    least = (WORST_PENALTY - lost) * hit_dice + 1
    return f"{least} up" if not lost else f"{least}–{least + hit_dice - 1}" if hit_dice > 1 else str(least)
