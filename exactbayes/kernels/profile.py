"""The rises and falls of a mixture of beta or gamma densities, along the logit or log of x.

Each component's log density is c + p A(u) + q B(u), where A = log x, and B = log(1 - x) for a
beta and -x for a gamma.
"""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from flint import arb

from ..errors import UndecidedError
from ..real.algebra import ONE, ZERO
from ..real.lazy import lazy_attribute
from ..real.node import Value, ball, log_ball
from ..real.precision import precision
from .gamma_product import log_gamma
from .integrand import logistic_parts, softplus
from .isolation import SignChange, ball_sign, off_centre
from .log_gamma_law import LogGamma
from .logit_beta import LogitBeta
from .warp import Warp

_MAX_BOXES = 20_000
_MAX_DOUBLINGS = 40

Pair = tuple[arb, arb]


class Profile:
    exponents: list[tuple[Value, Value]]  # each component's p and q
    warps: list[Warp]

    def __init__(
        self,
        weights: Sequence[Value],
        parameters: Sequence[tuple[Value, Value]],
        flat: Value = ZERO,
    ) -> None:
        """`flat` is the share of a uniform component, which adds mass and changes no level set."""
        self.weights, self.parameters, self.flat = weights, parameters, flat
        self._describe(parameters)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.weights, self.parameters, self.flat)

    def _describe(self, parameters: Sequence[tuple[Value, Value]]) -> None:
        """Set `exponents` and `warps`."""
        raise NotImplementedError

    def log_scale(self, first: Value, second: Value) -> arb:
        """A component's c."""
        raise NotImplementedError

    def basis(self, u: arb) -> tuple[Pair, Pair, Pair]:
        """A and B, and their first and second derivatives."""
        raise NotImplementedError

    def near_zero(self, x: arb) -> Pair:
        """A' and B over a ball of x that reaches 0."""
        raise NotImplementedError

    def right_sign(self, u: arb) -> int:
        """The sign of the slope everywhere from u on, or 0 if it is not proven."""
        raise NotImplementedError

    def from_line(self, u: arb) -> Pair:
        return self.warps[0].law.from_line(u)

    def working(self, bits: int) -> precision:
        return precision(bits + 48 + 2 * max(warp.law.bulk_guard for warp in self.warps))

    def terms(self) -> list[tuple[arb, arb, arb]]:
        """Each weighted component's c, p and q."""
        return [
            (log_ball(weight) + self.log_scale(*parameters), ball(p), ball(q))
            for weight, parameters, (p, q) in zip(
                self.weights, self.parameters, self.exponents, strict=True
            )
        ]

    def height_and_slope(self) -> Callable[[arb], Pair]:
        """The log density and its derivative, as a function at the working precision."""
        terms = self.terms()

        def at(u: arb) -> Pair:
            (a, b), (a1, b1), _ = self.basis(u)
            heights = [((c + p * a + q * b).exp(), p * a1 + q * b1) for c, p, q in terms]
            total = sum((height for height, _ in heights), arb(0))
            return total.log(), sum(height * slope for height, slope in heights) / total

        return at

    def mass_below(self, u: arb, bits: int) -> arb:
        total = arb(0)
        for weight, warp in zip(self.weights, self.warps, strict=True):
            warp.prepare()
            total += ball(weight) * warp.tails(u, bits)[0]
        return total + ball(self.flat) * (self.from_line(u)[0] - total)

    def left_sign(self, u: arb) -> int:
        """The sign of the slope everywhere up to u, or 0 if it is not proven.

        A component's slope is exp(c + q B) x**p (p A' - q x), which is of order x**p, or x where
        p = 0. Divided by the lowest such power, the sum is bounded down to x = 0.
        """
        edge = self.from_line(u)[0]
        x = edge.union(0)
        a1, b = self.near_zero(x)
        orders = [ONE if p == 0 else p for p, _ in self.exponents]
        lowest, total = min(orders), arb(0)
        for (c, p, q), order, exponents in zip(self.terms(), orders, self.exponents, strict=True):
            power = 1 if order == lowest else (edge ** ball(order - lowest)).union(0)
            total += (c + q * b).exp() * power * (-q if exponents[0] == 0 else p * a1 - q * x)
        return ball_sign(total)

    def _signs(self, terms: list[tuple[arb, arb, arb]], low: arb, high: arb) -> tuple[int, int]:
        """The proven signs of the density's first and second derivatives from low to high."""
        span, middle = low.union(high), ((low + high) / 2).mid()
        (a, b), (_, (a1, b1), (a2, b2)) = self.basis(middle)[0], self.basis(span)
        sums = [[arb(0), arb(0)], [arb(0), arb(0)]]
        for c, p, q in terms:
            slope = p * a1 + q * b1
            log_height = c + p * a + q * b + slope * (span - middle)  # the mean value theorem
            least, most = log_height.lower().exp(), log_height.upper().exp()
            for ends, factor in zip(sums, (slope, slope * slope + p * a2 + q * b2), strict=True):
                ends[0] += factor.lower() * (least if factor > 0 else most)
                ends[1] += factor.upper() * (least if factor < 0 else most)
        first, second = (1 if ends[0] > 0 else -1 if ends[1] < 0 else 0 for ends in sums)
        return first, second

    @lazy_attribute
    def turns(self) -> tuple[int, list[SignChange]]:
        """The sign of the first slope, and a bracket around every change of it, in order."""
        with self.working(64):
            terms = self.terms()
            edges = [arb(2) ** doubling for doubling in range(_MAX_DOUBLINGS)]
            start = next((-edge for edge in edges if self.left_sign(-edge)), None)
            stop = next((edge for edge in edges if self.right_sign(edge)), None)
            stack, turns = [(start, stop)], []
            for boxes in count():
                if start is None or stop is None or boxes > _MAX_BOXES:
                    raise UndecidedError("the mixture's density is too flat to find its turns")
                if not stack:
                    break
                low, high = stack.pop()
                slope, bend = self._signs(terms, low, high)
                if slope:
                    continue
                before, after = (self._signs(terms, end, end)[0] for end in (low, high))
                if not (bend and before and after):
                    cut = off_centre(low, high)
                    stack += [(cut, high), (low, cut)]
                elif before != after:
                    turns.append(SignChange.between(low, high, after))
            return self.left_sign(start), turns


class BetaProfile(Profile):
    def _describe(self, parameters: Sequence[tuple[Value, Value]]) -> None:
        self.exponents = [(a - 1, b - 1) for a, b in parameters]
        self.warps = [Warp(LogitBeta(a, b), ONE) for a, b in parameters]

    def log_scale(self, first: Value, second: Value) -> arb:
        return log_gamma(first + second) - log_gamma(first) - log_gamma(second)

    def basis(self, u: arb) -> tuple[Pair, Pair, Pair]:
        # The logistic is monotone, so its ends bound it over a wide ball.
        ends = zip(logistic_parts(u.lower()), logistic_parts(u.upper()), strict=True)
        t, rest = (one.union(other) for one, other in ends)
        return (-softplus(-u), -softplus(u)), (rest, -t), (-t * rest, -t * rest)

    def near_zero(self, x: arb) -> Pair:
        return 1 - x, (-x).log1p()

    def right_sign(self, u: arb) -> int:
        return -BetaProfile(self.weights, [(b, a) for a, b in self.parameters]).left_sign(-u)


class GammaProfile(Profile):
    def _describe(self, parameters: Sequence[tuple[Value, Value]]) -> None:
        self.exponents = [(shape - 1, rate) for shape, rate in parameters]
        self.warps = [Warp(LogGamma(shape), rate) for shape, rate in parameters]

    def log_scale(self, first: Value, second: Value) -> arb:
        return ball(first) * log_ball(second) - log_gamma(first)

    def basis(self, u: arb) -> tuple[Pair, Pair, Pair]:
        fall = -u.exp()
        return (u, fall), (ball(ONE), fall), (ball(ZERO), fall)

    def near_zero(self, x: arb) -> Pair:
        return ball(ONE), -x

    def right_sign(self, u: arb) -> int:
        return -all(ball(p) < ball(q) * u.exp() for p, q in self.exponents)
