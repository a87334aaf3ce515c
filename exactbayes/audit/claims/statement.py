"""A claim's formulas, compiled for one namespace."""

import ast
from copy import deepcopy
from dataclasses import replace
from typing import Any, NoReturn

from ...errors import FormulaError
from ...formulas import Compiled, Formula, Namespace, Scope, compile_formula, compile_lets
from ...formulas.parser import BINDERS
from ..keys import inside
from ..spec import ClaimSpec

_ARGUMENTS = {
    "integrate": "f, t, low, high",
    "summation": "f, k, low, high",
    "diff": "f, t",
    "limit": "f, t, to",
}


class Statement:
    def __init__(self, spec: ClaimSpec, namespace: Namespace, as_summations: bool = False) -> None:
        self.namespace, self._as_summations = namespace, as_summations
        self.variables = (*spec.integers, *spec.reals)
        self._names = (*self.variables, *spec.lets)
        with inside("where"):
            self._where = spec.where and self.compile(spec.where)
        with inside("holds"):
            self._holds = self.compile(spec.holds)
        with inside("let"):
            lets = {name: self._prepared(let) for name, let in spec.lets.items()}
            self._lets = _Lets(
                compile_lets(lets, namespace, (*self.variables, *_bound_names(spec)))
            )

    def compile(self, formula: Formula) -> Compiled:
        return compile_formula(self._prepared(formula), self.namespace, self._names)

    def scope(self, values: dict[str, Any]) -> Scope:
        return Scope(values, self._lets)

    def applies(self, scope: Scope) -> bool:
        return not self._where or self.namespace.truth(self._where(scope))

    def holds(self, scope: Scope) -> bool:
        return self.namespace.truth(self._holds(scope))

    def _prepared(self, formula: Formula) -> Formula:
        for call in _binder_calls(formula.tree):
            name = ast.unparse(call.func)
            if len(call.args) != _ARGUMENTS[name].count(",") + 1:
                raise FormulaError(f"{name} is written {name}({_ARGUMENTS[name]})")
        if not self._as_summations:
            return formula
        return replace(formula, tree=_Summations().visit(deepcopy(formula.tree)))


def _binder_calls(tree: ast.AST) -> list[ast.Call]:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if isinstance(call.func, ast.Name) and call.func.id in BINDERS]


def _bound_names(spec: ClaimSpec) -> set[str]:
    """A `let` may use a variable that an integral or a sum binds where the `let` is read."""
    formulas = filter(None, [*spec.lets.values(), spec.holds, spec.where])
    calls = (call for formula in formulas for call in _binder_calls(formula.tree))
    return {ast.unparse(call.args[1]) for call in calls} - {"pi", "inf"}


class _Lets(dict[str, Compiled]):
    def __missing__(self, name: str) -> NoReturn:
        raise FormulaError(f"a let uses {name} outside the sum, integral or limit that binds it")


class _Summations(ast.NodeTransformer):
    """sum(f for k in range(a, b)) as a summation, whose limits may then be symbols."""

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.Call(
                ast.Name("sum"),
                [ast.GeneratorExp(term, [loop]) | ast.ListComp(term, [loop])],
                [],
            ) if not loop.ifs:
                pass
            case _:
                return node
        match loop:
            case ast.comprehension(ast.Name(name), ast.Call(ast.Name("range"), ends, [])) if len(
                ends
            ) in (1, 2) and all(ast.unparse(call.args[1]) != name for call in _binder_calls(term)):
                pass
            case _:
                return node
        # A name that no formula can spell, since a `let` does not follow a loop's variable.
        own = f"{name} in a sum"
        called = {id(call.func) for call in ast.walk(term) if isinstance(call, ast.Call)}
        for part in ast.walk(term):
            if isinstance(part, ast.Name) and part.id == name and id(part) not in called:
                part.id = own
        low = ends[0] if len(ends) == 2 else ast.Constant(0)
        high = ast.BinOp(ends[-1], ast.Sub(), ast.Constant(1))
        return ast.Call(ast.Name("summation"), [term, ast.Name(own), low, high], [])
