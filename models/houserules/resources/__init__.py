"""Rules for what characters spend and regain."""

RULE_IDS: tuple[str, ...] = ("milestones", "action-points", "spell-points", "steady-healing", "encounter-recovery")
