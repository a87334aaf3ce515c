"""The peers that are not mpmath: SymPy, gmpy2, bare Arb and SciPy."""

import math
from collections.abc import Callable
from typing import Any

import numpy
import sympy
from flint import arb, ctx
from gmpy2 import mpq, mpz
from scipy import special, stats


def sympy_predictive(x: int, n: int, m: int, y: int) -> tuple[int, int]:
    a, b = sympy.Rational(2 * x + 1, 2), sympy.Rational(2 * (n - x) + 1, 2)
    exact = sympy.binomial(m, y) * sympy.rf(a, y) * sympy.rf(b, m - y) / sympy.rf(a + b, m)
    return exact.p, exact.q


def _product(factors: range) -> mpz:
    if len(factors) <= 32:
        return mpz(math.prod(factors))
    middle = len(factors) // 2
    return _product(factors[:middle]) * _product(factors[middle:])


def gmpy2_predictive(x: int, n: int, m: int, y: int) -> tuple[mpz, mpz]:
    k, failures = min(y, m - y), n - x
    above = _product(range(2 * x + 1, 2 * (x + y), 2)) * _product(range(m - k + 1, m + 1))
    above *= _product(range(2 * failures + 1, 2 * (failures + m - y), 2))
    exact = mpq(above, _product(range(n + 1, n + m + 1)) * _product(range(1, k + 1)) << m)
    return exact.numerator, exact.denominator


def arb_text(digits: int, guard_bits: int, function: Callable[..., Any], *arguments: Any) -> Any:
    """The function's ball as text, at doubling precision until it has the digits."""
    needed = int(digits * math.log2(10)) + 4
    for doublings in range(5):
        with ctx.workprec((needed + guard_bits) << doublings):
            result = function(*(arb(x) for x in arguments))
            balls = result if isinstance(result, list) else [result]
            if all(ball.rel_accuracy_bits() >= needed for ball in balls):
                texts = [ball.str(digits, radius=False) for ball in balls]
                return texts if isinstance(result, list) else texts[0]
    raise ArithmeticError


def _log_beta(a: arb, b: arb) -> arb:
    return a.lgamma() + b.lgamma() - (a + b).lgamma()


def arb_beta_binomial_pmf(m: arb, a: arb, b: arb, y: arb) -> arb:
    log_ratio = _log_beta(a + y, b + m - y) - _log_beta(a, b) - _log_beta(y + 1, m - y + 1)
    return log_ratio.exp() / (m + 1)


def arb_beta_cdf(a: arb, b: arb, x: arb) -> arb:
    if x * (a + b) > a:
        return 1 - (1 - x).beta_lower(b, a, regularized=1)
    return x.beta_lower(a, b, regularized=1)


def arb_gamma_sf(a: arb, x: arb) -> arb:
    return x.gamma_upper(a, regularized=1)


def arb_beta_interval(a: arb, b: arb) -> list[arb]:
    scale, ends = _log_beta(a, b), []
    for q in arb(1) / 40, arb(39) / 40:
        x = arb(special.betaincinv(float(a), float(b), float(q)))
        for _ in range(10):
            density = ((a - 1) * x.log() + (b - 1) * (1 - x).log() - scale).exp()
            step = (arb_beta_cdf(a, b, x) - q) / density
            x = (x - step).mid()
            if not abs(step.mid()) ** 2 * (a + b).sqrt() > arb(2) ** (30 - ctx.prec):
                break
        ends.append(x + arb(0, step.rad()))
    return ends


def scipy_coverage(n: int, p: float, by_intervals: bool) -> float:
    x = numpy.arange(n + 1)
    if by_intervals:
        low, high = (special.betaincinv(x + 0.5, n - x + 0.5, q) for q in (0.025, 0.975))
        covers = (low <= p) & (p <= high)
    else:
        covers = abs(special.betainc(x + 0.5, n - x + 0.5, p) - 0.5) <= 0.475
    return float(stats.binom.pmf(x[covers], n, p).sum())
