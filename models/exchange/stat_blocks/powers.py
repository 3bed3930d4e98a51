"""Special abilities whose text plainly gives what a fight needs: poison, breath, rend and their like."""

import re
from typing import cast

from msgspec.structs import replace

from models.content.entry import DamageRoll, Feature, Pool, Result, SpecialAttack, SpellLike
from models.core.names import slug
from models.exchange.stat_blocks.cleaning import split
from models.exchange.stat_blocks.draft import Draft
from models.exchange.stat_blocks.figures import number
from models.stats.abilities import Ability, ability_modifier
from models.stats.modifier import BonusType, Modifier
from models.stats.targets import ENERGIES, key_part

_DICE = r"\d{1,2}d[1-9]\d?"
_ENERGY = "|".join(ENERGIES)
_TO_ABILITY = re.compile(
    rf"\b({_DICE}(?:\+\d)?|\d) (?:points? of )?(?:temporary )?"
    r"(str(?=ength|\b)|dex|con(?=stitution|\b)|int(?=elligence|\b)|wis|cha(?=risma|\b))"
)
_USES = re.compile(r"\b(at will|constant|always active|(\d\d?) ?/ ?(day|week|month|year))(?: each)? ?[-:]", re.I)


def with_rules(draft: Draft, feature: Feature, text: str) -> Feature:
    """`text` is all that the block says of it, in lower case. The feature is unchanged if that is too little."""
    name = feature.name.lower()
    readers = {
        "poison": _poison, "breath weapon": _breath, "rend": _rend, "constrict": _constrict, "improved grab": _grab,
        "grab": _grab, "trip": _trip, "regeneration": _regeneration, "spell-like abilities": _spell_like,
    }  # fmt: skip
    reader = next((read for key, read in readers.items() if re.match(rf"{key}(?: \d|$)", name)), _by_the_day)
    return reader(draft, feature, text)


def _by_the_day(draft: Draft, feature: Feature, text: str) -> Feature:
    uses = number(r"\b([1-9]\d?)/day$", feature.name)
    return replace(feature, pools=(Pool(feature.name.rpartition(" ")[0] or feature.name, uses),)) if uses else feature


def _with_dc(draft: Draft, feature: Feature, dc: int, attack: SpecialAttack) -> Feature:
    """SRD, "Special Abilities": such a DC goes by Con, or by Cha for a creature that has none."""
    ability: Ability = "cha" if draft.figures.scores["con"] is None else "con"
    key = f"special.{key_part(slug(feature.name))}_dc"
    base = dc - ability_modifier(draft.figures.scores[ability])
    modifier = Modifier(key, BonusType.BASE, f"{base} + {ability}_mod", source=f"{base} + {ability.title()}")
    return replace(feature, modifiers=(modifier,), special_attacks=(replace(attack, dc=key),))


def _weapons(draft: Draft, rider: str, text: str) -> tuple[str, ...]:
    """Those whose entry says "plus poison", or else those that its text names."""
    marked = [strike.arm for strike in draft.strikes if rider in strike.plus]
    named = [strike.arm for strike in draft.strikes if re.search(rf"\b{re.escape(strike.name)}", text)]
    return tuple(dict.fromkeys(marked or named))


def _harm(text: str) -> Result | None:
    damage = {cast(Ability, ability): dice for dice, ability in _TO_ABILITY.findall(text)}
    if damage and "drain" in text:
        return Result(ability_drain=damage)
    return Result(ability_damage=damage) if damage else Result(kills=True) if "death" in text else None


def _poison(draft: Draft, feature: Feature, text: str) -> Feature:
    dc, weapons = number(r"dc ?(\d\d?)", text), _weapons(draft, "poison", text)
    if re.search(r"initial and secondary|and the same|secondary damage the same", text):
        first = later = _harm(text.partition(". ")[0])
    else:
        stages = re.split(r"secondary|then |(?<=[a-z])/(?=\d)", text.partition(". ")[0], maxsplit=1)
        first, later = _harm(stages[0]), _harm(stages[-1]) if len(stages) > 1 else None
    if not (dc and weapons and first):
        return feature
    attack = SpecialAttack(trigger="hit", weapons=weapons, descriptors=("poison",), save="fort")
    return _with_dc(draft, feature, dc, replace(attack, failed=first, later=later))


def _breath(draft: Draft, feature: Feature, text: str) -> Feature:
    dc, energy = number(r"dc ?(\d\d?)", text), re.search(_ENERGY, text)
    dice = re.search(rf"\b{_DICE}\b(?!(?:\+\d)? (?:rounds?|minutes?|hours?))", text)
    if not (dc and energy and dice):
        return feature
    wait, daily = re.search(rf"every ({_DICE}|[1-9]\d?) rounds", text), number(r"\b([1-9])/day", text)
    if not wait and not daily:
        draft.block.say("assumed", "its breath is taken to come back in 1d4 rounds.", "attacks")
    pool = Pool(feature.name, daily) if daily else Pool(feature.name, 1, f"{wait[1] if wait else '1d4'} rounds")
    failed = Result(damage=(DamageRoll(dice=dice[0], type=energy[0]),))
    attack = SpecialAttack(area=True, descriptors=(energy[0],), save="ref", halves=True, failed=failed, pool=pool.name)
    return replace(_with_dc(draft, feature, dc, attack), pools=(pool,), tags=("supernatural",))


def _crushing(draft: Draft, text: str, kind: str) -> Result | None:
    """A bonus that is its Str's, or half again, goes on following Str."""
    if not (roll := re.search(rf"\b({_DICE})(?:\+(\d{{1,3}}))?", text)):
        return None
    strength, bonus = ability_modifier(draft.figures.scores["str"]), int(roll[2] or 0)
    formulas: dict[int, int | str] = {strength * 3 // 2: "str_mod * 3 // 2", strength: "str_mod"}
    return Result(damage=(DamageRoll(dice=roll[1], bonus=formulas.get(bonus, bonus), type=kind),))


def _rend(draft: Draft, feature: Feature, text: str) -> Feature:
    paired = tuple(strike.arm for strike in draft.strikes if strike.count > 1)[:1]
    if not (result := _crushing(draft, text, "slashing")) or not paired:
        return feature
    return replace(feature, special_attacks=(SpecialAttack(trigger="two hits", weapons=paired, always=result),))


def _constrict(draft: Draft, feature: Feature, text: str) -> Feature:
    result = _crushing(draft, text, "bludgeoning")
    return replace(feature, special_attacks=(SpecialAttack(trigger="grapple", always=result),)) if result else feature


def _on_a_hit(draft: Draft, feature: Feature, text: str, rider: str, tag: str) -> Feature:
    weapons = _weapons(draft, rider, text)
    if not weapons and draft.strikes:
        weapons = (draft.strikes[0].arm,)
        draft.block.say("assumed", f"{feature.name.lower()} is taken to follow a hit with its {draft.strikes[0].name}.")
    return replace(feature, tags=tuple(f"{tag}:{weapon}" for weapon in weapons))


def _grab(draft: Draft, feature: Feature, text: str) -> Feature:
    return _on_a_hit(draft, feature, text, "grab", "improved-grab")


def _trip(draft: Draft, feature: Feature, text: str) -> Feature:
    return _on_a_hit(draft, feature, text, "trip", "trips")


def _regeneration(draft: Draft, feature: Feature, text: str) -> Feature:
    first = text.partition(". ")[0]
    if re.search(r"good|evil|silver|epic|\bno\b|\bnot\b|except", first):  # these combine in ways that words vary on
        return feature
    return replace(feature, tags=tuple(f"lethal:{energy}" for energy in dict.fromkeys(re.findall(_ENERGY, first))))


def _spell_like(draft: Draft, feature: Feature, text: str) -> Feature:
    level = number(r"(?:\bcl|caster level) (\d\d?)", text)
    marks, spells, pools = list(_USES.finditer(text)), [], []
    for mark, end in zip(marks, [*(later.start() for later in marks[1:]), len(text)], strict=False):
        for entry in split("".join(split(text[mark.end() : end], r"\.(?: |$)")[:1])):
            name = entry.partition("(")[0].removeprefix("and ").strip()
            if not (spell := draft.library.spells.match(name)):
                draft.block.say("unknown", f'"{name}" is no spell that Muster has, and is kept as text.')
                continue
            if mark[2]:
                pools.append(Pool(spell.name, int(mark[2]), "day" if mark[3] == "day" else f"1 {mark[3]}"))
            dc = number(r"dc (\d\d?)", entry)
            base = dc - ability_modifier(draft.figures.scores["cha"]) if dc else 0
            own_level = number(r"\bcl (\d\d?)", entry) or level or "level"
            spells.append(SpellLike(spell.id, own_level, base, spell.name if mark[2] else ""))
    return replace(feature, spell_like=tuple(spells), pools=tuple(pools), tags=("spell-like",) * bool(spells))
