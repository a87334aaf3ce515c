"""A quantile from nothing but a lazy, strictly increasing cdf."""

import math

from flint import arb, ctx
from gmpy2 import mpq

from ..real.algebra import complement
from ..real.elementary import exp
from ..real.node import Node, Value, log_ball
from ..real.precision import dyadic, precision
from ..real.refine import SMALL_BITS
from .integrand import logistic_parts
from .points import TIE_REACH, LinePoint
from .quantile import smaller_tail
from .root import increasing_root
from .seeds import normal_score
from .simple_fraction import verified_guess


class Coordinate:
    """A map from the whole line to the positive numbers, or to those below 1."""

    def __init__(self, is_bounded: bool) -> None:
        self.is_bounded = is_bounded

    def point(self, u: arb) -> Value:
        """The exact image of an exact u."""
        return 1 / (1 + exp(-dyadic(u))) if self.is_bounded else exp(dyadic(u))

    def from_line(self, u: arb) -> tuple[arb, arb]:
        return logistic_parts(u) if self.is_bounded else (u.exp(), -u.expm1())

    def seed(self, mean: float, deviation: float, score: float) -> tuple[arb, float]:
        """A starting point and a scale on the line, from a normal approximation."""
        x = max(mean + score * deviation, deviation / 20, 1e-300)
        if not self.is_bounded:
            return arb(math.log(x)), min(1.0, max(deviation / x, 1e-200))
        rest = max(1 - x, deviation / 20, 1e-300)
        return arb(math.log(x) - math.log(rest)), min(1.0, max(deviation / x / rest, 1e-200))


class InverseCdf(LinePoint):
    """The x > 0 at which cdf(sign * x) = q.

    The arguments are a `Coordinate`, the cdf, q, the sign, and a rough mean and deviation.
    """

    reach = TIE_REACH // 4

    def locate(self, bits: int) -> arb:
        coordinate, cdf, q, sign, mean, deviation = self.args
        side, mass = smaller_tail(q)
        rise = 1 - 2 * side

        def excess(u: arb, work: int) -> arb:
            below = cdf(sign * coordinate.point(u))
            with precision(work + 8):
                return (
                    sign * rise * (log_ball(complement(below) if side else below) - log_ball(mass))
                )

        score = -rise * normal_score(max(-50.0, float(log_ball(mass))))
        start, scale = coordinate.seed(sign * mean, deviation, sign * score)
        with precision(ctx.prec + 64 - math.frexp(scale)[1]):
            # The root's error is relative to the scale, and only its absolute error matters.
            return increasing_root(excess, start, scale, max(24, bits + math.frexp(scale)[1]))

    def estimate_size(self) -> int | None:
        _, cdf, _, sign, *_ = self.args
        probe = cdf(sign * mpq(1, 3))
        return None if isinstance(probe, Node) and probe.size() is None else 2 * SMALL_BITS

    def build_fraction(self) -> mpq | None:
        _, cdf, q, sign, *_ = self.args
        return verified_guess(self, lambda x: cdf(sign * x), q)
