"""The second witness: the same formula in mpmath, compared by value with the engine's."""

from contextlib import suppress
from typing import Any

from gmpy2 import mpz
from mpmath import mp, mpf

from ..errors import DomainError, LimitError, UndefinedError
from ..formulas.engine import as_real, is_number
from ..formulas.reference import reference_namespace
from .cells import Cell
from .display import describe
from .judge import entries_of
from .precision import last_place

PAST_PRINTED = 10
MAX_REFERENCE_DIGITS = 5_000

_GUARD_DIGITS = 10
_WITHOUT_A_PLACE = 20
# A value far larger than its printed one is compared to this many more figures, and no more.
_MOST_EXTRA_FIGURES = 30


class DisagreementError(Exception):
    """The two evaluators give different values."""


def cross_check(cell: Cell, inputs: Any, value: Any) -> bool:
    """True if the reference agrees with the engine's value, False if it declines to say."""
    entries = entries_of(value)
    numbers = cell.reading if isinstance(cell.reading, tuple) else ()
    if len(numbers) != len(entries):
        targets = [_Target(entry, None, 0) for entry in entries]
    else:
        options, neighbours = cell.column.options, cell.column.neighbours
        places = [last_place(number, options, neighbours) for number in numbers]
        targets = [
            _Target(entry, place, number.figures + max(0, number.place - (place or number.place)))
            for entry, place, number in zip(entries, places, numbers, strict=True)
        ]
    figures = max((target.figures for target in targets), default=0) + _GUARD_DIGITS
    # A small value may be the difference of two that are near 1, so the last try allows for that.
    deepest = max((-target.place for target in targets), default=0) + figures
    for digits in (figures, 2 * figures + 20, max(4 * figures + 60, deepest)):
        if digits > MAX_REFERENCE_DIGITS:
            return False
        with mp.workdps(digits):
            try:
                second = cell.column.recipe.evaluate(inputs, reference_namespace())
            except UndefinedError as error:
                second = error
            except Exception:  # It lacks the function, refuses the size, or fails to converge.
                return False
            others = entries_of(second)
            if len(others) == len(targets) and all(map(_Target.agrees, targets, others)):
                return True
            shown = ", ".join(_describe(other, figures) for other in others)
    ours = "undefined" if isinstance(value, UndefinedError) else describe(value)
    raise DisagreementError(
        f"the engine gives {ours} and the mpmath reference gives {shown}: no verdict is safe"
    )


class _Target:
    """One of the engine's values, and the decimal place to which it must be confirmed."""

    def __init__(self, value: Any, place: int | None, printed_figures: int) -> None:
        self.value, self.figures, self.place = value, _WITHOUT_A_PLACE, -_WITHOUT_A_PLACE
        self.enclosure = None
        if not is_number(value) or not (real := as_real(value)).is_finite():
            return
        low, high, exponent = real.enclosure(3)
        size = exponent + len(mpz(max(-low, high)).digits())
        if place is not None:
            most = printed_figures + PAST_PRINTED + _MOST_EXTRA_FIGURES
            self.place = max(place - PAST_PRINTED, size - most) if low or high else place - PAST_PRINTED
        elif low > 0 or high < 0:
            self.place = size - _WITHOUT_A_PLACE - printed_figures
        self.figures = max(size - self.place if low or high else 0, PAST_PRINTED)
        self.enclosure = real.enclosure(self.figures + 3)

    def agrees(self, other: Any) -> bool:
        if isinstance(self.value, UndefinedError) or isinstance(other, UndefinedError):
            return isinstance(self.value, UndefinedError) and isinstance(other, UndefinedError)
        with suppress(DomainError, LimitError):
            second = reference_namespace().lift(other)
            if self.enclosure is None:
                return bool(is_number(self.value) and second == mp.inf * as_real(self.value).sign())
            low, high, exponent = self.enclosure
            scale, slack = mpf(10) ** exponent, mpf(10) ** self.place
            return bool(low * scale - slack <= second <= high * scale + slack)
        return not is_number(self.value)


def _describe(value: Any, digits: int) -> str:
    if isinstance(value, UndefinedError):
        return "undefined"
    return str(mp.nstr(value, min(digits, 40))) if isinstance(value, mpf) else describe(value)
