"""A roll of any dice, into the log."""

from models.campaign.table import Table
from models.core.change import Change, LogLine
from models.core.dice_expression import parse_expression
from models.core.words import capitalized

_MOST_IN_A_LINE = 40  # dice; the line's detail always has them all


def roll_dice(table: Table, text: str, hidden: bool = False) -> Change:
    expression = parse_expression(text)
    rolled = expression.roll(table.dice)
    dice = [term for term in rolled if term.faces]
    line = f"{expression} = {sum(term.total for term in rolled):,}"
    if 0 < sum(len(term.faces) for term in dice) <= _MOST_IN_A_LINE:
        faces = "; ".join(map(str, dice))
        line += f" ({faces if len(dice) > 1 else faces.partition(': ')[2]})"
    line = f"{capitalized(expression.comment)}: {line}" if expression.comment else line
    parts = (f"{term.total:+} {term if term.faces else 'modifier'}" for term in rolled)
    detail = "\n".join((*parts, capitalized(expression.outlook)))
    return Change(f"Roll {expression}", log=(LogLine(table.campaign.now, line, hidden, detail),))
