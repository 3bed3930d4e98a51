"""Rules for what characters spend and regain."""

RULE_IDS: tuple[str, ...] = ()
