"""Near death: a long way down before dying, a hard way back, and no death from one failed save."""

from msgspec.structs import replace

from models.actions.events import CountReached, TimeReached
from models.campaign.ruleset import Ruleset
from models.houserules.combat.near_death import falling, slaying
from models.houserules.credits import WILL
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    ruleset = ruleset.fighting(
        falling.parts(settings) + slaying.parts(settings),
        dead_at=falling.brink,
        dies_outright=False,
        fallen=falling.fallen,
        any_healing_steadies=False,
    )
    second_saves = ((event, slaying.second_saves) for event in (TimeReached, CountReached))
    return replace(
        ruleset,
        reactions=(*ruleset.reactions, *second_saves),
        deadlines=(*ruleset.deadlines, slaying.deadlines),
    )


RULE = HouseRule(
    id="near-death",
    name="Near death",
    topic="Combat",
    help=(
        "Below 0 hit points a character is Half Dead: unconscious, and losing 1 a round until magical healing, a "
        "full-round Heal check or three rounds of anyone's care. At minus half of their maximum they make one "
        "Fortitude save, and die or fall into a coma, Near Death, in which any damage kills. Back above 0, the Half "
        "Dead are stunned for 3 rounds and then nauseated for 3, and the Near Death for 10 and 10; dropping again "
        "restarts the longer count. A save-or-die effect deals damage on a success, and on a failure deals it after "
        "dropping its victim to 0. Petrification takes two failed saves, a round apart. Raising the dead costs no "
        "level: the raised are Near Death, and the GM is asked for the price, hostile guardians or a geas."
    ),
    rulings=(
        "The save is DC 15.",
        "A save-or-die effect with no damage of its own deals 3d6 + its caster level, or its user's Hit Dice.",
        "Between the two saves against petrification, the victim is slowed.",
        "Half of the maximum is rounded down, and the raised come back at minus that.",
        "One who has fallen stays down at exactly 0. Diehard and ferocity keep a creature up until the save.",
        "The Heal check is DC 15, as for first aid. Massive damage and a coup de grace kill as they do in the SRD.",
    ),
    credit=WILL,
    settings=(
        SettingSpec("dc", "DC of the Fortitude save", 15, least=1),
        SettingSpec("dice", "d6s of a save-or-die effect with no damage", 3),
    ),
    replaces=("death at -10 hit points",),
    apply=_apply,
    content=lambda settings: falling.CONDITIONS,
)
