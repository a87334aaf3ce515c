"""The last decimal place that a printed number vouches for."""

from collections import Counter
from functools import lru_cache
from typing import Any

from .printed import Number, Reading
from .spec import Options

# A power of ten, or None where the value must be exact.
Place = int | None
# How many numbers end at each place, and how many have each count of significant figures.
Counts = tuple[Counter[int], Counter[int]]


class Neighbours:
    """The numbers that share a formula. They set the precision of one that lost its zeros."""

    def __init__(self, readings: list[Reading], counts: Counts | None = None) -> None:
        self.readings = readings
        self._counts = counts
        self.place_of = lru_cache(maxsize=1000)(self._place_of)

    def __reduce__(self) -> tuple[Any, ...]:
        self._counts = self._counts or self._count()
        return Neighbours, ([], self._counts)

    def _place_of(self, number: Number) -> Place:
        places, figures = self._counts = self._counts or self._count()
        own = _is_telling(number)
        # The larger place and the smaller count of figures are the coarser.
        by_place = max(
            ((count - (own and place == number.place), place) for place, count in places.items()),
            default=(0, 0),
        )
        by_figures = max(
            ((count - (own and kept == number.figures), -kept) for kept, count in figures.items()),
            default=(0, 0),
        )
        if not by_place[0]:
            bare = number.place == 0 and number.digits in (0, 1) and not number.negative
            return None if bare else number.place
        if by_place[0] > by_figures[0]:
            return min(number.place, by_place[1])
        if not number.digits:
            return None if by_figures[0] > by_place[0] else min(number.place, by_place[1])
        place = number.place + number.figures + by_figures[1]
        return min(number.place, place if by_figures[0] > by_place[0] else max(place, by_place[1]))

    def _count(self) -> Counts:
        places: Counter[int] = Counter()
        figures: Counter[int] = Counter()
        for reading, count in Counter(self.readings).items():
            for number in filter(_is_telling, reading if isinstance(reading, tuple) else ()):
                places[number.place] += count
                figures[number.figures] += count
        del figures[0]  # A zero has none.
        return places, figures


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


def _is_telling(number: Number) -> bool:
    """`0`, `1`, `0.0` and `1.0` are what a saturated column prints, whatever its precision."""
    saturated = number.place in (0, -1) and number.digits in (0, 10**-number.place)
    return number.is_rounded and not saturated
