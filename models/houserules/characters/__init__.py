"""Rules for what characters are made of."""

RULE_IDS: tuple[str, ...] = ("short-skill-list", "trained-skills", "three-alignments", "race-and-culture")
