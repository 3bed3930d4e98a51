"""Rules for what characters are made of."""

RULE_IDS: tuple[str, ...] = ()
