"""Gamma functions of positive arguments, and results in the form that one would print."""

from itertools import product

import sympy
from sympy import Expr

from .conditions import judge

# A longer product or sum is left as a gamma ratio or a `Sum`.
MAX_WRITTEN_TERMS = 60
_MAX_EVALUATED_GAMMA = 10_000


def is_small_count(value: Expr) -> bool:
    return bool(value.is_Integer and 0 <= value <= MAX_WRITTEN_TERMS)


def gamma(value: Expr) -> Expr:
    is_huge = value.is_Rational and value > _MAX_EVALUATED_GAMMA
    return sympy.gamma(value, evaluate=not is_huge)


def rising(start: Expr, steps: Expr) -> Expr:
    """start (start + 1) ..., for a positive start and start + steps."""
    if is_small_count(steps):
        return sympy.Mul(*[start + step for step in range(steps)])
    return gamma(start + steps) / gamma(start)


def falling(start: Expr, steps: int) -> Expr:
    return sympy.Mul(*[start - step for step in range(steps)])


def choose(n: Expr, k: Expr) -> Expr:
    """The binomial coefficient, for k from 0 to n."""
    return rising(n - k + 1, k) / gamma(k + 1)


def tidy(value: Expr) -> Expr:
    """Cancel gamma functions whose arguments are a few steps apart, and factor the rest."""
    if not judge().wants_tidy_results:
        return value
    while (cancelled := _cancel_one_pair(value)) is not None:
        value = cancelled
    ordinary = [part for part in sympy.Mul.make_args(value) if part.is_rational_function()]
    special = [part for part in sympy.Mul.make_args(value) if part not in ordinary]
    return sympy.Mul(sympy.factor(sympy.Mul(*ordinary)), *special)


def _cancel_one_pair(value: Expr) -> Expr | None:
    powers = value.as_powers_dict()
    gammas = [base for base in powers if isinstance(base, sympy.gamma) and powers[base].is_Integer]
    for high, low in product(gammas, repeat=2):
        steps = sympy.expand(high.args[0] - low.args[0])
        if powers[high] * powers[low] < 0 and is_small_count(steps):
            return value * (rising(low.args[0], steps) * low / high) ** sympy.sign(powers[high])
    return None
