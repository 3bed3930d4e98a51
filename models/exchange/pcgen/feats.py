"""Feats, and the other abilities that PCGen lists with them."""

from typing import NamedTuple

from models.content.characters import Feat
from models.core.names import slug, words
from models.creature.creature import TakenFeat
from models.creature.labels import feats, features
from models.exchange.lookup import split_qualified
from models.exchange.pcgen.choices import offer, read_level_choices, take_as_choice
from models.exchange.pcgen.draft import Draft
from models.exchange.pcgen.item_names import find_weapon
from models.exchange.pcgen.skills import find_skill
from models.exchange.pcgen.syntax import Tags, split_choices, tidy

_INTERNAL = ("internal", "langbonus", "class", "race", "racial size")
_MOST_ABILITIES = 1000
_MOST_TIMES = 100
_GRANTED = "Granted in PCGen"


class Taken(NamedTuple):
    """One taking of an ability."""

    name: str
    choice: str
    pool: str
    category: str
    granted: bool
    line: int


def read_feats(draft: Draft) -> None:
    known: list[tuple[Taken, TakenFeat]] = []
    others: list[Taken] = []
    for taken in _all_taken(draft):
        if taken.category == "feat" and (feat := _known_feat(draft, taken)):
            known.append((taken, feat))
        else:
            keep = taken.category not in _INTERNAL and not taken.granted
            if not offer(draft, taken.pool, taken.name, taken.line, taken.choice, keep):
                others.append(taken)
    # Those from a class's own pool have the first claim to be its bonus feats.
    for pair in sorted(known, key=lambda pair: slug(pair[0].pool) == "feat" and not pair[0].granted):
        taken, feat = pair
        if "fighter" not in words(taken.pool) and take_as_choice(draft, feat.id, by_style=taken.granted):
            known.remove(pair)
    read_level_choices(draft)
    sheet = draft.sheet()
    given = {(source.gives.id, source.choice) for source in feats(sheet) if isinstance(source.gives, Feat)}
    traits = {slug(source.name) for source in features(sheet)}
    kept = [(taken, feat) for taken, feat in known if not (taken.granted and (feat.id, feat.choice) in given)]
    for taken in others:
        is_trait = slug(taken.name.rpartition("~")[2]) in traits or slug(taken.name) in ("turn-undead", "rebuke-undead")
        if is_trait or taken.category in _INTERNAL or "subrace" in words(taken.pool):
            draft.bookkeeping.append(taken.name)
        else:
            kept.append((taken, _unknown_feat(draft, taken)))
    draft.set(feats=tuple(feat for _, feat in sorted(kept, key=lambda pair: pair[0].line)))


def _all_taken(draft: Draft) -> list[Taken]:
    document = draft.document
    old = document.lines("FEAT")
    found = [taken for line in old for taken in _takings(line, line.head, "feat", "feat", False)]
    found += [taken for line in document.lines("VFEAT") for taken in _takings(line, line.head, "feat", "feat", True)]
    for line in document.lines("ABILITY"):
        nature, name = slug(line.text("TYPE")), line.name("KEY")
        if nature == "automatic":
            draft.bookkeeping.append(name)
        elif not (old and nature == "normal" and slug(line.head) == "feat"):  # some versions write these twice
            category = " ".join(words(line.text("CATEGORY") or line.head))
            found += _takings(line, name, line.head, category, nature == "virtual")
    if len(found) > _MOST_ABILITIES:
        raise Tags(found[-1].line).error(f"a character can have {_MOST_ABILITIES:,} feats and abilities at most")
    return found


def _takings(line: Tags, name: str, pool: str, category: str, granted: bool) -> list[Taken]:
    choices = split_choices(",".join(line.all("APPLIEDTO")))
    if len(choices) > _MOST_TIMES:
        raise line.error(f"{name} can be taken {_MOST_TIMES} times at most")
    return [Taken(name, choice, pool, category, granted, line.line) for choice in choices]


def _known_feat(draft: Draft, taken: Taken) -> TakenFeat | None:
    shelf, choice = draft.library.feats, taken.choice
    feat = shelf.match(taken.name)
    if not feat:
        name, choice = split_qualified(taken.name.replace("~", ":"))
        feat = shelf.match(name)
        if not feat or not feat.chooses:
            return None
    reason = _reason(taken) if feat in draft.library.added else _GRANTED * taken.granted
    if not feat.chooses and slug(choice) and slug(choice) not in ("nochoice", feat.id):
        draft.asides.append(f"{feat.name}: {choice}")
    return TakenFeat(feat.id, _choice(draft, feat, choice, taken.line) if feat.chooses and choice else "", reason)


def _choice(draft: Draft, feat: Feat, choice: str, line: int) -> str:
    if feat.chooses == "skill":
        return find_skill(draft, choice, line).id
    if feat.chooses == "text":
        return slug(choice) if slug(choice) in feat.options else " ".join(words(choice))
    return find_weapon(choice, draft.library) or slug(choice).removeprefix("spells-")  # "Spells (Ray)"


def _reason(taken: Taken) -> str:
    """One from a pool that Muster lacks fills none of its slots."""
    is_ordinary = taken.category == "feat" and slug(taken.pool) in ("feat", "fighter-feat", "wizard-feat")
    return _GRANTED if taken.granted else "" if is_ordinary else f"From PCGen: {taken.pool}"


def _unknown_feat(draft: Draft, taken: Taken) -> TakenFeat:
    """What is no feat is kept as a granted one, which shows on the sheet and fills no slot."""
    name = tidy(f"{taken.name} ({taken.choice})" if taken.choice else taken.name)
    reason = _reason(taken)
    lists = () if reason else tuple(words(taken.pool)[:-1])
    return TakenFeat(draft.placeholder(Feat, name, taken.line, lists=lists).id, reason=reason)
