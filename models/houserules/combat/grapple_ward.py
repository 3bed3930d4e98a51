"""A spell that evens the odds of grappling a larger foe."""

from models.content.magic import Spell
from models.creature.situation import larger_foe
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule
from models.stats.modifier import BonusType, Modifier
from models.stats.size import Size

_EACH_SIZE = 6

# One for each difference in size, so that the sheet lists those that its bearer can meet.
_BONUSES = tuple(
    Modifier(
        "grapple",
        BonusType.UNTYPED,
        f"{_EACH_SIZE * sizes} if size + {sizes} <= {Size.COLOSSAL.steps} else 0",
        when=larger_foe(sizes),
    )
    for sizes in range(1, len(Size))
)
_SPELL = Spell(
    name="Grapple Ward",
    school="abjuration",
    levels={"cleric": 3, "druid": 3, "sorcerer": 3, "wizard": 3},
    components="V, S",
    casting_time="1 standard action",
    range="Touch",
    target="Creature touched",
    duration="1 hour/level",
    save="Will negates (harmless)",
    resistance="Yes (harmless)",
    summary=f"+{_EACH_SIZE} on grapple checks for each size by which the foe is larger.",
    modifiers=_BONUSES,
)

RULE = HouseRule(
    id="grapple-ward",
    name="Grapple ward",
    topic="Combat",
    help=(
        "Adds the 3rd-level spell grapple ward, which lasts an hour a level. Its subject has +6 on grapple checks for "
        "each size by which the foe is larger. The sheet lists the bonus for each size, and a fight counts it against "
        "each foe."
    ),
    rulings=(
        "It is an abjuration cast by touch, for clerics, druids, sorcerers and wizards. Its bonus has no type.",
        "It helps neither an Escape Artist check nor a try at holding a foe who is two or more sizes larger.",
    ),
    credit=PLAYTEST,
    apply=lambda ruleset, settings: ruleset,
    content=lambda settings: (_SPELL,),
)
