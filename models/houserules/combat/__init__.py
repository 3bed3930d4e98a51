"""Rules for fights."""

RULE_IDS: tuple[str, ...] = (
    "encounter-durations",
    "buff-limit",
    "ability-initiative",
    "ability-saves",
    "player-rolls",
    "static-defenses",
    "split-full-attack",
    "basic-actions",
    "critical-misses",
    "tumbling",
    "throws",
    "grapple-ward",
    "marks",
    "simple-mounts",
    "near-death",
    "constitution-death",
)
