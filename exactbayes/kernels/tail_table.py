"""A law's tails at many points, from Taylor polynomials on cells that are built as needed."""

import math
from bisect import bisect_right
from typing import TYPE_CHECKING, NamedTuple

from flint import arb, arb_poly, arb_series, ctx

from ..real.precision import binary_exponent, precision
from .integrand import Box
from .series import LOG_2, plus_or_minus

if TYPE_CHECKING:
    from .law import Law

_RADII = (3, 6, 16)
_REACH = arb(1 + 2**-10)  # a polynomial holds this many half-widths from its cell's middle
_MAX_CELLS = 256
_MAX_HALVINGS = 24
_FARTHEST = 2.0**40


class _Cell(NamedTuple):
    """From low to high, in units from the centre. The polynomial is the tail away from there."""

    low: float
    high: float
    bits: int
    exponent: int  # the tail is below 2**exponent
    middle: arb
    half: arb
    polynomial: arb_poly


class TailTable:
    def __init__(self, law: "Law") -> None:
        self.law, self.centre = law, law.centre
        self.unit = 2.0 ** math.frexp(min(law.spread, 0.5))[1]
        self._lows: list[float] = []
        self._cells: list[_Cell] = []
        self._edges: dict[tuple[float, int], arb] = {}  # outer tails, by position and side
        self._most_bits = 0

    def tail(self, u: arb, direction: int, bits: int) -> arb:
        """The mass in this direction from u, to about `bits` bits."""
        law, z = self.law, float(u - self.centre) / self.unit
        side = -1 if z < 0 else 1
        needed = bits + law.lopsided_bits
        cell = self._cells[bisect_right(self._lows, z) - 1] if self._cells else None
        if not (
            cell
            and cell.low <= z < cell.high
            and cell.bits >= (needed if side == direction else needed + cell.exponent)
        ):
            cell, self._most_bits = None, max(self._most_bits, needed)
            if abs(z) < _FARTHEST or side != direction:
                bound = law.beyond(u.lower() if side > 0 else u.upper(), side)
                exponent = min(0, binary_exponent(bound))
                if side != direction and exponent < -needed:
                    return 1 + plus_or_minus(bound)
                # Far out, the density falls too fast for a cell to serve many points.
                if exponent > -2 * self._most_bits - 100 and abs(z) < _FARTHEST:
                    cell = self._build(z, side, needed + 24 + (side != direction) * exponent)
        if cell is None or not abs(s := (u - cell.middle) / cell.half) < _REACH:
            return law.tails(u, bits)[direction > 0]
        return cell.polynomial(s) if side == direction else 1 - cell.polynomial(s)

    def _build(self, z: float, side: int, bits: int) -> _Cell | None:
        """The widest dyadic cell around z on which a polynomial of modest degree will do."""
        width = 2.0 ** max(2, math.frexp(z)[1] - 1)
        with precision(bits + 2 * self.law.bulk_guard + 64):
            self.law.prepare()
            for _ in range(_MAX_HALVINGS):
                low = math.floor(z / width) * width
                middle = (self.centre + arb(low + width / 2) * self.unit).mid()
                half = arb(width * self.unit / 2)
                if (plan := self._plan(middle, half, side, bits)) is not None:
                    polynomial = self._polynomial(low, width, middle, half, side, bits, plan)
                    exponent = binary_exponent(polynomial(arb(-side)))
                    return self._keep(
                        _Cell(low, low + width, bits, exponent, middle, half, polynomial)
                    )
                width /= 2
        return None

    def _plan(self, middle: arb, half: arb, side: int, bits: int) -> tuple[int, int, arb] | None:
        """A number of terms, the bits that may cancel, and a bound on the density's error.

        By Cauchy, if |f| <= M in a disc r times as wide, the terms from n on sum to at most
        M r**-n / (1 - 1/r).
        """
        least, best = self.law.log_density(middle + side * half), None
        for radius in _RADII:
            reach = (radius * half * _REACH).upper()
            largest = self.law.bound(Box((middle - reach).lower(), (middle + reach).upper(), reach))
            if not largest.is_finite():
                break
            excess = max(0.0, float(largest.log() - least) / LOG_2)
            terms = 2 + int((bits + excess) / math.log2(radius))
            if terms > (best[0] if best else 16 + bits * 3 // 4):
                break
            best = terms, int(excess), largest * 2 / arb(radius) ** terms
        return best

    def _polynomial(
        self,
        low: float,
        width: float,
        middle: arb,
        half: arb,
        side: int,
        bits: int,
        plan: tuple[int, int, arb],
    ) -> arb_poly:
        terms, cancelled, error = plan
        saved, ctx.cap = ctx.cap, terms
        try:
            with precision(bits + cancelled // 2 + self.law.guard(middle) + 8):
                self.law.prepare()
                density = self.law.log_density_series(arb_series([middle, half])).exp()
                # From one point of the cell to another is under three half-widths.
                fall = arb_poly(density.coeffs()).integral() * (-side * half)
        finally:
            ctx.cap = saved
        slack = plus_or_minus(3 * half * error)
        # Adding inward keeps every bit. Subtracting outward may not, but is worth a try.
        inner, outer = (low, low + width)[::side]
        outer_point, inner_point = (self._position(edge, middle, half) for edge in (outer, inner))
        if (inner, side) in self._edges and (outer, side) not in self._edges:
            mass = fall(inner_point) - fall(outer_point) + slack
            self._edges[outer, side] = self._edges[inner, side] - mass
        known = self._edges.get((outer, side))
        if known is None or known.rel_accuracy_bits() < bits - 20:
            known = self.law.tails(middle + half * outer_point, bits)[side > 0]
        polynomial = fall + (known - fall(outer_point) + slack)
        self._edges[outer, side], self._edges[inner, side] = known, polynomial(inner_point)
        return polynomial

    def _position(self, edge: float, middle: arb, half: arb) -> arb:
        return (self.centre + arb(edge) * self.unit - middle) / half

    def _keep(self, cell: _Cell) -> _Cell:
        if len(self._cells) >= _MAX_CELLS:
            self._cells, self._edges = [], {}
        apart = [other for other in self._cells if other.high <= cell.low or other.low >= cell.high]
        self._cells = sorted([*apart, cell], key=lambda each: each.low)
        self._lows = [each.low for each in self._cells]
        return cell
