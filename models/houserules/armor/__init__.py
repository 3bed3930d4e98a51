"""House rules for armor."""

RULE_IDS: tuple[str, ...] = (
    "graded-armor",
    "flat-armor",
    "splintered-shields",
)
