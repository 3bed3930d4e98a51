"""House rules for weapons."""

RULE_IDS: tuple[str, ...] = ()
