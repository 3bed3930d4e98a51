"""A sheet's facts in the few words that paper has room for."""

import re
from collections.abc import Iterable, Iterator, Sequence

from models.content.casing import lowered
from models.content.characters import Domain, Option
from models.content.entry import ExtraDice, Feature
from models.core.dice import Dice, parse_dice
from models.core.words import capitalized, listed
from models.creature.attacks import Attack
from models.creature.labels import defenses, features, stat_label, stat_text
from models.creature.routine import full_attack
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.stats.breakdown import Breakdown, Line
from models.stats.modifier import BonusType
from views.printing.typesetting.text import unbroken

AC_KEYS = ("ac", "ac.touch", "ac.flat_footed")
_LEADING_PLUS = re.compile(r"^[+/\d]*\+\d+ ")
_MOST_IMMUNITIES = 4  # of one source, before they go by its name
_UNNAMED_TYPES = (BonusType.BASE, BonusType.RANKS, BonusType.ABILITY, BonusType.UNTYPED, BonusType.PRINTED)


def total(sheet: Sheet, key: str) -> str:
    return stat_text(key, sheet.stat(key))


def parts_text(breakdown: Breakdown, signed: bool = True) -> str:
    """Such as "+4 Fighter 4, +2 Con, +1 Cloak of resistance". A number that is no modifier begins without a sign."""
    parts = enumerate(part for part in breakdown.parts if part.value)
    return ", ".join(unbroken(f"{part.value:{'+' if signed or n else ''}} {_source(part)}") for n, part in parts)


def _source(part: Line) -> str:
    """A magic item's own plus, straight after the part's, would read as a second part."""
    name = _LEADING_PLUS.sub("", part.source)
    return "enhancement" if name != part.source and part.type is BonusType.ENHANCEMENT else name


def typed(line: Line) -> str:
    """A value with its bonus type, which says what else it stacks with."""
    return f"{line.value:+}" + ("" if line.type in _UNNAMED_TYPES else f" {line.type}")


def conditional_modifiers(sheet: Sheet, keys: Iterable[str]) -> list[tuple[Line, str]]:
    """Each line that counts only at times, once, with the numbers that it then changes."""
    reached: dict[Line, list[str]] = {}
    for key in keys:
        for line in sheet.stat(key).conditional:
            reached.setdefault(line, []).append(key)
    return [(line, _numbers_text(sheet, found)) for line, found in reached.items()]


def main_figures(sheet: Sheet) -> dict[str, str]:
    """The keys of the numbers that head a block, with their captions."""
    armor = dict(zip(AC_KEYS, ("AC", "Touch", "Flat"), strict=True))
    return {"hp": "hp", **armor, **sheet.saves, "initiative": "Init"}


def _numbers_text(sheet: Sheet, keys: list[str]) -> str:
    names = []
    if "ac" in keys:
        names, keys = ["AC"], [key for key in keys if key not in AC_KEYS]
    if set(sheet.saves) <= set(keys):
        names, keys = [*names, "saves"], [key for key in keys if not key.startswith("save.")]
    for family, name in (("skill.", "skills"), ("check.", "ability checks"), ("spell_dc.", "spell DCs")):
        among = [key for key in keys if key.startswith(family)]
        if len(among) > (15 if family == "skill." else 5) or (among and family == "spell_dc."):
            names, keys = [*names, name], [key for key in keys if key not in among]
    return listed(dict.fromkeys([*names, *(stat_label(sheet, key) for key in keys)]))


def conditional_on_attacks(attacks: Sequence[Attack]) -> list[tuple[Line, str]]:
    """Likewise for attacks, with the weapons named unless it is all of a kind."""
    reached: dict[Line, dict[str, set[str]]] = {}
    for attack in attacks:
        for what, breakdown in (("attack", attack.to_hit), ("damage", attack.damage_bonus)):
            for line in breakdown.conditional:
                reached.setdefault(line, {}).setdefault(what, set()).add(attack.key)
    found = []
    for line, by_roll in reached.items():
        keys = set().union(*by_roll.values())
        whole = (kind for kind in ("", "melee", "ranged") if keys == _keys_of(attacks, kind, "attack" in by_roll))
        kind, rolls = next(whole, None), " and ".join(by_roll)
        weapons = ", ".join(dict.fromkeys(attack.name.lower() for attack in attacks if attack.key in keys))
        found.append((line, f"{rolls} with {weapons}" if kind is None else f"{kind} {rolls}".strip()))
    return found


def _keys_of(attacks: Sequence[Attack], kind: str, harmless_too: bool) -> set[str]:
    return {attack.key for attack in attacks if kind in ("", attack.kind) and (harmless_too or attack.dice)}


def conditional_dice(sheet: Sheet) -> list[tuple[Dice, str, str]]:
    """Damage dice that count only at times, such as a sneak attack's, each with its words and its source."""
    found: dict[tuple[int, str, str], Dice] = {}
    for source in sheet.sources:
        for given in source.gives.dice:
            if words := _awaited(sheet, source, given):
                dice = parse_dice(given.dice).times(max(0, sheet.modifiers.value(given.times, source)))
                weapon = sheet.inventory.by_id.get(source.on)
                key = dice.sides, words, weapon.name if weapon else source.name
                before = found.get(key, Dice(0, 0))  # two classes' dice add up
                found[key] = Dice(before.count + dice.count, dice.sides, before.bonus + dice.bonus)
    return [(dice, words, source) for (_, words, source), dice in found.items() if dice.count or dice.bonus]


def _awaited(sheet: Sheet, source: Source, given: ExtraDice) -> str:
    """Such as "melee damage when flanking". Nothing if the dice count already, or could not for any attack."""
    kinds: dict[str, str] = {}
    for attack in sheet.attacks:
        subject = attack.wielding.subject
        if source.on in ("", subject.item) and not given.critical:
            verdict = sheet.modifiers.judge(source, given.when, subject, drawn=bool(source.on))
            if verdict is not None and verdict.awaits and not verdict.reason:
                kinds[attack.kind] = verdict.when
    if not kinds:
        return ""
    (kind, when), name = next(iter(kinds.items())), given.label.replace("{choice}", source.choice)
    words = (kind * (len(kinds) == 1 and not source.on), name * (name not in source.name.lower()), "damage", when)
    return " ".join(filter(None, words))


def in_brief(modifiers: list[tuple[Line, str]]) -> list[str]:
    return [f"{line.value:+} {changed} {line.when}" for line, changed in modifiers]


def speeds_text(sheet: Sheet) -> str:
    land = [total(sheet, "speed")] if sheet.stat("speed").total or not sheet.other_speeds else []
    return ", ".join([*land, *other_speeds(sheet)])


def other_speeds(sheet: Sheet) -> Iterator[str]:
    for key in sheet.other_speeds:
        manner = f" ({sheet.body.maneuverability})" if key == "speed.fly" and sheet.body.maneuverability else ""
        yield f"{key.partition('.')[2]} {total(sheet, key)}{manner}"


def nature_text(sheet: Sheet) -> str:
    """Such as "Neutral good · Small humanoid (halfling)"."""
    body = sheet.body
    kind = f"{sheet.whole_size.title()} {lowered(sheet.library.types[body.type].name, sheet.library)}"
    kind += f" ({', '.join(body.subtypes)})" if body.subtypes else ""
    return " · ".join(filter(None, (capitalized(sheet.shape.alignment), kind)))


def distinct_features(sheet: Sheet) -> list[Source]:
    """One that two classes give is listed once."""
    return list({feature_title(source): source for source in features(sheet)}.values())


def category(source: Source) -> str:
    return source.gives.category if isinstance(source.gives, Feature) else ""


def feature_names(sheet: Sheet, *categories: str) -> list[str]:
    return [feature_title(source) for source in distinct_features(sheet) if category(source) in categories]


def feature_title(source: Source) -> str:
    """An option says what it answers: "Favored enemy: Giant"."""
    if not isinstance(source.gives, Option):
        return source.name
    group = "domain" if isinstance(source.gives, Domain) else source.gives.group
    times = source.variables.get("times", 1)
    return (
        f"{capitalized(group)}: " * bool(group) + source.name.removesuffix(f" ({group})") + f" ×{times}" * (times > 1)
    )


def defenses_in_brief(sheet: Sheet) -> list[str]:
    """The long list that comes with a type goes by its name: "undead immunities"."""
    immune = {tag.removeprefix("has:") for tag in sheet.tags if tag.startswith("has:immune:")}
    found = defenses(sheet)[: -1 if immune else None]
    for source in sheet.sources_in_force:
        if len(given := immune.intersection(source.gives.tags)) > _MOST_IMMUNITIES:
            found.append(f"{source.name.lower().removesuffix(' traits').removesuffix(' immunities')} immunities")
            immune -= given
    rest = ", ".join(sorted(tag.removeprefix("immune:").replace("-", " ") for tag in immune))
    return found + [f"immune to {rest}"] * bool(rest)


def attack_name(attack: Attack) -> str:
    natural = attack.wielding.arm.natural
    return f"{attack.name} ×{natural.count}" if natural and natural.count > 1 else attack.name


def bonuses_text(attack: Attack) -> str:
    """Like natural weapons show their one bonus, as their name has the count."""
    natural = attack.wielding.arm.natural
    return f"{attack.bonuses[0]:+}" if natural and natural.count == len(attack.bonuses) else attack.bonuses_text


def attack_notes(attack: Attack) -> list[str]:
    return [*attack.notes, *(f"{extra} more on a critical" for extra in attack.critical_extra)]


def attack_text(attack: Attack) -> str:
    """Such as "Longsword +7/+2 (1d8+3, 19–20/×2)". The usual critical goes unsaid."""
    critical = attack.critical_text if attack.critical_text not in ("×2", "—") else ""
    damage = attack.damage_text if attack.dice or attack.extra else ""
    details = ", ".join(filter(None, (damage, critical, f"{attack.range} ft" * bool(attack.range), *attack.notes)))
    return f"{attack_name(attack)} {bonuses_text(attack)}" + (f" ({details})" if details else "")


def routines(sheet: Sheet, kind: str) -> list[str]:
    """Each full attack of one kind. Bare hands are listed only when they are all there is, or are trained."""
    leading = [attack for attack in sheet.attacks if attack.wielding.leads and attack.kind == kind]
    if not sheet.stat("unarmed_level").total:
        leading = [a for a in leading if a.wielding.arm.holding or a.wielding.arm.natural] or leading
    return [" and ".join(map(attack_text, full_attack(sheet.attacks, first))) for first in leading]
