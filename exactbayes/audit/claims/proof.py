"""The algebra that runs in the worker. It reports as it goes, since it may be stopped."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import prod
from random import Random

from ... import symbolic
from ...formulas.parser import BINDERS
from ...symbolic.conditions import judged_by
from ..spec import ClaimSpec
from .algebra.case import Case
from .algebra.form import Form
from .cases import Ending, Explorer
from .findings import Analysis
from .leads import point_in
from .signs.polynomials import UNKNOWNS

MAX_LISTED_POINTS = 20_000
_MAX_SUSPECT_CASES = 25
_LEADS_FOR_A_PROOF = 3
_RANDOM_LEADS = 30
_LARGEST_BOUND = 2**40


def prove(spec: ClaimSpec, seconds: float) -> Iterator[Analysis]:
    """A claim is proved when it holds in every case."""
    explorer, random = Explorer(spec), Random(0)
    analysis, sound, suspect, fewest_equations = (
        Analysis(),
        0,
        0,
        len(spec.reals + spec.integers) + 1,
    )
    for ending in explorer.endings(explorer.statement.holds, seconds):
        if ending.kind == "holds":
            if (sound := sound + 1) <= _LEADS_FOR_A_PROOF:
                _add_leads(analysis, spec, ending.case, [None])
        else:
            _add_leads(analysis, spec, ending.case, [None, random, random])
            if ending.kind == "unknown" or not analysis.obstacle:
                analysis.obstacle = ending.detail if ending.kind == "unknown" else "a sign is open"
            if ending.kind == "fails" and len(ending.case.unknowns.values) < fewest_equations:
                fewest_equations = len(ending.case.unknowns.values)
                analysis.derived = _derived_side(explorer, ending)
            if (suspect := suspect + 1) == _MAX_SUSPECT_CASES:
                break
        yield analysis
    analysis.is_proved, analysis.is_vacuous = sound > 0 and not suspect, not sound and not suspect
    yield analysis


def survey(spec: ClaimSpec, analysis: Analysis, seconds: float) -> Iterator[Analysis]:
    """Add points all over `where`, and its bounds if it is a small set of whole numbers."""
    endings = list(Explorer(spec).endings(lambda _: True, seconds))
    analysis.is_vacuous = not endings
    if endings and not spec.reals and all(ending.kind == "holds" for ending in endings):
        with suppress(Exception):
            analysis.box = _box([ending.case for ending in endings], len(spec.integers))
    yield analysis
    random = Random(1)
    for ending in endings[:_MAX_SUSPECT_CASES]:
        _add_leads(analysis, spec, ending.case, [None] + [random] * (_RANDOM_LEADS // len(endings)))
        yield analysis


def _add_leads(
    analysis: Analysis, spec: ClaimSpec, case: Case, choosers: list[Random | None]
) -> None:
    for random in choosers:
        with suppress(Exception):  # A lead is only a suggestion.
            point = point_in(case, len(spec.integers + spec.reals), random)
            if point is not None and point not in analysis.leads:
                analysis.leads.append(point)


def _box(cases: list[Case], variables: int) -> list[range] | None:
    box = []
    for index in range(variables):
        low, high = (max(_bound(case, index, side) for case in cases) for side in (-1, 1))
        if _LARGEST_BOUND in (low, high):
            return None
        box.append(range(-low, high + 1))
    return box if prod(map(len, box)) <= MAX_LISTED_POINTS else None


def _bound(case: Case, index: int, side: int) -> int:
    """A proven upper bound on side * variable, or `_LARGEST_BOUND`."""
    value = case.unknowns.reduced(UNKNOWNS[index]) * side
    low, high = -_LARGEST_BOUND, _LARGEST_BOUND
    while low < high:
        middle = (low + high) // 2 if high < _LARGEST_BOUND else high - 1
        if case.is_known_positive(Form.of(middle + 1 - value)):
            high = middle
        else:
            low = middle + 1
    return high


def _derived_side(explorer: Explorer, ending: Ending) -> str | None:
    """Of an identity's two sides, the one that draws more on models, sums and integrals."""
    spec = explorer.spec

    def weight(tree: ast.AST) -> int:
        names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
        inherited = sum(weight(spec.lets[name].tree) for name in names if name in spec.lets)
        return inherited + sum(name in (*symbolic.__all__, *BINDERS, "sum") for name in names)

    match spec.holds.tree:
        case ast.Compare(left, [ast.Eq()], [right]):
            side = explorer.statement.compile(
                replace(spec.holds, tree=max(left, right, key=weight))
            )
            with suppress(Exception), judged_by(ending.case):
                return explorer.text(side(ending.scope))
    return None
