"""Probabilities of neighbouring counts, each from the one before it."""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate, count, islice
from typing import NamedTuple

from flint import arb, ctx
from gmpy2 import mpq

from ..real.algebra import as_node, complement
from ..real.node import Node, Split, Value, ball
from ..real.precision import extra_bits
from .points import TIE_REACH
from .series import in_units

LONGEST_RUN = 512


class Recurrence(NamedTuple):
    """pmf(k + 1) / pmf(k) = factor * prod(k + above) / prod(k + below)."""

    factor: Value
    above: Sequence[Value]
    below: Sequence[Value]

    def at(self, k: int) -> Value:
        above = math.prod((k + offset for offset in self.above), start=self.factor)
        return above / math.prod(k + offset for offset in self.below)


class Run:
    """The counts from `first` to `last`, whose balls are all computed when one is needed."""

    def __init__(
        self,
        mass: Callable[[int], Value],
        cdf: Callable[[int], Value],
        recurrence: Recurrence,
        first: int,
        last: int,
    ) -> None:
        self.args = mass, cdf, recurrence, first, last
        self.mass, self.cdf, self.recurrence, self.first, self.last = self.args
        self._mass_bits = self._tail_bits = 0

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Run, self.args

    def masses(self) -> list[arb]:
        if self._mass_bits < ctx.prec:
            with extra_bits(16):
                self._masses = self._step_through()
            self._mass_bits = ctx.prec
        return self._masses

    def _step_through(self) -> list[arb]:
        factor, above, below = self.recurrence
        unit, *offsets = in_units(*(self.first + offset for offset in (*above, *below)))
        ratio = ball(factor * mpq(unit) ** (len(below) - len(above)))
        term = ball(self.mass(self.first))
        masses, split = [term], len(above)
        steps = zip(*(count(offset, unit) for offset in offsets), strict=False)
        for factors in islice(steps, self.last - self.first):
            term = term * ratio * math.prod(factors[:split]) / math.prod(factors[split:])
            masses.append(term)
        return masses

    def tails(self) -> list[tuple[arb, arb]]:
        """Each tail grows from the end where it is smallest, so nothing cancels."""
        if self._tail_bits < ctx.prec:
            with extra_bits(16):
                later = self.masses()[1:]
                lower = accumulate(later, initial=ball(self.cdf(self.first)))
                upper = accumulate(later[::-1], initial=ball(complement(self.cdf(self.last))))
                self._tails = list(zip(lower, [*upper][::-1], strict=True))
            self._tail_bits = ctx.prec
        return self._tails


class _InRun(Node):
    """One count's entry in a run. Its exact value is that of the count taken alone."""

    reach = TIE_REACH
    known_sign = 1
    within_unit = True

    def alone(self) -> Node:
        raise NotImplementedError

    def estimate_size(self) -> int | None:
        return self.alone().size()

    def build_fraction(self) -> mpq | None:
        return self.alone().fraction()


class RunMass(_InRun):
    def alone(self) -> Node:
        run, k = self.args
        return as_node(run.mass(k))

    def enclose(self) -> arb:
        run, k = self.args
        return run.masses()[k - run.first]

    def complement_ball(self) -> arb:
        return self.alone().complement_ball()


class RunTail(Split, _InRun):
    def alone(self) -> Node:
        run, k = self.args
        return as_node(run.cdf(k))

    def enclose_parts(self) -> tuple[arb, arb]:
        run, k = self.args
        return run.tails()[k - run.first]  # type: ignore[no-any-return]
