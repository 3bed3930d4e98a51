"""A formula as a player would say it."""

import ast
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from models.core.errors import MusterError
from models.core.words import listed
from models.stats.abilities import ABILITIES
from models.stats.formula import parse_formula
from models.stats.targets import MOVEMENT_MODES

Levels = Mapping[int, Mapping[str, int]]  # the variables that are known at each level

_MOST_STEPS = 7  # more than these read better as arithmetic
_SCALES: dict[str, Levels] = {
    "caster level {}": {level: {"caster_level": level} for level in range(1, 41)},
    "{} HD": {level: {"level": level} for level in range(1, 41)},
    "level {}": {level: {"class_level": level} for level in range(1, 21)},
}
_VARIABLES = {
    "level": "Hit Dice",
    "hit_dice": "racial Hit Dice",
    **{mode: f"{mode} speed" for mode in MOVEMENT_MODES},
    "times": "times gained",
    "amount": "amount",
    "size": "size steps above Medium",
    "bab": "base attack",
    **{ability: ability.title() for ability in ABILITIES},
    **{f"{ability}_mod": f"{ability.title()} modifier" for ability in ABILITIES},
}
_SIGNS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "×",
    ast.Div: "/",
    ast.FloorDiv: "/",
    ast.Mod: "modulo",
    ast.Lt: "is under",
    ast.LtE: "is at most",
    ast.Gt: "is over",
    ast.GtE: "is at least",
    ast.Eq: "is",
    ast.NotEq: "is not",
}


def value_at(formula: int | str, known: Mapping[str, int]) -> int | None:
    """The formula's value, if it reads nothing but what is known."""
    try:
        parsed = parse_formula(str(formula))
    except MusterError:
        return None
    return parsed(known.__getitem__) if parsed.variables <= known.keys() else None


def formula_text(formula: int | str, write: Callable[[int], str] = str, levels: Levels | None = None) -> str:
    """A number; or its few steps, as "+2, +3 from caster level 6"; or else the arithmetic in words."""
    for unit, scale in (("level {}", levels or {}), *_SCALES.items()):
        values = {level: value_at(formula, known) for level, known in scale.items()}
        steps = [(next(run), value) for value, run in groupby(values, values.get) if value is not None]
        if 0 < len(steps) <= _MOST_STEPS:
            (_, first), *later = steps
            rises = [f"{write(value)} from {at if n else unit.format(at)}" for n, (at, value) in enumerate(later)]
            return ", ".join((write(first), *rises) if first or not rises else rises)
    try:
        parse_formula(str(formula))
        return _said(ast.parse(" ".join(str(formula).lower().replace("−", "-").split()), mode="eval").body)
    except (MusterError, RecursionError):  # a preview shows what is half typed as it stands
        return str(formula)


def _said(node: ast.expr) -> str:
    match node:
        case ast.Name(id=name):
            return _VARIABLES.get(name, name.replace("_", " "))
        case ast.Attribute(value=ast.Name(id=family), attr=key):
            return key.replace("_", " ") + {"levels": " level", "ranks": " ranks"}.get(family, "")
        case ast.UnaryOp(op, operand):
            return ("-" if isinstance(op, ast.USub) else "") + _grouped(operand)
        case ast.BinOp(left, ast.Add() as op, right) | ast.Compare(left, [op], [right]):
            return f"{_term(left)} {_SIGNS[type(op)]} {_term(right)}"
        case ast.BinOp(left, op, right):
            say = _term if isinstance(op, ast.Sub) else _grouped
            return f"{say(left)} {_SIGNS[type(op)]} {_grouped(right)}"
        case ast.IfExp(test, body, orelse):
            holds = _said(test) + ("" if isinstance(test, ast.Compare) else " is not 0")
            return f"{_term(body)} if {holds}, else {_term(orelse)}"
        case ast.Call(func=ast.Name(id=called), args=arguments):
            return _call(called, arguments)
    return ast.unparse(node)


def _term(node: ast.expr) -> str:
    if isinstance(node, ast.Compare):
        return f"(1 if {_said(node)})"
    return f"({_said(node)})" if isinstance(node, ast.IfExp | ast.Call) else _said(node)


def _grouped(node: ast.expr) -> str:
    return f"({_said(node)})" if isinstance(node, ast.BinOp) else _term(node)


def _call(called: str, arguments: Sequence[ast.expr]) -> str:
    first, *rest = map(_term, arguments)
    if called == "steps":
        return f"1 each when {first} reaches {listed(rest)}"
    if called == "pick":
        return f"{listed(rest, 'or')}, by {first}"
    if len(arguments) == 2 and any(isinstance(argument, ast.Constant) for argument in arguments):
        value, bound = sorted(arguments, key=lambda argument: isinstance(argument, ast.Constant))
        return f"{_said(value)}, at {'most' if called == 'min' else 'least'} {_said(bound)}"
    return f"the {'lowest' if called == 'min' else 'highest'} of {listed((first, *rest))}"
