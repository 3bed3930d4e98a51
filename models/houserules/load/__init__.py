"""House rules for load."""

RULE_IDS: tuple[str, ...] = ("strength-load", "slot-load")
