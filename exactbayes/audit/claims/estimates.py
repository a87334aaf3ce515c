"""Rough values of sums, integrals, derivatives and limits that have no closed form.

They let a claim be sampled. They never prove one, and never refute one.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise, product
from typing import Any

from gmpy2 import mpq
from mpmath import mp, mpf

from ...errors import DomainError, UndecidedError, UndefinedError
from ...real.number import Real

TOLERANCE = mpq(1, 10**7)
_DIGITS = 20
_MAX_EXPONENT = 10**6
_FAINT = 1e-9

Function = Callable[[Any], Real]


def estimate(name: str, f: Function, *ends: Real) -> Real:
    """Two estimates must agree well within the tolerance."""
    with mp.workdps(_DIGITS):
        first, second = _METHODS[name](f, *ends)
        if not abs(first - second) <= (abs(second) + 1e-6) * float(TOLERANCE) / 100:
            raise UndecidedError(f"{name} has no closed form, and its estimates do not settle")
        return Real(_exact(second))


def _exact(value: mpf) -> mpq:
    mantissa, exponent = mpf(value).man_exp
    if abs(exponent) > _MAX_EXPONENT:
        raise UndecidedError("an estimate is too large or too small")
    return mpq(mantissa) * int(mp.sign(value)) * mpq(2) ** exponent


def _rough(value: Real) -> mpf:
    if not value.is_finite():
        return value.sign() * mp.inf
    low, high, exponent = value.enclosure(_DIGITS + 5)
    return mpf(low + high) / 2 * mpf(10) ** exponent


def _integrate(f: Function, low: Real, high: Real) -> tuple[mpf, mpf]:
    heights = [mpf(0)]

    def at(t: mpf) -> mpf:
        heights.append(abs(height := _rough(f(_exact(t)))))
        return height

    value, error = mp.quad(at, [_rough(low), _rough(high)], error=True)
    # Its estimate of the error never exceeds 1, and it stops early if it misses a narrow peak.
    is_trusted = error < 1 and not 0 < max(heights) < _FAINT
    return value + (error if is_trusted else mp.inf), value


def _summation(f: Function, low: Real, high: Real) -> tuple[mpf, mpf]:
    """Partial sums, extrapolated as a series in 1 / k unless they have settled."""
    if high.is_finite():
        raise UndecidedError("a sum has no closed form, and too many terms")
    first, sums = int(low), [mpf(0)]
    for k in range(640):
        sums.append(sums[-1] + _rough(f(first + k)))
        if k in (79, 319) and sums[-1] and sums[-1] == sums[k // 2]:
            return sums[-1], sums[-1]
    table = [sums[10 * 2**k] for k in range(7)]
    if sums[-1] == sums[-100] or abs(sums[-1] - sums[-2]) >= abs(sums[320] - sums[319]):
        return sums[-1], sums[-2] if abs(sums[-1] - sums[-2]) else sums[-100]
    for order in range(1, 6):
        table = [(2**order * b - a) / (2**order - 1) for a, b in pairwise(table)]
    return table[0], table[1]


def _diff(f: Function, at: Real) -> tuple[mpf, mpf]:
    step = mpq(1, 10**25)
    return _rough((f(at) - f(at - step)) / step), _rough((f(at + step) - f(at)) / step)


def _limit(f: Function, to: Real) -> tuple[mpf, mpf]:
    if to.is_finite():
        values = []
        for side, places in product((1, -1), (20, 25)):
            with suppress(DomainError, UndefinedError):
                values.append(_rough(f(to + mpq(side, 10**places))))
        return (min(values), max(values)) if values else (mp.nan, mp.nan)
    near, far = to.sign() * (10**11 + 1), to.sign() * 10**12
    with suppress(DomainError):
        return _rough(f(near + mpq(1, 7))), _rough(f(far))
    return _rough(f(near)), _rough(f(far))


_METHODS: dict[str, Callable[..., tuple[mpf, mpf]]] = {
    "integrate": _integrate,
    "summation": _summation,
    "diff": _diff,
    "limit": _limit,
}
