"""A dozen creatures of one kind fight as a single one, which is a crowd as well."""

from functools import partial

from msgspec.structs import replace

from models.actions.fight.magic.spells import Casting
from models.actions.fight.moments import Wounded
from models.campaign.combat import FightParts
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.entry import Entry
from models.core.dice import parse_dice
from models.encounter.magic.exposure import Exposure
from models.houserules.credits import ALEXANDER
from models.houserules.hazards.crowds import DAMAGE
from models.houserules.hazards.crowds.crowd import Terms
from models.houserules.hazards.crowds.parts import with_crowding
from models.houserules.hazards.crowds.press import STATUSES
from models.houserules.hazards.mobs.breakup import break_up
from models.houserules.hazards.mobs.defenses import meet_onslaught, meet_spell
from models.houserules.hazards.mobs.surge import SURGE
from models.houserules.hazards.mobs.template import mob_template, with_figures
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _content(settings: Settings) -> tuple[Entry, ...]:
    damage = parse_dice(str(settings["damage"]))
    return mob_template(int(settings["members"]), damage, int(settings["least-challenge"])), *STATUSES


def _terms(settings: Settings, table: Table, terms: Terms) -> Terms:
    return replace(terms, mobs=True, damage=terms.damage if terms.crowds else parse_dice(str(settings["damage"])))


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    parts = FightParts(
        adjustments=((Terms, partial(_terms, settings)), (Exposure, meet_onslaught)),
        hooks=((Casting, meet_spell), (Wounded, partial(break_up, int(settings["members"])))),
        moves=(SURGE,),
    )
    reading = partial(with_figures, parse_dice(str(settings["damage"])))
    ruleset = replace(ruleset, creature=replace(ruleset.creature, readings=(*ruleset.creature.readings, reading)))
    return with_crowding(ruleset.fighting(parts), with_crowds=False)


RULE = HouseRule(
    id="mobs",
    name="Mobs",
    topic="Crowds and hazards",
    help=(
        "The mob template makes about twelve creatures one, with four times the squares, Str +4, CR +1, a slam that "
        "grabs, and a trample. It cannot be flanked, tripped, grappled or critically hit, takes half damage except "
        "from areas, and ignores most of what is aimed at a number of creatures. At 0 hit points it breaks up. It is "
        "a heavy crowd that acts on its own initiative, and is -4 to direct."
    ),
    rulings=(
        "The trample rolls the slam's dice, and adds only its own 1½ Str, as in the SRD. The larger size counts for "
        "AC, attacks and grappling alone. A challenge rating that was a fraction becomes 1.",
        "Tiny members make a Medium mob, and Small ones a Large. A creature that has a slam keeps it beside the mob's.",
        "Nonlethal damage wears down cohesion too. The last blow says whether the force was lethal. The 1d6 for a "
        "member who is put out is not halved, and a spell with a limit of Hit Dice, such as sleep, puts out one.",
    ),
    credit=ALEXANDER,
    settings=(
        SettingSpec("members", "Members in a mob", 12, least=2, most=50),
        DAMAGE,
        SettingSpec("least-challenge", "The least challenge rating of a mob", 1, least=1, most=20),
    ),
    apply=_apply,
    content=_content,
)
