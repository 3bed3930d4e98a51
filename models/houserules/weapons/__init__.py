"""House rules for weapons."""

RULE_IDS: tuple[str, ...] = ("damage-only-magic", "one-property")
