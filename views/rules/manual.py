"""docs/house-rules.md, from the rules' declarations. To renew it: `python -m views.rules.manual`."""

from collections.abc import Iterator
from pathlib import Path

from models.houserules.presets import PRESETS
from models.houserules.rule import HouseRule
from views.rules.wording import by_topic, credit, exclusions, needs, values

PAGE = Path(__file__).parents[2] / "docs" / "house-rules.md"

_OPENING = """\
<!-- Made from models/houserules/ by `python -m views.rules.manual`. Edit the rules, and not this page. -->
# House rules

With every rule off, the numbers are the SRD's. Turn a rule on for a campaign on the **Rules** page, which first shows
what it would do to each member of the party. Turning a rule off deletes nothing: its settings, and the items and feats
that came with it, are there when it is on again. Turning on a rule turns off any rule that it excludes, and
turns on any that it needs.

A *ruling* is how Muster settles a gap in the rule as first published. Files and commands name rules and settings by
the ids given here.

The page's search looks through names, help, rulings and settings. **Print the handout** gives the players the rules
that are on, with any settings that your table has changed. A preset turns on a set of rules in one step, and leaves
the others as they are."""


def manual() -> str:
    presets = (f"| {p.name} | {p.help} | {', '.join(f'`{each}`' for each in p.rule_ids) or 'none'} |" for p in PRESETS)
    blocks = [_OPENING, "\n".join(("| Preset | Is | Rules |", "|---|---|---|", *presets))]
    for topic, rules in by_topic().items():
        blocks += [f"## {topic}", *(block for rule in rules for block in _section(rule))]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _section(rule: HouseRule) -> Iterator[str]:
    yield f"### {rule.name} (`{rule.id}`)"
    yield rule.help
    yield "\n".join(f"- Ruling: {ruling}" for ruling in rule.rulings)
    if rule.settings:
        rows = (f"| `{s.id}` | {s.label} | {values(s)} | {str(s.default).lower()} |" for s in rule.settings)
        yield "\n".join(("| Setting | Meaning | Values | Default |", "|---|---|---|---|", *rows))
    yield " ".join((*needs(rule), *exclusions(rule), credit(rule)))


if __name__ == "__main__":
    PAGE.write_text(manual(), encoding="utf-8", newline="\n")
