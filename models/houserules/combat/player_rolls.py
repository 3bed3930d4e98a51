"""The players roll every die."""

from functools import partial

from msgspec.structs import replace

from models.campaign.combat import FightParts
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.creature.attacks import Attack
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.encounter.checks import Check
from models.houserules.combat.scores import BASE, WHO_ROLLS, save_scores, spell_roll
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings
from models.stats.breakdown import ABSENT, Breakdown


def _is_player(table: Table, creature_id: str) -> bool:
    creature = table.campaign.find(Creature, creature_id)
    return creature is not None and creature.role == "pc"


def _is_monster(sheet: Sheet) -> bool:
    return sheet.creature.role != "pc"


def _turn(base: int, table: Table, check: Check) -> Check:
    turned = check.dc and check.kind != "check" and _is_player(table, check.opponent)
    return replace(check, score=base) if turned and not _is_player(table, check.creature) else check


def _defense_roll(sheet: Sheet) -> Breakdown:
    return ABSENT if _is_monster(sheet) else sheet.stat("ac").plus("Rolled, not fixed", -10)


def _with_scores(base: int, sheet: Sheet, attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
    if not _is_monster(sheet):
        return attacks
    scores = ("score " + "/".join(str(bonus + base) for bonus in attack.bonuses) for attack in attacks)
    return tuple(replace(attack, notes=(text, *attack.notes)) for attack, text in zip(attacks, scores, strict=True))


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    base, rules = int(settings["base"]), ruleset.creature
    stats = save_scores(rules.saves, "score", base, _is_monster) | {
        "special.defense_roll": _defense_roll,
        "special.spell_roll": lambda sheet: ABSENT if _is_monster(sheet) else spell_roll(sheet),
    }
    rules = replace(rules, stats=rules.stats | stats, routines=(*rules.routines, partial(_with_scores, base)))
    return replace(ruleset, creature=rules).fighting(FightParts(adjustments=((Check, partial(_turn, base)),)))


RULE = HouseRule(
    id="player-rolls",
    name="Players roll",
    topic="Combat",
    help=(
        "A monster's attack on a player character is a fixed score, which the player's defense roll (d20 + AC - 10) "
        "must meet. Its save against a player character is a score too, which the caster's roll (d20 + DC - 10) must "
        "meet."
    ),
    rulings=(
        "A score is the bonus + 12, which leaves every chance as it was. The published + 10 is a setting, and favors "
        "the players by 10 points in 100.",
        "A low defense roll is a threat: a 1 against a weapon that threatens on 20, and a 1 or 2 against 19-20. "
        "Monsters still roll against each other.",
    ),
    credit=PLAYTEST,
    settings=(BASE,),
    replaces=(WHO_ROLLS,),
    apply=_apply,
)
