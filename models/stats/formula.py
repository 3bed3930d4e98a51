"""Whole-number arithmetic over named variables, parsed into closures and never run by `eval`."""

import ast
import operator
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from models.core import limits
from models.core.errors import MusterError

Variables = Callable[[str], int]
_Term = Callable[[Variables], int]

# Dividing by zero gives 0, so that no sheet fails for the scores that a creature happens to have.
_OPERATORS: dict[type[ast.AST], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: lambda a, b: a // b if b else 0,
    ast.Div: lambda a, b: a // b if b else 0,
    ast.Mod: lambda a, b: a % b if b else 0,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_FUNCTIONS: dict[str, Callable[[list[int]], int]] = {
    "min": min,
    "max": max,
    "steps": lambda values: sum(values[0] >= threshold for threshold in values[1:]),
    "pick": lambda values: values[min(max(values[0], 1), len(values) - 1)],
}


class Formula(Struct, frozen=True):
    term: _Term
    variables: frozenset[str]

    def __call__(self, variables: Variables) -> int:
        return max(-limits.NUMBER, min(int(self.term(variables)), limits.NUMBER))


def evaluate(formula: str | int, variables: Variables) -> int:
    return formula if isinstance(formula, int) else parse_formula(formula)(variables)


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Formula:
    if len(text) > limits.FORMULA_CHARACTERS:
        raise MusterError(f"a formula can be {limits.FORMULA_CHARACTERS} characters at most")
    names: set[str] = set()
    try:
        term = _compile(ast.parse(" ".join(text.lower().replace("−", "-").split()), mode="eval").body, names)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise MusterError(f'"{text}" is not a formula; write it like "min(5, 2 + caster_level // 6)"') from error
    return Formula(term, frozenset(names))


def _compile(node: ast.expr, names: set[str]) -> _Term:
    match node:
        case ast.Constant(value=int() as number):
            return lambda _: number
        case ast.Name() | ast.Attribute(value=ast.Name()):
            name = ast.unparse(node)
            names.add(name)
            return lambda variables: variables(name)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            sign, inner = -1 if isinstance(node.op, ast.USub) else 1, _compile(node.operand, names)
            return lambda variables: sign * inner(variables)
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if type(op) in _OPERATORS:
            apply, first, second = _OPERATORS[type(op)], _compile(left, names), _compile(right, names)
            return lambda variables: apply(first(variables), second(variables))
        case ast.IfExp():
            test, yes, no = (_compile(part, names) for part in (node.test, node.body, node.orelse))
            return lambda variables: yes(variables) if test(variables) else no(variables)
        case ast.Call(func=ast.Name(id=called), args=[_, _, *_], keywords=[]) if called in _FUNCTIONS:
            function, terms = _FUNCTIONS[called], [_compile(argument, names) for argument in node.args]
            return lambda variables: function([term(variables) for term in terms])
    raise MusterError(
        f'a formula cannot hold "{ast.unparse(node)}"; it has whole numbers, variables, + - * // %, comparisons, '
        f'"a if test else b", and {", ".join(_FUNCTIONS)} with two or more values'
    )
