"""A fire as a creature, on a grid of what it can burn."""

from functools import partial

from msgspec.structs import replace

from models.actions.events import FightBegan, TimeReached
from models.actions.fight.magic.specials import Unleashing
from models.actions.fight.magic.spells import Casting
from models.actions.fight.moments import TurnBegins, TurnEnds
from models.campaign.combat import FightParts
from models.campaign.desk import Desk
from models.campaign.ruleset import Ruleset
from models.encounter.hazard import Assault, Profile
from models.houserules.credits import ALEXANDER
from models.houserules.hazards.fire import editing, fighting, rounds, telling  # noqa: F401 - editing has a deed
from models.houserules.hazards.fire.blazes import IN_SMOKE
from models.houserules.hazards.fire.moves import turn_moves
from models.houserules.hazards.fire.perils import CHOKING
from models.houserules.hazards.fire.terms import SETTINGS, Terms
from models.houserules.rule import HouseRule, Settings
from models.houserules.workload import Workload

DESK = Desk("Fire", "Encounter", (), "encounter.fire.panel.FirePanel", "encounter.fire.players.PlayersGrid")


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    terms = Terms.of(settings)
    parts = FightParts(
        adjustments=((Profile, partial(telling.profile, terms)), (Workload, rounds.workload)),
        hooks=(
            (TurnBegins, partial(rounds.when_turn_begins, terms)),
            (TurnEnds, partial(rounds.when_turn_ends, terms)),
            (Assault, partial(fighting.when_typed, terms)),
            (Casting, partial(fighting.when_cast, terms)),
            (Unleashing, partial(fighting.when_unleashed, terms)),
        ),
        moves=turn_moves(terms),
        badges=(partial(telling.badges, terms),),
        offers=(telling.offers,),
        ratings=(partial(telling.ratings, terms),),
    )
    reactions = (
        (FightBegan, partial(rounds.when_fight_begins, terms)),
        (TimeReached, partial(rounds.as_time_passes, terms)),
    )
    return replace(
        ruleset.fighting(parts),
        reactions=(*ruleset.reactions, *reactions),
        deadlines=(*ruleset.deadlines, rounds.deadlines),
        desks=(*ruleset.desks, DESK),
    )


RULE = HouseRule(
    id="fire",
    name="Fire",
    topic="Crowds and hazards",
    help=(
        "A fire is a mindless construct on a grid that you paint, in the Encounter page's Rules tab. It has a d10 for "
        "each burning square, Dex 15, and a turn in which it attacks the creatures, objects and squares next to it. "
        "Its CR is 2, or 4 if it is more than Large, and 1 more in a wooden building. Water deals it 1d6 a gallon, "
        "smothering 1d6, cold its damage, and quench ends it. A square catches at half its hit points and burns out "
        "at 0. A creature that is hit, or ends its turn in the fire, takes 1d6 and saves (Reflex DC 15) or catches "
        "fire; moving through provokes. A burning building is severe heat. Within the danger distance there is "
        "extreme heat and choking smoke. In a wooden building beams fall after 10 rounds, and the ceiling after 10 "
        "minutes."
    ),
    rulings=(
        "One square is Medium, up to 4 are Large, 9 Huge, 16 Gargantuan, and more Colossal. Squares that touch, even "
        "at a corner, are one fire.",
        "A burning square takes 1d6 a round, with no hardness. Lighting one brings it to half its hit points, and one "
        "that catches burns for a round at least. Dry wood, straw and cloth burn well; damp wood and hides do not.",
        "Each Hit Die's worth of damage, 5½ points, puts out a square. A fire that is beaten back keeps its bonus hit "
        "points, and its last square goes out at 0.",
        "A fire attacks normal AC, ignores concealment and scores no critical hits.",
        "Those who catch fire save for each item of wood, hide, cloth or paper that is not packed away. One that "
        "fails takes 1d6 with no hardness, and saves again each round.",
        "Metal armor in extreme heat is warm for a round, then hot (1d4), then searing (2d4) for as long as its wearer "
        "stays. It cools by the same steps.",
        "What has no Constitution makes no saves against heat or smoke. Immunity to fire keeps off heat, endure "
        "elements keeps off severe heat, and a creature of the fire subtype does not choke.",
        "After 10 minutes, 20% of what falls is the ceiling and not a beam.",
    ),
    credit=ALEXANDER,
    settings=SETTINGS,
    apply=_apply,
    content=lambda settings: (IN_SMOKE, CHOKING),
)
