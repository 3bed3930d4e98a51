"""A special attack in words, with its formulas as a player would say them."""

from collections.abc import Iterator

from models.content.entry import Case, DamageRoll, Result, SpecialAttack
from models.content.library import Library
from models.content.strikes import is_key
from models.core.words import capitalized, listed
from models.stats.abilities import SAVES
from models.stats.targets import target_label
from views.compendium.text.formulas import formula_text

TRIGGERS = {
    "hit": "on a hit",
    "two hits": "on two hits",
    "grapple": "on a grapple check won",
    "critical": "on a critical hit",
    "struck": "on whoever hits it in melee without reach",
    "natural 20": "on a critical hit with a natural 20",
}


def strike_text(attack: SpecialAttack, library: Library) -> str:
    """Such as "Ranged touch; Fortitude DC 14; failed: 1d6 Con damage"."""
    dc = target_label(str(attack.dc)).lower().replace(" dc", " DC") if is_key(attack.dc) else formula_text(attack.dc)
    against = "" if not attack.dc else f" against its {dc}" if is_key(attack.dc) else f" DC {dc}"
    saves = ", then ".join(SAVES[save] for save in (attack.first_save, attack.save) if save)
    parts = (
        TRIGGERS.get(attack.trigger, ""),
        f"{attack.touch} touch" if attack.touch else "",
        "" if attack.volleys == 1 else f"volleys: {formula_text(attack.volleys)}",
        _limits(attack),
        f"Hit Dice in all: {_roll(attack.hit_dice_in_all)}" if attack.hit_dice_in_all else "",
        saves + against + " half" * attack.halves if saves else "",
        *_results(attack, library),
        f"after {attack.delay}: {_result(attack.later, library)}" if attack.later else "",
        *(_case(case, library) for case in attack.cases),
    )
    text = "; ".join(filter(None, parts))
    return f"{attack.name}: {text}" if attack.name and text else attack.name or capitalized(text)


def _case(case: Case, library: Library) -> str:
    whom = _limits(case) or ("allies" if case.willing else "others")
    return f"{whom}: {', '.join(_results(case, library)) or 'nothing'}"


def _limits(terms: SpecialAttack | Case) -> str:
    kinds = terms.only.replace("!has:unliving", "living").replace("!", "not ").replace("|", " or ")
    dice = f"up to {formula_text(terms.most_hit_dice)} HD" if terms.most_hit_dice else ""
    points = f"up to {formula_text(terms.most_hit_points)} hp" if terms.most_hit_points else ""
    return ", ".join(filter(None, (kinds.replace("is:", "").replace("has:", ""), dice, points)))


def _results(terms: SpecialAttack | Case, library: Library) -> Iterator[str]:
    for lead, result in (("", terms.always), ("if it fails, ", terms.failed), ("if it saves, ", terms.saved)):
        if text := _result(result, library):
            yield lead + text
    if isinstance(terms, Case) and terms.percent != 100:
        yield f"at {terms.percent}%"


def _result(result: Result, library: Library) -> str:
    def lasting(effects: tuple[str, ...], lasts: str) -> str:
        names = listed(library.lasting(entry_id).name.lower() for entry_id in effects)
        return f"{names} ({lasts})" if names and lasts else names

    parts = (
        *map(_roll, result.damage),
        *(f"{dice} {ability.title()} damage" for ability, dice in result.ability_damage.items()),
        *(f"{dice} {ability.title()} drain" for ability, dice in result.ability_drain.items()),
        f"negative levels: {result.negative_levels}" if result.negative_levels else "",
        lasting(result.effects, result.lasts),
        *(lasting(stage.effects, stage.lasts) for stage in result.stages),
        "death" * result.kills,
    )
    return listed(filter(None, parts)) or result.note.removesuffix(".")


def _roll(roll: DamageRoll) -> str:
    dice = roll.dice + ("" if roll.times == 1 else f" × ({formula_text(roll.times)})")
    bonus = formula_text(roll.bonus) if roll.bonus else ""
    return f"{' + '.join(filter(None, (dice, bonus)))} {roll.type}".strip()
