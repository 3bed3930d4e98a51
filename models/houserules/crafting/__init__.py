"""House rules for crafting and its materials."""

RULE_IDS: tuple[str, ...] = ("materia", "herbalism", "skill-identify", "rituals")
