"""Rules for crowds, mobs and fire."""

RULE_IDS: tuple[str, ...] = ("crowds", "mobs", "fire")
