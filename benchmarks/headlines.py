"""The rows that have a speed target of their own."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from scipy import stats

import exactbayes as eb

from . import with_mpmath as mpm, with_others as others
from .harness import Row


def _jeffreys(x: int, n: int) -> Any:
    return eb.binomial_posterior(x, n, "jeffreys")


def _shapes(x: int, n: int) -> tuple[float, float]:
    return x + 0.5, n - x + 0.5


def _exact(x: int, n: int, m: int, y: int) -> tuple[int, int]:
    exact = _jeffreys(x, n).predictive(m).pmf(y).as_fraction()
    return exact.numerator, exact.denominator


def _mpmath(digits: int, guard: int, *call: Any) -> Any:
    return partial(mpm.as_text, digits, guard, *call)


def _predictives() -> Iterator[Row]:
    for case in (3, 19, 21, 14), (11, 22, 18, 7):
        ours, theirs = partial(_exact, *case), partial(others.sympy_predictive, *case)
        work = f"exact predictive, n = {case[1]}, m = {case[2]}"
        yield Row(work, "SymPy `binomial`, `rf`", ours, theirs, None, 20)
    for power in 5, 6:
        case = 3 * 10 ** (power - 1) + 7, 10**power, 10**power, 31 * 10 ** (power - 2)
        ours, theirs = partial(_exact, *case), partial(others.gmpy2_predictive, *case)
        yield Row(
            f"exact predictive, n = m = 10^{power}", "gmpy2 tree, gcd", ours, theirs, None, 10
        )
    x, n, y = 312_345_678, 10**9, 312_350_001
    for digits, target in (1000, 2), (50, 1.5):
        yield Row(
            f"predictive, n = m = 10^9, {digits:,} digits",
            "mpmath `loggamma`",
            lambda digits=digits: _jeffreys(x, n).predictive(n).pmf(y).digits(digits),
            _mpmath(digits, 12, mpm.beta_binomial_pmf, n, *_shapes(x, n), y),
            digits,
            target,
        )
    m = 10**5
    yield Row(
        "whole predictive, m = 10^5, 30 digits",
        "mpmath recurrence, `nstr`",
        lambda: [p.digits(30) for p in _jeffreys(3, 19).predictive(m).pmf(range(m + 1))],
        _mpmath(30, 5, mpm.beta_binomial_masses, m, *_shapes(3, 19), m),
        30,
        2,
    )


def _zellner() -> Iterator[Row]:
    yield Row(
        "Zellner constant, 1,000 digits",
        "`mpmath.quad`",
        lambda: eb.zellner_constant().digits(1000),
        _mpmath(1000, 2, mpm.zellner_constant),
        1000,
        10,
    )

    def ours(x: int, n: int, m: int, y: int) -> str:
        return str(eb.binomial_posterior(x, n, "zellner").predictive(m).pmf(y).digits(50))

    for name, case in ("20", (3, 20, 21, 5)), ("10^6", (300_007, 10**6, 10**6, 300_500)):
        theirs = _mpmath(50, len(str(case[1])) + 2, mpm.zellner_pmf, *case)
        work = f"Zellner predictive, n = {name}, 50 digits"
        yield Row(work, "`mpmath.quad`", partial(ours, *case), theirs, 50, 5)


def _tails() -> Iterator[Row]:
    def interval(x: int, n: int) -> list[str]:
        return [end.digits(50) for end in _jeffreys(x, n).interval(0.95)]

    for x, n in (7, 20), (31, 100), (283, 1000):
        work = f"95% interval, n = {n:,}, 50 digits"
        for is_tuned, peer, target in (False, "one double", 5), (True, "two close doubles", 2):
            theirs = _mpmath(50, 3, mpm.beta_interval_by_findroot, *_shapes(x, n), is_tuned)
            peer = f"mpmath `findroot` on `betainc`, from {peer}"
            yield Row(work, peer, partial(interval, x, n), theirs, 50, target)
    yield Row(
        "95% interval, n = 10^6, 50 digits",
        "Newton on Arb's `beta_lower`",
        partial(interval, 283_117, 10**6),
        partial(others.arb_text, 50, 40, others.arb_beta_interval, *_shapes(283_117, 10**6)),
        50,
        2,
    )

    def cdf(x: int, n: int, k: int) -> str:
        return str(_jeffreys(x, n).predictive(10**6).cdf(k).digits(50))

    work, k = "predictive cdf, m = 10^6, n = {}, 50 digits", 200_000
    theirs = _mpmath(50, 8, mpm.beta_binomial_cdf, 10**6, *_shapes(3, 19), k)
    yield Row(work.format(19), "mpmath recurrence", partial(cdf, 3, 19, k), theirs, 50, 100)
    for name, x, n in ("19", 3, 19), ("10^6", 200_300, 10**6):
        doubles = partial(stats.betabinom.cdf, k, 10**6, *_shapes(x, n))
        yield Row(work.format(name), "SciPy, in doubles", partial(cdf, x, n, k), doubles, 7, 2)


def _decisions() -> Iterator[Row]:
    def greater(x: int, y: int, n: int) -> str:
        return str(eb.prob_greater(_jeffreys(x, n), _jeffreys(y, n)).digits(30))

    peer = "`mpmath.quad`, `betainc`"
    for x, y, n in (12, 7, 20), (312, 283, 1000):
        theirs = _mpmath(30, 3, mpm.difference_sf, *_shapes(x, n), *_shapes(y, n), 0)
        work = f"`prob_greater`, arms of {n:,}, 30 digits"
        yield Row(work, peer, partial(greater, x, y, n), theirs, 30, 100)
    yield Row(
        "`difference(...).sf(0.1)`, arms of 20, 30 digits",
        peer,
        lambda: eb.difference(_jeffreys(12, 20), _jeffreys(7, 20)).sf(0.1).digits(30),
        _mpmath(30, 3, mpm.difference_sf, *_shapes(12, 20), *_shapes(7, 20), "0.1"),
        30,
        10,
    )

    def coverage() -> str:
        return str(eb.coverage(10_000, 0.3, 0.95, "jeffreys").digits(30))

    for by_intervals, name in (True, "intervals"), (False, "tails"):
        doubles = partial(others.scipy_coverage, 10_000, 0.3, by_intervals)
        peer = f"SciPy in doubles, the {name} of all x"
        yield Row("`coverage`, n = 10,000, 30 digits", peer, coverage, doubles, 11, 2)


def rows() -> Iterator[Row]:
    for group in _predictives, _zellner, _tails, _decisions:
        yield from group()
