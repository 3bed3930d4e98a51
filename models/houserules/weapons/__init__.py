"""House rules for weapons."""

RULE_IDS: tuple[str, ...] = (
    "trait-weapons",
    "simple-weapons",
    "masterwork-traits",
    "damage-only-magic",
    "one-property",
    "fighting-styles",
)
