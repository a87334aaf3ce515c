"""A law's quantile: Halley steps at growing precision, certified by one interval Newton step."""

import math

from flint import arb

from ..errors import LimitError
from ..real.algebra import complement
from ..real.node import Value, ball
from ..real.precision import binary_exponent, precision
from .law import Law
from .root import MAX_STEPS, Bracket


def smaller_tail(q: Value) -> tuple[int, Value]:
    """Which tail is smaller at the quantile q, as an index into `Law.tails`, and its mass."""
    return (1, complement(q)) if ball(q) > 0.5 else (0, q)


def normal_score(log_tail: float) -> float:
    """Roughly how many deviations out a normal tail has this mass (Hastings's approximation)."""
    t = math.sqrt(max(-2 * log_tail, 1.0))
    return t - (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t))


def line_quantile(law: Law, q: Value, bits: int) -> arb:
    """The u with mass q below it, to within about 2**-bits."""
    full = bits + law.lopsided_bits + 8
    with precision(full + law.lopsided_bits + 2 + law.bulk_guard + 7):
        law.prepare()
        side, mass = smaller_tail(q)
        target, rise = ball(mass), 1 - 2 * side
        if not target > 0:
            return arb.nan()
        spread = min(law.spread, 1.5)
        z = -rise * normal_score(max(-1e4, float(target.log())))
        z = max(-4 / spread, min(4 / spread, z))
        u = (law.centre + (spread * z + max(-2, min(2, law.skew * (z * z + 2) / 6)))).mid()
    bracket, work = Bracket(spread), 28
    for _ in range(MAX_STEPS):
        with precision(full + law.guard(u)):
            tail, density = law.tails(u, work)[side], law.density(u, work)
            if not tail > 0:
                return arb.nan()
            if (
                work == full
                and (root := _certify(law, u, rise * (target - tail), density)) is not None
            ):
                if binary_exponent(root.rad()) <= -bits or tail.overlaps(target):
                    return root
            # The log of a tail is close to linear far out, and concave for a log-concave law.
            excess, hazard = rise * (tail / target).log(), density / tail
            bracket.record(u, excess)
            step = -excess.mid() / hazard
            bend = step * (law.slope(u) - rise * hazard) / 2
            if abs(bend) < 0.5:
                step /= 1 + bend
            if work == full and tail.overlaps(target):
                return bracket.ball()
            u = bracket.next_point(u, excess, step)
            settled = min(work - 2, -3 * binary_exponent(abs(excess) + abs(bend) + abs(step)))
        work = full if 2 * settled >= full else max(work, min(3 * settled, full // 2 + 12) + 8)
        work = min(work, full)
    raise LimitError(f"a quantile was not found within the limit of {MAX_STEPS} steps")


def _certify(law: Law, u: arb, shortfall: arb, density: arb) -> arb | None:
    """The root, given the mass that must still be passed going right from u.

    That mass is the distance times the density somewhere on the way. So if dividing it by the
    density over a ball around u gives distances inside that ball, the root is at one of them.
    """
    reach = (2 * shortfall / density).abs_upper()
    if not reach.is_finite():
        return None
    distance = shortfall / law.density(u + arb(0, reach), 0)
    return u + distance if distance.abs_upper() <= reach else None
