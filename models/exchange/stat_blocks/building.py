"""From a block to a monster that is computed from its parts, and shows the block's totals."""

import re
from collections.abc import Collection, Iterator

from models.content.creatures import Monster, Race
from models.content.library import Library
from models.core.dice import parse_dice
from models.core.names import words
from models.creature.labels import stat_label
from models.creature.movement import SQUARE, is_slowed, reduced
from models.creature.printed import SOURCE
from models.creature.sheet import Sheet
from models.exchange.lookup import Lookup
from models.exchange.stat_blocks import figures as read
from models.exchange.stat_blocks.arming import arm, attack_for, fit_attacks
from models.exchange.stat_blocks.blocks import Block
from models.exchange.stat_blocks.cleaning import split
from models.exchange.stat_blocks.draft import Draft
from models.exchange.stat_blocks.dressing import dress, fit_armor_class
from models.exchange.stat_blocks.specials import add_specials
from models.exchange.stat_blocks.training import add_feats, add_skills, grant_lapsed
from models.stats.abilities import SAVES
from models.stats.modifier import BonusType, Modifier
from models.stats.size import Size

_LEVELS = re.compile(r"(?i),? ?\d+\w\w[- ]level \w+")
_UPRIGHT = ("humanoid", "monstrous-humanoid", "giant", "fey", "outsider", "undead", "construct", "elemental")


def build(block: Block, lookup: Lookup) -> Draft:
    figures = read.read_figures(block, lookup.library)
    draft = Draft(block, figures, lookup, _kin(block, figures, lookup.table.library))
    for step in (
        _set_body, dress, arm, add_feats, add_specials, _fit_scores, grant_lapsed, fit_armor_class, _fit_progress,
        _fit_speeds, fit_attacks, add_skills, _keep_totals,
    ):  # fmt: skip
        step(draft)
    return draft


def _kin(block: Block, figures: read.Figures, library: Library) -> Race | None:
    """The SRD's creature of its name; for one with class levels, its race will do."""
    races = words(block.head.replace("half-", "half")) if figures.levels else []
    races += figures.subtypes if figures.levels and not figures.hit_dice else ()
    for name in (block.name, _LEVELS.sub("", block.name), *races):
        found = (library.races.match(name), library.creatures.match(name))
        for kin in found if figures.levels else found[1:]:
            if kin and (kin not in library.added or "imported" not in kin.tags) and kin.type == figures.type:
                return kin
    return None


def _set_body(draft: Draft) -> None:
    block, figures, kin = draft.block, draft.figures, draft.kin
    reach, size = read.reach_of(block), figures.size
    tall = kin.tall if kin else figures.type in _UPRIGHT
    if reach is not None and size.rank > Size.MEDIUM.rank:
        tall = reach >= size.reach(True)
    if reach is not None:
        figures.totals["reach"] = reach
    spoken = (name.strip(".") for name in split(block.get("languages")))
    draft.set(
        tags=("imported",),
        summary=f"Imported from a {block.edition} stat block; check it before play." if block.edition else "",
        size=size,
        type=figures.type,
        subtypes=figures.subtypes,
        hit_dice=figures.hit_dice,
        die_fraction=figures.die_fraction,
        levels=figures.levels,
        choices=kin.choices if isinstance(kin, Monster) and kin.levels == figures.levels else {},
        abilities={ability: score for ability, score in figures.scores.items() if score is not None},
        lacks=tuple(ability for ability, score in figures.scores.items() if score is None),
        speed=figures.totals["speed"],
        speeds=figures.speeds,
        maneuverability="".join(re.findall(r"perfect|good|average|poor|clumsy", block.get("speed").lower())[:1]),
        tall=tall,
        quadruped=kin.quadruped if kin else not tall and figures.type in ("animal", "magical-beast", "dragon"),
        reach=None if reach == size.reach(tall) else reach,
        languages=tuple(spoken) or (kin.languages if kin else ()),
        challenge=read.challenge_of(block),
        alignment=read.alignment_of(block),
        environment=block.get("environment"),
        advancement=read.advancement_of(block),
        level_adjustment=read.number(r"^([-+]?\d\d?)\b(?!.*cohort)", block.get("level adjustment")),
    )


def _fit_scores(draft: Draft) -> None:
    """A printed score counts its gear. SRD, "Monsters as Races": the rest is 10 or 11 and a racial adjustment."""
    sheet, printed = draft.sheet, draft.monster.abilities
    own = {ability: max(0, 2 * score - (sheet.score(ability) or 0)) for ability, score in printed.items()}
    if draft.figures.levels:
        lent = draft.kin.adjustments if draft.kin else {}
        racial = {ability: min(lent.get(ability, 0), score) for ability, score in own.items()}
    else:
        racial = {ability: score // 2 * 2 - 10 for ability, score in own.items()}
    base = {ability: score - racial[ability] for ability, score in own.items()}
    draft.set(abilities=base, adjustments={ability: by for ability, by in racial.items() if by})


def _fit_progress(draft: Draft) -> None:
    """Its good saves are those that come nearest. Base attack is a modifier, as attacks and grapple follow from it."""
    totals, sheet, dice = draft.figures.totals, draft.sheet, draft.monster.hit_dice
    usual = draft.library.types[draft.monster.type].good_saves
    gap, good = 2 + dice // 2 - dice // 3, []
    for save in SAVES:
        short = totals.get(f"save.{save}", computed := sheet.stat(f"save.{save}").total) - computed
        if (2 * short > -gap) if save in usual else short >= gap:
            good.append(save)
    if dice and set(good) != set(usual):
        draft.set(good_saves=tuple(good))
    if short := totals.get("bab", computed := sheet.stat("bab").total) - computed:
        draft.add("modifiers", Modifier("bab", BonusType.PRINTED, short, source=SOURCE))
        _differs(draft, "bab", "base attack", totals["bab"], computed)


def _fit_speeds(draft: Draft) -> None:
    """Its own speed is before armor, load and class features."""
    sheet, found = draft.sheet, {}
    for mode in ("", *draft.figures.speeds):
        key = f"speed.{mode}".rstrip(".")
        feet = draft.figures.totals[key]
        if feet and is_slowed(sheet) and not sheet.has("has:steady"):
            said = read.number(
                rf"base {f'{mode} ' if mode else '(?:land )?'}speed (\d{{1,4}})", draft.block.get("speed")
            )
            round_first = sorted(range(feet, 2 * feet, SQUARE), key=lambda speed: (speed != said, speed % 10))
            feet = next((speed for speed in round_first if reduced(speed) == feet), feet)
        gains = sum(part.value for part in sheet.stat(key).parts if part.type is not BonusType.BASE and part.value > 0)
        found[mode] = max(0, feet - gains)
    draft.set(speed=found.pop(""), speeds=found)


def _differs(draft: Draft, key: str, name: str, printed: int, computed: int) -> None:
    field = {"save": "saves", "skill": "skills", "hp": "hit dice", "attack": "full attack", "damage": "full attack"}
    family = key.partition(".")[0]
    text = f"the block gives {printed} for {name}, and its parts give {computed}; the block's figure stands."
    draft.block.say("differs", text, family if family in draft.block.lines else field.get(family, ""))


def _keep_totals(draft: Draft) -> None:
    sheet, printed = draft.sheet, {}
    for key, total in draft.figures.totals.items():
        if sheet.stat(key).total != total or (sheet.stat(key).absent and key == "grapple"):
            printed[key] = total
            _differs(draft, key, stat_label(sheet, key), total, sheet.stat(key).total)
    seen = set()
    for strike in draft.strikes:
        if not (attack := attack_for(strike, sheet.attacks)):
            continue
        name = attack.key + ".beside" * attack.wielding.accompanies
        rolls = [("attack", bonus, attack.to_hit) for bonus in strike.bonuses[:1]]
        rolls += [("damage", strike.bonus, attack.damage_bonus)] if strike.dice else []
        for family, total, computed in rolls if name not in seen else ():
            # One beside a weapon would otherwise take the leftover of the same weapon alone.
            if total != computed.total or (attack.wielding.accompanies and _has_twin(sheet, attack.key)):
                printed[f"{family}.{name}"] = total
            if total != computed.total:
                _differs(draft, family, f"the {family} bonus of its {strike.name}", total, computed.total)
        seen.add(name)
    draft.set(printed=printed)


def _has_twin(sheet: Sheet, key: str) -> bool:
    return any(attack.key == key and not attack.wielding.accompanies for attack in sheet.attacks)


def misses(draft: Draft, sheet: Sheet, but: Collection[str] = ()) -> Iterator[str]:
    """What the block prints and the sheet does not show."""
    for key, total in draft.figures.totals.items():
        if key not in but and sheet.stat(key).total != total:
            yield f"{stat_label(sheet, key)} {total}"
    for strike in draft.strikes:
        damage = parse_dice(strike.dice).plus(strike.bonus) if strike.dice else None
        if not any(
            attack.kind == strike.kind
            and attack.wielding.arm.id == strike.arm
            and attack.bonuses[: len(strike.bonuses)] == strike.bonuses
            and damage in (None, attack.damage)
            and strike.threat in (20, attack.threat)  # blocks often leave a weapon's usual critical unsaid
            and strike.multiplier in (2, attack.multiplier)
            for attack in sheet.attacks
        ):
            yield strike.text
