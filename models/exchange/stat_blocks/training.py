"""A block's feats, and the ranks behind its skills."""

import re
from collections.abc import Iterator
from contextlib import suppress

from models.content.characters import Feat, Skill
from models.content.entry import Feature, Pick
from models.core.errors import MusterError
from models.core.names import slug
from models.creature.skills import skill_key
from models.creature.sources import feat_name
from models.exchange.lookup import split_qualified
from models.exchange.stat_blocks.blocks import Block
from models.exchange.stat_blocks.cleaning import split
from models.exchange.stat_blocks.draft import Draft
from models.exchange.stat_blocks.strikes import singular
from models.stats.modifier import BonusType, Modifier

_SKILL = re.compile(r"(.{2,100}?) ?([-+]\d{1,3}|(?<=[a-z] )\d\d?)(?: ?\((.*)\))?")
_CONDITIONAL = re.compile(r"([-+]\d{1,3}) ([a-z][a-z' -]{1,60})")
_OTHER_EDITIONS = {
    "perception": ("listen", "spot"), "stealth": ("hide", "move silently"), "acrobatics": ("balance", "tumble"),
    "linguistics": ("decipher script",), "wilderness lore": ("survival",), "pick pocket": ("sleight of hand",),
    "alchemy": ("craft (alchemy)",), "knowledge (planes)": ("knowledge (the planes)",),
    "knowledge (engineering)": ("knowledge (architecture and engineering)",),
}  # fmt: skip
_OLD_FEATS = {"expertise": "combat expertise", "sunder": "improved sunder"}


def _lists(block: Block) -> tuple[list[str], list[str]]:
    """Its skills and its feats. Where one line has both, a skill is what has a bonus."""
    both = split(block.get("skills and feats").rstrip("."))
    skills = [
        *split(block.get("skills").rstrip("."), r"[,;]|(?<=\d) (?=[a-z][a-z ]{2,30} [-+]\d)"),
        *filter(_SKILL.fullmatch, both),
    ]
    skills += [part for part in split(block.get("senses")) if re.match(r"(?i)listen|spot|percep", part)]
    return skills, [*split(block.get("feats").rstrip(".")), *(part for part in both if not _SKILL.fullmatch(part))]


def add_feats(draft: Draft) -> None:
    for text in _lists(draft.block)[1]:
        text, is_bonus = re.subn(r"(?<=[a-z)]) ?\(?B\)?(?= ?\(|$)| \(?[bB]\)?$", "", text.removeprefix("and ")[:150])
        if text[-1:] in "bB" and not draft.library.feats.match(text) and draft.library.feats.match(text[:-1]):
            text, is_bonus = text[:-1], True
        times = re.search(r" ?(?:\(x?([1-9]\d?)\)|x([1-9]\d?))$", text)
        picks = list(_picks(draft, text[: times.start()] if times else text))
        draft.add("grants" if is_bonus else "feats", *picks * (int(times[1] or times[2]) if times else 1))


def _picks(draft: Draft, text: str) -> Iterator[Pick]:
    text = _OLD_FEATS.get(text.lower(), text)
    name, choices = split_qualified(text)
    library = draft.library
    feat = library.feats.match(text)
    if feat and feat not in library.added:
        yield Pick(feat.id)
    elif not feat and (feat := library.feats.match(name)):
        for choice in split(choices.lower(), r",|\band\b") if feat.chooses else [""]:
            yield Pick(feat.id, _choice(draft, feat, choice))
    elif slug(text):
        feat = draft.lookup.entry(Feat, text, custom=True)
        if feat == Feat(name=feat.name, id=feat.id):
            draft.block.say("unknown", f'"{text}" is no feat that Muster has, and is kept as a name.', "feats")
        yield Pick(feat.id)


def _choice(draft: Draft, feat: Feat, choice: str) -> str:
    if feat.chooses == "skill":
        skill = draft.library.skills.match(choice) or next(iter(_skills(draft, choice, set())), None)
        return skill.id if skill else ""
    if feat.chooses == "weapon":
        own = (strike.arm for strike in draft.strikes if singular(strike.name) == singular(choice))
        kind = draft.library.items.match(choice)
        return (kind.weapon.family or kind.id) if kind and kind.weapon else next(own, slug(singular(choice)))
    listed = (option for option in feat.options if slug(option) == slug(choice))
    return next(listed, choice.replace(",", "")).replace("|", "")


def grant_lapsed(draft: Draft) -> None:
    """A feat that is printed works, though the creature may lack its prerequisites."""
    lapsed, library = draft.sheet.lapsed_feats, draft.library
    unmet = [pick for pick in draft.monster.feats if feat_name(library.feats[pick.id], pick.choice, library) in lapsed]
    draft.set(feats=tuple(pick for pick in draft.monster.feats if pick not in unmet))
    draft.add("grants", *unmet)


def _skills(draft: Draft, name: str, taken: set[str]) -> list[Skill]:
    shelf = draft.library.skills
    if (skill := shelf.match(name)) and not skill.specialties:
        return [skill]
    if others := _OTHER_EDITIONS.get(name):
        if "(" not in name:
            draft.block.say("assumed", f"{name.title()} is taken as {' and '.join(map(str.title, others))}.", "skills")
        return [shelf.find(other) for other in others]
    family_name, specialty = split_qualified(name)
    family = shelf.match(family_name.removeprefix("selected ").partition(" or ")[0])
    if not family or not family.specialties:
        return []
    if not specialty or re.search(r"\b(?:any|one|two|all|varies)\b", specialty):
        first = [skill for skill in shelf if skill.family == family.id and skill_key(skill) not in taken][:1]
        draft.block.say("assumed", f'"{name}" is taken as {first[0].name if first else "nothing"}.', "skills")
        draft.guessed += map(skill_key, first)
        return first
    found = []
    for each in split(specialty, r",(?: and| or)?"):
        with suppress(MusterError):
            found.append(draft.lookup.skill(f"{family.name} ({each})", custom=True))
    return found


def add_skills(draft: Draft) -> None:
    """Ranks are what is left of each total, within what its Hit Dice allow."""
    totals, wanted, asides, unknown = draft.figures.totals, {}, {}, []
    for text in _lists(draft.block)[0]:
        found = _SKILL.fullmatch(text.lower().removeprefix("and "))
        skills = [skill for skill in _skills(draft, found[1], set(totals)) if skill.ability] if found else []
        unknown += [text] * (not skills)
        if not found:
            continue
        for skill in skills:
            wanted[skill.id] = skill_key(skill)
            totals.setdefault(skill_key(skill), int(found[2]))
            asides[skill_key(skill)] = found[3] or ""
    if unknown:
        draft.add("features", Feature(name="Other skills", summary=", ".join(unknown)))
        draft.block.say("unknown", f"kept as text, as Muster has no such skill: {'; '.join(unknown)}.", "skills")
    most = 0 if "int" in draft.monster.lacks else draft.sheet.level + 3
    for _ in range(3):  # synergies change with the ranks
        sheet, ranks = draft.sheet, draft.monster.ranks
        left = {name: ranks.get(name, 0) + totals[key] - sheet.stat(key).total for name, key in wanted.items()}
        draft.set(ranks={name: min(number, most) for name, number in left.items() if min(number, most) > 0})
    draft.set(class_skills=tuple(draft.monster.ranks) if draft.monster.hit_dice else ())
    saves = re.findall(r"\b(fort|ref|will)\w* [-+]\d+ \(([^()]*)\)", draft.block.get("saves").lower())
    _add_conditions(draft, asides | {f"save.{save}": aside for save, aside in saves})


def _add_conditions(draft: Draft, asides: dict[str, str]) -> None:
    """Such as "(+22 against poison)", unless a feature or a synergy gives as much already."""
    sheet, totals = draft.sheet, draft.figures.totals
    for key, aside in asides.items():
        for total, words in _CONDITIONAL.findall(aside) if key in totals else ():
            more, foe = int(total) - totals[key], re.sub(r"^(?:against|vs) ", "", words)
            if more and all(line.value != more for line in sheet.stat(key).conditional):
                when = f"vs:{foe}" if foe != words else f"for:{words}"
                draft.add("modifiers", Modifier(key, BonusType.UNTYPED, more, when=when.strip()))
