"""The last decimal place that a printed number vouches for."""

from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from .printed import Number, Reading
from .spec import Options

# A power of ten, or None where the value must be exact.
Place = int | None


class Look(NamedTuple):
    """What a printed number shows of its precision."""

    place: int
    figures: int
    is_bare: bool
    """`0` or `1`, `0%` or `100%`: what a saturated column prints, whatever its precision."""


class Neighbours:
    """The numbers that share a formula. They set the precision of one that lost its zeros."""

    def __init__(self, readings: list[Reading], looks: Counter[Look] | None = None) -> None:
        self.readings = readings
        self._looks = looks
        self._place_of = lru_cache(maxsize=1000)(self._vote)

    def __reduce__(self) -> tuple[Any, ...]:
        return Neighbours, ([], self._count())

    def place_of(self, number: Number) -> Place:
        return self._place_of(_look(number))

    def _vote(self, own: Look) -> Place:
        others = self._count() - Counter([own])
        if not others:
            return None if own.is_bare and own.place == 0 else own.place
        if own.is_bare and (telling := [look.place for look in others if not look.is_bare]):
            # However many zeros there are, a 0 beside 0.156 must not pass for 0.31.
            coarsest = max(telling)
            others = Counter({look: n for look, n in others.items() if look.place <= coarsest})
        places: Counter[int] = Counter()
        figures: Counter[int] = Counter()
        for look, count in others.items():
            places[look.place] += count
            figures[look.figures] += count if look.figures else 0  # A zero has none.
        # On a tie, the larger place and the smaller count of figures are the coarser.
        place = max(places, key=lambda each: (places[each], each))
        kept = max(figures, key=lambda each: (figures[each], -each))
        lead, by_figures = figures[kept] - places[place], own.place + own.figures - kept
        if lead > 0:
            return min(own.place, by_figures) if own.figures else None
        return min(own.place, max(place, by_figures) if lead == 0 and own.figures else place)

    def _count(self) -> Counter[Look]:
        if self._looks is None:
            self._looks = Counter()
            for reading, count in Counter(self.readings).items():
                for number in reading if isinstance(reading, tuple) else ():
                    if number.is_rounded:
                        self._looks[_look(number)] += count
        return self._looks


def _look(number: Number) -> Look:
    digits, place, figures, _, negative, percent, _ = number
    is_bare = place == -2 * percent and digits in (0, 100**percent) and not negative
    return Look(place, figures, is_bare)


def last_place(number: Number, options: Options, neighbours: Neighbours) -> Place:
    """The place to which a number is judged."""
    digits, own, figures, form, _, percent, _ = number
    if form != "fixed" and form != "scientific":
        return None
    if options.significant is not None:
        return own + figures - options.significant if digits else None
    if options.decimals is not None:
        place = -options.decimals - 2 * percent
        # A table to 2 decimals does not give 3.1e-7, or 1.6e9, to 2 decimals.
        return place if form == "fixed" or not digits or place < own + figures <= 0 else own
    decimals = -own - 2 * percent
    is_whole = form == "fixed" and figures > decimals and not digits % 10**decimals
    return neighbours.place_of(number) if is_whole or not digits else own
