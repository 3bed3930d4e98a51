"""Every house rule by its id. A rule's module, which is named after it, is imported when the rule is first wanted."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from models.houserules import armor, campaign, characters, combat, crafting, hazards, load, resources, weapons
from models.houserules.rule import HouseRule

# In the order in which they apply: a rule that replaces weapons or armor comes before one that reweighs them.
_TOPICS = (weapons, armor, load, crafting, combat, resources, hazards, characters, campaign)
_FOLDERS = {rule_id: topic.__name__ for topic in _TOPICS for rule_id in topic.RULE_IDS}


class _Rules(Mapping[str, HouseRule]):
    def __getitem__(self, rule_id: str) -> HouseRule:
        rule: HouseRule = import_module(f"{_FOLDERS[rule_id]}.{rule_id.replace('-', '_')}").RULE
        return rule

    def __contains__(self, rule_id: object) -> bool:
        return rule_id in _FOLDERS

    def __iter__(self) -> Iterator[str]:
        return iter(_FOLDERS)

    def __len__(self) -> int:
        return len(_FOLDERS)


RULES = _Rules()
