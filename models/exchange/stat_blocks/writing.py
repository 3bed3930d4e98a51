"""A sheet as a stat block in the order of the SRD's table, for a forum or a wiki."""

import re
from collections.abc import Iterator
from itertools import groupby

from models.content.casing import lowered
from models.content.creatures import Monster
from models.core.words import capitalized, uncapitalized
from models.creature.attacks import Attack
from models.creature.challenge import challenge
from models.creature.labels import feats, features, stat_label, stat_text, summary
from models.creature.progression import hit_dice
from models.creature.routine import full_attack
from models.creature.sheet import Sheet
from models.creature.skills import skill_key, worth_listing
from models.creature.sources import Source
from models.creature.spell_like import innate_spells
from models.creature.spell_list import spell_lists
from models.stats.abilities import ABILITIES, SAVES
from models.stats.breakdown import Line
from models.stats.modifier import BonusType

NONE = "—"
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@!{}^=]|:(?=//|\w+:)|(?<=www)\.")
_AC_WORDS = {BonusType.ABILITY: "Dex", BonusType.UNTYPED: "other", BonusType.PRINTED: "other"}


def stat_block_text(sheet: Sheet, markdown: bool) -> str:
    def shown(text: str) -> str:
        line = " ".join(text.split())
        return _MARKUP.sub(r"\\\g<0>", line) if markdown else line

    name, nature = shown(sheet.creature.name), shown(_nature(sheet))
    row = "**{}:** {}" if markdown else "{}: {}"
    rows = [row.format(label, shown(text)) for label, text in _rows(sheet) if text]
    notes = [row.format(shown(title), shown(text)) for title, text in _notes(sheet) if text]
    if markdown:  # two spaces end a line
        return "\n\n".join((f"### {name}", "  \n".join((nature, *rows)), *notes)) + "\n"
    return "\n\n".join(filter(None, ("\n".join((name, nature, *rows)), "\n".join(notes)))) + "\n"


def _nature(sheet: Sheet) -> str:
    body = sheet.body
    subtypes = f" ({', '.join(body.subtypes).title()})" if body.subtypes else ""
    return f"{sheet.whole_size.title()} {sheet.library.types[body.type].name.title()}{subtypes}"


def _total(sheet: Sheet, key: str) -> str:
    return stat_text(key, sheet.stat(key))


def _rows(sheet: Sheet) -> Iterator[tuple[str, str]]:
    body, library = sheet.body, sheet.library
    leading = [attack for attack in sheet.attacks if attack.wielding.leads]
    routines = (" and ".join(_attack(sheet, a, True) for a in full_attack(sheet.attacks, first)) for first in leading)
    yield "Classes", "/".join(f"{library.classes[name].name} {level}" for name, level in sheet.class_levels.items())
    yield "Hit Dice", _hit_dice(sheet)
    yield "Initiative", _total(sheet, "initiative")
    yield "Speed", capitalized(", ".join(_speeds(sheet)))
    yield "Armor Class", _armor_class(sheet)
    yield "Base Attack/Grapple", f"{_total(sheet, 'bab')}/{_total(sheet, 'grapple')}"
    singles = dict.fromkeys(_attack(sheet, attack, False) for attack in leading if not attack.wielding.paired)
    yield "Attack", capitalized(" or ".join(singles)) or NONE
    yield "Full Attack", capitalized("; or ".join(routines)) or NONE
    yield "Space/Reach", f"{sheet.whole_size.space} ft./{_total(sheet, 'reach')}."
    named = _features(sheet)
    yield "Special Attacks", _listed([name for name, source in named.items() if _category(source) == "attack"])
    qualities = [name for name, source in named.items() if _category(source) != "attack"]
    yield "Special Qualities", _listed([*_defenses(sheet), *qualities])
    yield "Saves", ", ".join(f"{save.title()} {_total(sheet, f'save.{save}')}" for save in SAVES)
    yield "Abilities", ", ".join(f"{name.title()} {_total(sheet, f'ability.{name}')}" for name in ABILITIES)
    yield "Skills", ", ".join(_skills(sheet)) or NONE
    yield "Feats", ", ".join(_feat(source) for source in feats(sheet)) or NONE
    carried = (holding for holding in sheet.inventory.top if holding.carried)
    yield "Possessions", ", ".join(holding.label for holding in carried)
    yield "Languages", ", ".join(body.languages)
    yield "Environment", body.environment if isinstance(body, Monster) else ""
    yield "Challenge Rating", str(challenge(sheet))
    yield "Alignment", capitalized(sheet.shape.alignment)


def _hit_dice(sheet: Sheet) -> str:
    dice, fraction = [each.hit_die for each in hit_dice(sheet)], sheet.body.die_fraction
    groups = [f"{len(list(run))}d{die}" for die, run in groupby(dice)]
    rolled = f"1/{fraction} d{dice[0]}" if fraction > 1 and len(dice) == 1 else "+".join(groups)
    more = sum(part.value for part in sheet.stat("hp").parts if part.type not in (BonusType.BASE, BonusType.PRINTED))
    return f"{rolled or '0d8'}{f'{more:+}' if more else ''} ({_total(sheet, 'hp')} hp)"


def _speeds(sheet: Sheet) -> Iterator[str]:
    if sheet.stat("speed").total or not sheet.other_speeds:
        yield f"{sheet.stat('speed').total} ft."
    for key in sheet.other_speeds:
        manner = f" ({sheet.body.maneuverability})" if key == "speed.fly" and sheet.body.maneuverability else ""
        yield f"{key.partition('.')[2]} {sheet.stat(key).total} ft.{manner}"


def _armor_class(sheet: Sheet) -> str:
    parts: dict[str, int] = {}
    for part in sheet.stat("ac").parts:
        if part.type is not BonusType.BASE:
            parts[_ac_word(part)] = parts.get(_ac_word(part), 0) + part.value
    listed = ", ".join(f"{value:+} {word}" for word, value in parts.items() if value)
    others = f"touch {_total(sheet, 'ac.touch')}, flat-footed {_total(sheet, 'ac.flat_footed')}"
    return f"{_total(sheet, 'ac')}{f' ({listed})' if listed else ''}, {others}"


def _ac_word(part: Line) -> str:
    return _AC_WORDS.get(part.type) or part.type.split()[0]


def _attack(sheet: Sheet, attack: Attack, full: bool) -> str:
    natural, name = attack.wielding.arm.natural, uncapitalized(attack.name)
    bonuses = attack.bonuses_text if full else f"{attack.bonuses[0]:+}"
    if full and natural and natural.count == len(attack.bonuses) > 1:
        plural = name.removesuffix("hoof") + "hooves" if name.endswith("hoof") else name + "s" * (name[-1] != "s")
        name, bonuses = f"{natural.count} {plural}", f"{attack.bonuses[0]:+}"
    critical = f"/{attack.threat}–20" * (attack.threat < 20) + f"/×{attack.multiplier}" * (attack.multiplier != 2)
    harm = [f"{attack.damage}{critical}"] if attack.damage else []
    harm += [
        f"{extra.dice.count} {extra.label}" if extra.dice.sides == 1 else str(extra).strip() for extra in attack.extra
    ]
    details = " plus ".join(harm)
    if natural and natural.plus and natural.plus not in details:
        aside = natural.plus.startswith("(")
        details += f" {natural.plus[1:-1]}" if aside else " plus " * bool(details) + natural.plus
    if natural and natural.range:
        details += ", " * bool(details) + f"range {attack.range} ft."
    roll = "" if natural and sheet.has("has:swarm") else f" {bonuses} {attack.kind}" + " touch" * attack.touch
    return f"{name}{roll}" + (f" ({details.strip()})" if details else "")


def _features(sheet: Sheet) -> dict[str, Source]:
    return {source.name: source for source in features(sheet)}


def _category(source: Source) -> str:
    return str(getattr(source.gives, "category", ""))


def _listed(names: list[str]) -> str:
    return capitalized(", ".join(dict.fromkeys(map(_in_a_list, names)))) or NONE


def _in_a_list(name: str) -> str:
    return name if re.search(r" [A-Z]", name) else uncapitalized(name)


def _defenses(sheet: Sheet) -> Iterator[str]:
    for key in sheet.defenses:
        family, _, rest = key.replace("_", " ").partition(".")
        total = sheet.stat(key).total
        said = {
            "dr": f"damage reduction {total}/{NONE if rest == 'none' else rest}",
            "resist": f"resistance to {rest} {total}",
            "miss chance": f"miss chance {total}%",
        }
        if total:
            yield said.get(family, f"{family} {total}")
    # Those that come with a set of traits go by its name.
    own = (source for source in sheet.sources_in_force if not source.name.endswith(" traits"))
    immune = sorted({t.removeprefix("immune:") for s in own for t in s.gives.tags if t.startswith("immune:")})
    if immune := [name for name in immune if sheet.has(f"has:immune:{name}")]:
        yield f"immunity to {' and '.join(immune)}"


def _skills(sheet: Sheet) -> Iterator[str]:
    """Those with ranks, or with a bonus that is its kind's own."""
    for skill in sorted(worth_listing(sheet), key=lambda skill: skill.name):
        key = skill_key(skill)
        kinds = sheet.stat(key).by_type()
        if skill.ability and (BonusType.RANKS in kinds or BonusType.RACIAL in kinds or BonusType.PRINTED in kinds):
            yield f"{stat_label(sheet, key)} {_total(sheet, key)}"


def _feat(source: Source) -> str:
    times = source.variables.get("times", 1)
    return source.name + f" ({times})" * (times > 1)


def _notes(sheet: Sheet) -> Iterator[tuple[str, str]]:
    by_uses: dict[str, list[str]] = {}
    innate = innate_spells(sheet)
    for each in innate:
        uses = f"{each.pool.size}/{each.pool.refill.removeprefix('1 ')}" if each.pool else "At will"
        spell = lowered(each.spell.name, sheet.library)
        by_uses.setdefault(uses, []).append(spell + f" (DC {each.dc.total})" * (not each.dc.absent))
    if innate:
        lists = "; ".join(f"{uses}—{', '.join(names)}" for uses, names in by_uses.items())
        yield "Spell-Like Abilities", f"{lists}. Caster level {max(each.caster_level.total for each in innate)}."
    for name, source in _features(sheet).items():
        if not (innate and name.lower() == "spell-like abilities"):
            yield name, summary(source)
    for found in spell_lists(sheet):
        levels = (
            f"{level.name.lower()} ({level.cost or f'{level.slots_text} a day'}, DC {level.dc.total})"
            + "—" * bool(level.spells)
            + ", ".join(lowered(s.name, sheet.library) + f" ({s.count})" * (s.count > 1) for s in level.spells)
            for level in reversed(found.levels)
            if level.slots
        )
        yield f"{found.name} Spells", "; ".join((f"Caster level {found.caster_level.total}", *levels)) + "."
    effects = ", ".join(sheet.library.lasting(effect.entry).name for effect in sheet.effects_in_force)
    yield "Effects counted above", effects
