"""The last decimal place that a printed number vouches for."""

from collections import Counter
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

    def __reduce__(self) -> tuple[Any, ...]:
        self._counts = self._counts or self._count()
        return Neighbours, ([], self._counts)

    def place_of(self, number: Number) -> Place:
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
        numbers = [
            number
            for reading in self.readings
            if isinstance(reading, tuple)
            for number in reading
            if _is_telling(number)
        ]
        figures = Counter(number.figures for number in numbers if number.digits)
        return Counter(number.place for number in numbers), figures


def last_place(number: Number, options: Options, neighbours: Neighbours) -> Place:
    """The place to which a number is judged."""
    if number.form != "fixed" and number.form != "scientific":
        return None
    if options.significant is not None:
        return number.place + number.figures - options.significant if number.digits else None
    if options.decimals is not None:
        place = -options.decimals - 2 * number.percent
        # A table to 2 decimals does not give 3.1e-7, or 1.6e9, to 2 decimals.
        if (
            number.form == "fixed"
            or not number.digits
            or place < number.place + number.figures <= 0
        ):
            return place
        return number.place
    return neighbours.place_of(number) if _may_have_lost_zeros(number) else number.place


def _may_have_lost_zeros(number: Number) -> bool:
    decimals = -number.place - 2 * number.percent
    if number.figures <= decimals or number.form != "fixed":
        return not number.digits
    return bool(number.digits % 10**decimals == 0)


def _is_telling(number: Number) -> bool:
    """`0`, `1`, `0.0` and `1.0` are what a saturated column prints, whatever its precision."""
    saturated = number.place in (0, -1) and number.digits in (0, 10**-number.place)
    return number.is_rounded and not saturated
