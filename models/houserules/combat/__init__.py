"""Rules for fights."""

RULE_IDS: tuple[str, ...] = ("encounter-durations",)
