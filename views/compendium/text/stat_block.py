"""A creature of the compendium as its computed stat block. Each number is a link to its breakdown."""

from collections.abc import Iterator
from itertools import count, zip_longest
from urllib.parse import quote

from msgspec.structs import replace

from models.content.creatures import Monster
from models.core.words import capitalized
from models.creature.attacks import Attack
from models.creature.labels import defenses, feats, features, stat_label, stat_text, summary
from models.creature.routine import full_attack
from models.creature.rules import Rulebook
from models.creature.sheet import Sheet
from models.creature.skills import skill_key
from models.creature.sources import UNARMED
from models.creature.stock import stock_creature
from models.stats.abilities import ABILITIES
from models.stats.breakdown import Breakdown
from models.stats.modifier import BonusType
from views.compendium.text.entries import heading
from views.compendium.text.facts import as_character
from views.compendium.text.markup import (
    Fact,
    Html,
    anchor,
    fact_table,
    grid,
    joined,
    link,
    link_on,
    paragraph,
    run,
    section,
    tag,
)


class StatBlock:
    def __init__(self, monster: Monster, rulebook: Rulebook) -> None:
        ids = map(str, count())
        creature, items = stock_creature(monster, lambda: next(ids))
        self.monster, self.rulebook = monster, rulebook
        self._sheet = Sheet(creature, items, (), rulebook)
        self.numbers: dict[str, tuple[str, str, Breakdown]] = {}  # by a link's address: its label, text and breakdown
        scores = [self._stat(f"ability.{ability}") for ability in ABILITIES]
        self.html = run(
            heading(replace(monster, subtypes=self._sheet.body.subtypes), rulebook.library),
            fact_table(self._in_a_fight()),
            grid([ability.title() for ability in ABILITIES], [scores]),
            fact_table(self._particulars()),
            section("Traits", run(*self._traits())),
        )

    def _number(self, label: str, text: str, breakdown: Breakdown) -> Html:
        address = f"number:{quote(label, safe='')}"
        while address in self.numbers:  # one weapon can be in two routines
            address += "2"
        self.numbers[address] = (label, text, breakdown)
        return anchor(address, text, bold=True)

    def _stat(self, key: str, lead: str = "") -> Html:
        breakdown = self._sheet.stat(key)
        text = stat_text(key, breakdown)
        number = text if breakdown.absent else self._number(stat_label(self._sheet, key), text, breakdown)
        return joined((lead, number), "\N{NO-BREAK SPACE}")

    def _in_a_fight(self) -> Iterator[Fact]:
        sheet, body = self._sheet, self._sheet.body
        yield "Challenge rating", self.monster.challenge
        dice = ", ".join(part.source for part in sheet.stat("hp").parts if part.type is BonusType.BASE)
        yield "Hit points", run(self._stat("hp"), f" ({dice})" if dice else "")
        yield "Initiative", self._stat("initiative")
        modes = [self._stat("speed")] if sheet.stat("speed").total or not sheet.other_speeds else []
        for key in sheet.other_speeds:
            flight = f" ({body.maneuverability})" if key == "speed.fly" and body.maneuverability else ""
            modes.append(run(self._stat(key, key.removeprefix("speed.")), flight))
        yield "Speed", joined(modes)
        armor = (self._stat("ac"), self._stat("ac.touch", "touch"), self._stat("ac.flat_footed", "flat-footed"))
        yield "Armor class", joined(armor)
        yield "Saves", joined(self._stat(key, name) for key, name in sheet.saves.items())
        yield "Defenses", joined(self._defenses())
        yield "Base attack", joined((self._stat("bab"), self._stat("grapple", "grapple")))
        for kind in ("melee", "ranged"):
            firsts = [attack for attack in sheet.attacks if attack.wielding.leads and attack.kind == kind]
            if not sheet.stat("unarmed_level").total:  # anyone can punch; it is listed for one with nothing better
                firsts = [attack for attack in firsts if attack.wielding.arm.key != UNARMED] or firsts
            routines = (joined(map(self._attack, full_attack(sheet.attacks, first)), " and ") for first in firsts)
            yield kind.title(), joined(routines, "\nor ")
        yield "Space", joined((f"{sheet.whole_size.space} ft", self._stat("reach", "reach")))

    def _defenses(self) -> Iterator[str]:
        sheet = self._sheet
        keys = [key for key in sheet.defenses if sheet.stat(key).total]
        for key, text in zip_longest(keys, defenses(sheet)):  # the immunities, which are no number, come last
            lead, number, rest = text.partition(stat_text(key, sheet.stat(key))) if key else (text, "", "")
            yield run(lead, self._stat(key) if number else "", rest)

    def _attack(self, attack: Attack) -> Html:
        natural = attack.wielding.arm.natural
        name = attack.name + (f" ×{natural.count}" if natural and natural.count > 1 else "")
        bonuses = f"{attack.bonuses[0]:+}" if natural and len(set(attack.bonuses)) == 1 else attack.bonuses_text
        to_hit = self._number(f"{attack.name}, to hit", bonuses, attack.to_hit)
        damage = self._number(f"{attack.name}, damage", attack.damage_text, attack.damage_bonus) if attack.dice else ""
        critical = attack.critical_text if attack.critical_text not in ("×2", "—") else ""
        details = joined((damage or joined(map(str, attack.extra)), critical, *attack.notes))
        return run(name, " ", to_hit, run(" (", details, ")") if details else "")

    def _particulars(self) -> Iterator[Fact]:
        sheet, monster, library = self._sheet, self.monster, self._sheet.library
        yield "Levels", joined(run(link_on(library.classes, name), f" {n}") for name, n in sheet.class_levels.items())
        yield "Skills", joined(self._skills())
        yield "Feats", joined(link_on(library.feats, getattr(s.gives, "id", ""), s.name) for s in feats(sheet))
        yield "Specials", joined(self._stat(key, stat_label(sheet, key)) for key in sheet.specials)
        yield "Uses", joined(self._stat(pool.key, pool.name) for pool in sheet.pools)
        owned = ((item, sheet.rulebook.outfitter.gear(item.design, sheet.body.size)) for item in sheet.items)
        yield "Gear", joined(link(gear.kind, gear.name + f" ×{i.count}" * (i.count > 1)) for i, gear in owned)
        yield "Alignment", capitalized(sheet.shape.alignment)
        yield "Environment", monster.environment
        growth = (f"to {most} HD ({size.title()})" for size, most in monster.advancement.items())
        yield "Advancement", capitalized(", ".join(growth))
        yield from as_character(monster, library)

    def _skills(self) -> Iterator[Html]:
        """As in print: those with ranks, a racial bonus or a printed total."""
        sheet = self._sheet
        for skill in sheet.library.skills:
            key = skill_key(skill)
            named = key in self.monster.printed or key in sheet.modifiers.by_target
            if named or skill.id in self.monster.ranks or skill.id in sheet.rulebook.rules.skill_list.merged:
                parts = sheet.stat(key).parts
                if any(part.type in (BonusType.RANKS, BonusType.RACIAL, BonusType.PRINTED) for part in parts):
                    yield self._stat(key, skill.name)

    def _traits(self) -> Iterator[Html]:
        for source in features(self._sheet):
            yield paragraph(joined((tag("b", source.name), summary(source)), ". "))
