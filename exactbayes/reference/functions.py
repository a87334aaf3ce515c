"""Elementary functions, with the engine's errors in place of complex numbers and poles."""

from typing import Any

from mpmath import mp, mpf

from ..arguments import count, nonnegative, show
from ..errors import LimitError, UndefinedError
from .precision import MAX_SHAPE, exact, guarded, log_exact, real, whole


def _number(value: Any) -> mpf:
    return mp.convert(value) if hasattr(value, "_mpf_") else real(exact(value, "x"))


def _modest(value: mpf) -> mpf:
    if mp.isfinite(value) and abs(value) > real(MAX_SHAPE):
        raise LimitError("the reference declines an argument past 1e32")
    return value


@guarded
def sqrt(x: Any) -> mpf:
    return mp.sqrt(nonnegative(_number(x), "x"))


@guarded
def exp(x: Any) -> mpf:
    return mp.exp(_modest(_number(x)))


@guarded
def log(x: Any) -> mpf:
    number = nonnegative(_number(x), "x")
    return mp.log(number) if hasattr(x, "_mpf_") else log_exact(exact(x, "x"))


@guarded
def gamma(x: Any) -> mpf:
    if mp.isnpint(number := _modest(_number(x))):
        raise UndefinedError(f"gamma has a pole at x = {show(x)}")
    return mp.gamma(number)


@guarded
def factorial(n: Any) -> mpf:
    return gamma(count(whole(n), "n") + 1)


@guarded
def comb(n: Any, k: Any) -> mpf:
    """gamma(n + 1) / (gamma(k + 1) gamma(n - k + 1)), or its limit; 0 for a whole k below 0."""
    n, k = exact(n, "n"), exact(k, "k")
    if k < 0 and k.denominator == 1:
        return mpf(0)
    top, *bottom = (_modest(real(value + 1)) for value in (n, k, n - k))
    if mp.isinf(value := mp.gammaprod([top], bottom)):
        raise UndefinedError(f"comb has a pole at n = {show(n)}, k = {show(k)}")
    return value
