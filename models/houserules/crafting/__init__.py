"""House rules for crafting and its materials."""

RULE_IDS: tuple[str, ...] = ()
