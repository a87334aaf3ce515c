"""The derived form that is shown beside a refuted identity."""

import ast
from contextlib import suppress
from dataclasses import replace

from ...errors import ExactBayesError
from ...formulas import Formula, parse
from ...formulas.engine import engine_namespace
from ...formulas.parser import BINDERS
from ..spec import ClaimSpec
from .findings import Point
from .points import Evaluator

_ELEMENTARY = {"sqrt", "exp", "log", "gamma", "factorial", "comb", "abs", "min", "max"}


def derived_side(spec: ClaimSpec) -> Formula | None:
    """Of an identity's two sides, the one that draws more on models, sums and integrals."""
    derivers = {*engine_namespace().functions, *BINDERS} - _ELEMENTARY

    def weight(tree: ast.AST) -> int:
        names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
        return sum(weight(spec.lets[n].tree) if n in spec.lets else n in derivers for n in names)

    match spec.holds.tree:
        case ast.Compare(left, [ast.Eq()], [right]):
            return replace(spec.holds, tree=max(left, right, key=weight))
    return None


def derived_form(spec: ClaimSpec, forms: list[tuple[int, str]], point: Point) -> str | None:
    """The most general of the cases' closed forms that is right at the counterexample."""
    if side := derived_side(spec):
        for text in dict.fromkeys(text for _, text in sorted(forms, key=lambda form: form[0])):
            with suppress(ExactBayesError):
                if ast.unparse(parse(text).tree) == ast.unparse(side.tree):
                    return None
                equation = ast.Compare(side.tree, [ast.Eq()], [parse(text).tree])
                agreement = replace(spec, holds=replace(side, tree=equation))
                if Evaluator(agreement, may_use_algebra=True).at(point, False).kind == "holds":
                    return text
    return None
