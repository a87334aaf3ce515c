"""Definite integrals: beta and gamma integrals, or an antiderivative that is checked."""

from contextlib import suppress
from itertools import pairwise

import sympy
from sympy import Expr, S, Symbol

from ..algebra.case import Case
from ..algebra.decisions import VaryingSignError
from ..algebra.form import NoRuleError
from ..signs.polynomials import POSITIVE
from .limits import limit_at_infinity, one_sided_limit
from .terms import (
    INFINITIES,
    MAX_SPLITS,
    Body,
    scaled,
    terms,
    total,
    total_of_terms,
    turning_point,
)

_NO_RULE = "there is no rule for an integral"


def integral(case: Case, body: Body, low: Expr, high: Expr, splits: int = MAX_SPLITS) -> Expr:
    if {low, high} & {*INFINITIES}:
        order = 0 if low == high else 1 if S.Infinity in (high, -low) else -1
    else:
        order = case.sign_of(high - low)
    if order <= 0:
        return -integral(case, body, high, low) if order else S.Zero
    if low is S.NegativeInfinity and high is S.Infinity:
        with suppress(NoRuleError), case.bound_variable() as u:
            case.assume(case.form(u), POSITIVE)
            return _by_table(case, body(sympy.log(u)) / u, u, False)
        return total(integral(case, body, *ends) for ends in ((low, S.Zero), (S.Zero, high)))
    # The range becomes 0 < u < 1, or 0 < u.
    is_finite = not {low, high} & {*INFINITIES}
    start = high if low in INFINITIES else low
    step = high - low if is_finite else -S.One if low in INFINITIES else S.One
    try:
        with case.bound_variable() as u:
            for gap in (u, 1 - u) if is_finite else (u,):
                case.assume(case.form(gap), POSITIVE)
            integrand = body(start + step * u) * (step if is_finite else 1)
            case.form(integrand)
            with suppress(NoRuleError):
                return _by_table(case, integrand, u, is_finite)
            return _by_antiderivative(case, integrand, u, is_finite)
    except VaryingSignError as error:
        if not splits:
            raise
        ends = [low, high]
        turn = turning_point(case, error, u)
        if turn and case.is_positive(turn) and (not is_finite or case.is_positive(1 - turn)):
            ends.insert(1, case.simplified(start + step * turn))
        return total(integral(case, body, a, b, splits - 1) for a, b in pairwise(ends))


def _by_table(case: Case, integrand: Expr, u: Symbol, is_finite: bool) -> Expr:
    """Each part keeps one sign, so it converges absolutely or is infinite."""
    parts = []
    for term in terms(case, integrand, u):
        powers = dict(term.powers)
        lowest = powers.pop(u, S.Zero) + 1
        if any(power.has(u) for base, power in term.powers.items() if base.has(u)):
            raise NoRuleError(_NO_RULE)
        for k, coefficient in enumerate(term.polynomial):
            if coefficient != 0:
                rule = _on_unit_interval if is_finite else _on_half_line
                parts.append(scaled(case, coefficient, rule(case, lowest + k, powers, u)))
    return total_of_terms(parts)


def _beta(case: Case, a: Expr, b: Expr) -> Expr:
    if case.is_positive(a) and case.is_positive(b):
        return sympy.gamma(a) * sympy.gamma(b) / sympy.gamma(a + b)
    return S.Infinity


def _on_unit_interval(case: Case, s: Expr, powers: dict[Expr, Expr], u: Symbol) -> Expr:
    """u**(s - 1) (1 - u)**(b - 1)."""
    if powers.keys() - {1 - u}:
        raise NoRuleError(_NO_RULE)
    return _beta(case, s, powers.get(1 - u, S.Zero) + 1)


def _on_half_line(case: Case, s: Expr, powers: dict[Expr, Expr], u: Symbol) -> Expr:
    """u**(s - 1) times exp(-c u**r) or (c + d u**r)**-w."""
    varying = [base for base in powers if base.has(u)]
    if not powers:
        return S.Infinity
    if not varying:
        rate = -sympy.Add(*(power * sympy.log(base) for base, power in powers.items()))
        c, r = _monomial(case, rate, u)
        if case.is_positive(c) and case.is_positive(s / r):
            return sympy.gamma(s / r) / (abs(r) * c ** (s / r))
        return S.Infinity
    if len(powers) == 1:
        c, rest = varying[0].as_independent(u, as_Add=True)
        (d, r), w = _monomial(case, rest, u), -powers[varying[0]]
        if case.is_positive(c) and case.is_positive(d):
            return scaled(case, (c / d) ** (s / r) / (abs(r) * c**w), _beta(case, s / r, w - s / r))
    raise NoRuleError(_NO_RULE)


def _monomial(case: Case, value: Expr, u: Symbol) -> tuple[Expr, Expr]:
    """c and r, for c u**r with a rational r."""
    coefficient, rest = case.simplified(value).as_independent(u, as_Add=False)
    base, power = rest.as_base_exp()
    if base != u or not power.is_Rational:
        raise NoRuleError(_NO_RULE)
    return coefficient, power


def _by_antiderivative(case: Case, integrand: Expr, u: Symbol, is_finite: bool) -> Expr:
    guess = _guessed_antiderivative(case.simplified(integrand), u)
    antiderivative = case.simplified(guess)
    if not case.unknowns.reduced(case.form(antiderivative.diff(u) - integrand).top).is_zero():
        raise NoRuleError(_NO_RULE)

    def at(place: Expr) -> Expr:
        return antiderivative.xreplace({u: place})

    upper = one_sided_limit(case, at, S.One, -1) if is_finite else limit_at_infinity(case, at)
    return total([upper, -one_sided_limit(case, at, S.Zero, 1)])


def _guessed_antiderivative(integrand: Expr, u: Symbol) -> Expr:
    from sympy.integrals.manualintegrate import manualintegrate
    from sympy.integrals.rationaltools import ratint

    if integrand.is_rational_function(u):
        guess = ratint(integrand, u)
    else:
        guess = manualintegrate(sympy.powsimp(sympy.expand_mul(integrand)), u)
    if guess.has(sympy.Integral):
        raise NoRuleError(_NO_RULE)
    generic = guess.replace(sympy.Piecewise, lambda first, *_: first[0])
    return generic.replace(sympy.log, lambda value: sympy.log(sympy.Abs(value, evaluate=False)))
