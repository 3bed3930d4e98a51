"""Rules for experience and for long undertakings."""

RULE_IDS: tuple[str, ...] = ("flat-xp", "level-floor", "level-for-ability", "skill-challenges", "projects")
