"""Limits and derivatives: both look at an expression only close to one place."""

from contextlib import suppress
from functools import partial

from sympy import Expr, S, Symbol

from ....errors import UndefinedError
from ....symbolic.conditions import OutOfRangeError
from ..algebra.case import Case
from ..algebra.form import Form, NoRuleError
from ..signs.polynomials import POSITIVE, UNKNOWNS, Condition, Poly, substitute
from .growth import Asymptotics
from .terms import INFINITIES, Body, dependent


def limit(case: Case, body: Body, to: Expr) -> Expr:
    """From every side on which the expression has values; at infinity, over whole numbers if it
    has values only there."""
    if to in INFINITIES:
        side = 1 if to > 0 else -1
        with suppress(OutOfRangeError):
            return limit_at_infinity(case, lambda large: body(side * large))
        return sequence_limit(case, lambda large: body(side * large))
    ends = []
    for side in (1, -1):
        with suppress(UndefinedError, OutOfRangeError):
            ends.append(one_sided_limit(case, body, to, side))
    if not ends:
        raise UndefinedError(f"the expression has no value near {to}")
    return _common(case, ends[0], ends[-1], f"from the two sides of {to}")


def sequence_limit(case: Case, body: Body) -> Expr:
    with suppress(NoRuleError):
        return limit_at_infinity(case, body, is_integer=True)
    even = limit_at_infinity(case, lambda half: body(2 * half), is_integer=True)
    odd = limit_at_infinity(case, lambda half: body(2 * half + 1), is_integer=True)
    return _common(case, even, odd, "over even and odd numbers")


def _common(case: Case, first: Expr, second: Expr, ways: str) -> Expr:
    if first != second and ({first, second} & {*INFINITIES} or case.is_nonzero(first - second)):
        raise UndefinedError(f"the limits {ways} differ")
    return first


def one_sided_limit(case: Case, body: Body, to: Expr, side: int) -> Expr:
    return limit_at_infinity(case, lambda large: body(to + side / large))


def limit_at_infinity(case: Case, body: Body, is_integer: bool = False) -> Expr:
    with case.bound_variable(is_integer, partial(_final_sign, case)) as large:
        case.assume(case.form(large), POSITIVE)
        value = body(large)
        return value if value in INFINITIES else Asymptotics(case, large).limit(case.form(value))


def _final_sign(case: Case, poly: Poly, large: Symbol) -> int:
    growth = Asymptotics(case, large).of(Form.of(poly))
    return 0 if growth is None else case.sign_of(growth.coefficient)


def derivative(case: Case, body: Body, at: Expr) -> Expr:
    with suppress(NoRuleError):
        return _derivative_of_formula(case, body, at)
    # At a kink or at an end of the domain, only the definition will do.
    if (value := body(at)) in INFINITIES:
        raise NoRuleError("a derivative is taken where its expression is infinite")
    return limit(case, lambda near: case.simplified(body(near) - value) / (near - at), at)


def _derivative_of_formula(case: Case, body: Body, at: Expr) -> Expr:
    """A strict sign at a point holds around it, so one smooth formula serves there."""

    def sign_around(poly: Poly, near: Symbol) -> int:
        if side := case.sign_of(case.unknowns.expanded(poly).xreplace({near: at})):
            return side
        raise NoRuleError("a derivative is taken where its expression may not be smooth")

    with case.bound_variable(settle=sign_around) as near:
        _inherit_strict_facts(case, at, near)
        slope = case.simplified(body(near)).diff(near)
        case.form(slope)
    return S(slope).xreplace({near: at})


def _inherit_strict_facts(case: Case, at: Expr, near: Symbol) -> None:
    index, near_index = case.unknowns.index(at), case.unknowns.index(near)
    if at.is_Symbol and index is not None and near_index is not None:
        for poly, signs in list(case.facts.conditions.values()):
            if 0 not in signs and dependent(case, poly, at) == {index}:
                case.facts.add(Condition(substitute(poly, index, UNKNOWNS[near_index]), signs))
