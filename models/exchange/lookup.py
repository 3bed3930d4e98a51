"""Finding the entries that a file names, and keeping those marked as custom as names alone."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from models.actions.creatures import check_feat_choice
from models.advancement.choices import ChoiceRule
from models.campaign.records import Homebrew
from models.campaign.table import Table
from models.content.characters import Feat, Option, Skill
from models.content.entry import Entry
from models.content.kinds import E
from models.content.library import Library
from models.core.errors import MusterError
from models.core.names import choose, slug, spellings, unknown_name
from models.creature.creature import TakenFeat
from models.exchange.fields import Fields, text
from models.houserules.registry import RULES

_QUALIFIED = re.compile(r"(.+?)\s*(?:[(\[]\s*(.+?)\s*[)\]]|[:,]\s*(.+)|\s[-–—]\s+(.+))")
# What a weapon feat can choose besides an item.
_NOT_ITEMS = (
    "ray", "grapple", "touch", "ranged touch", "bite", "claw", "gore", "slam", "sting", "talon", "tentacle", "hoof",
    "tail", "tail slap", "wing", "rock", "rake", "pincer", "butt", "horn", "spike",
)  # fmt: skip


def named(value: object) -> tuple[str, bool]:
    """A name, written plainly or as `{ name = "...", custom = true }`."""
    if not isinstance(value, dict):
        return text(value), False
    fields = Fields(value, ("name", "custom"))
    return fields.text("name"), fields.flag("custom")


def split_qualified(name: str) -> tuple[str, str]:
    """The two parts of "Weapon Focus (rapier)" or "Craft: alchemy"."""
    match = _QUALIFIED.fullmatch(name[:500])
    return (match[1], match[2] or match[3] or match[4]) if match else (name, "")


class Lookup:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.library: Library = table.library
        self.homebrew: list[Homebrew] = []

    def entry(self, entry_type: type[E], name: str, custom: bool = False) -> E:
        shelf = self.library.shelf(entry_type)
        return shelf.match(name) or (self.invent(entry_type, name) if custom else shelf.find(name))

    def invent(self, entry_type: type[E], name: str, **fields: Any) -> E:
        if not name:
            raise MusterError("a custom entry needs a name")
        entry = entry_type(name=name, id=self.library.unused_id(name), **fields)
        self.homebrew.append(Homebrew.of(entry))
        self.library = self.library.extended([entry])
        return entry

    def skill(self, name: str, custom: bool = False) -> Skill:
        if found := self.library.skills.match(name):
            return found
        family_name, specialty = split_qualified(name)
        family = self.library.skills.match(family_name)
        if not family or not family.specialties:
            return self.entry(Skill, name, custom)
        kin = [skill for skill in self.library.skills if skill.family == family.id]
        if abbreviated := [skill for skill in kin if skill.id.startswith(f"{family.id}-{slug(specialty)}")]:
            return abbreviated[0]
        misspelling = unknown_name("skill", specialty, (split_qualified(skill.name)[1] for skill in kin))
        if family.trained_only and family.ability == "int" and not custom and "did you mean" in str(misspelling):
            raise unknown_name("skill", name, (skill.name for skill in kin))
        traits = {"ability": family.ability, "trained_only": family.trained_only, "family": family.id}
        return self.invent(Skill, f"{family.name} ({specialty})", **traits)

    def feat(self, name: str, custom: bool = False, reason: str = "") -> TakenFeat:
        if found := self.library.feats.match(name):
            return TakenFeat(found.id, reason=reason)
        feat_name, choice = split_qualified(name)
        if custom and not self.library.feats.match(feat_name):
            return TakenFeat(self.invent(Feat, name).id, reason=reason)
        feat = self.library.feats.find(feat_name)
        return TakenFeat(feat.id, self._feat_choice(feat, choice, custom), reason)

    def _feat_choice(self, feat: Feat, choice: str, custom: bool) -> str:
        if not feat.chooses:
            kin = [other.name for other in self.library.feats if other.name.startswith(feat.name)]
            raise MusterError(
                f'{feat.name} takes no choice, but "{choice}" is given' + f"; see {', '.join(kin)}" * (len(kin) > 1)
            )
        if feat.chooses == "skill":
            return self.skill(choice, custom).id
        if feat.chooses == "text":
            check_feat_choice(feat, choice)
            return choose(f"choice for {feat.name}", choice, feat.options) if feat.options and not custom else choice
        if (kind := self.library.items.match(choice)) and kind.weapon:
            return kind.weapon.family or kind.id
        weapons = [kind.name.lower() for kind in self.library.items if kind.weapon and not kind.built_on]
        return slug(choice if custom else choose("weapon", choice, (*_NOT_ITEMS, *feat.options, *weapons)))

    def house_option(self, choice: ChoiceRule, name: str, custom: bool) -> Option:
        """One that a house rule offers, which a file may name while the rule is off."""
        rule = RULES[choice.house_rule]
        known = (*self.library.options, *(entry for entry in rule.content(rule.defaults) if isinstance(entry, Option)))
        options = {option.id: option for option in known if option.group.split()[-1:] == [choice.group]}
        return self.option(choice.group, name, custom, list(options.values()))

    def option(self, group: str, name: str, custom: bool, among: list[Option] | None = None) -> Option:
        options = among or self.library.options_in(group)
        names = [
            (n, option) for option in options for n in (option.name, *option.aliases, split_qualified(option.name)[0])
        ]
        for typed in (name, name.lower().removesuffix(" domain"), split_qualified(name)[1]):
            for level, key in enumerate(spellings(typed) if typed else ()):
                if found := next((option for known, option in names if spellings(known)[level] == key), None):
                    return found
        if custom:
            return self.invent(Option, name, group=group)
        raise unknown_name(f"choice of {group}", name, (option.name for option in options))

    def choice_groups(self, wanted: Collection[str]) -> dict[str, str]:
        """The keys that `choices` can have, each with the group of options that it picks from.

        No more shelves are read once the `wanted` keys are found, so all are there only if one of those is not.
        """
        library, groups = self.library, dict[str, str]()
        shelves: list[Iterable[Entry]] = [
            library.classes, library.races, library.options, library.domains, library.templates,
        ]  # fmt: skip
        for shelf in shelves:
            if groups.keys() >= set(wanted):
                break
            groups |= {f.choice: f.options or f.choice for entry in shelf for f in entry.features if f.choice}
        return groups
