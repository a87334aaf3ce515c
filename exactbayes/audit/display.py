"""True values and distances as a report shows them. Nothing here decides a verdict."""

from typing import Any

from gmpy2 import mpz

from ..arguments import show
from ..formulas.engine import as_real, is_number
from .precision import Place
from .printed import Number

# (low, high, exponent): the value lies between low and high, times 10**exponent.
Enclosure = tuple[int, int, int]

_SHOWN_DIGITS = 8
_FAR = 290


def describe(value: Any, digits: int = _SHOWN_DIGITS) -> str:
    """Any value of a formula, where no printed number says how many digits to give."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(describe, value[:10]))}{', ...' * (len(value) > 10)}]"
    if not is_number(value) or type(value) is int:
        return show(value)
    real = as_real(value)
    if not real.is_finite():
        return str(real)
    like = Number(0, 0, 0)
    return true_digits(real.enclosure(digits + 3), digits, like) or "?"


def true_digits(enclosure: Enclosure, count: int, like: Number) -> str | None:
    """About `count` correctly rounded digits, in the units and notation of a printed number."""
    low, high, exponent = enclosure
    suffix = "%" if like.percent else ""
    if low <= 0 <= high:
        return _zero(enclosure, like.place - 5, like.percent)
    sign, low, high = ("", low, high) if low > 0 else ("-", -high, -low)
    length = len(mpz(low).digits())
    # Where the ends round apart, the value is next to a tie, which one more digit clears.
    for kept in (count, count + 1, count - 1, count - 2):
        if kept >= length:
            if low == high:
                digits, point = mpz(low).digits().ljust(kept, "0"), exponent + length
                break
            continue
        unit = 10 ** (length - kept)
        rounded, rest = divmod(low + unit // 2, unit)
        if rest and rest + high - low < unit:
            digits = mpz(rounded).digits()
            digits, point = digits[:kept], exponent + length - kept + len(digits)
            break
    else:
        return None
    point += 2 * like.percent
    if like.form == "scientific" or not -8 < point <= max(len(digits), 1):
        return f"{sign}{digits[0]}.{digits[1:]}e{point - 1}{suffix}"
    if point <= 0:
        return f"{sign}0.{'0' * -point}{digits}{suffix}"
    return f"{sign}{digits[:point]}.{digits[point:]}".rstrip(".") + suffix


def _zero(enclosure: Enclosure, place: int, percent: bool) -> str | None:
    """An exact zero, or a value that is zero to so many places but is not proven to be."""
    low, high, exponent = enclosure
    if low == high:
        return "0" + "%" * percent
    if exponent + len(mpz(max(-low, high)).digits()) >= place:
        return None
    place += 2 * percent
    return (f"0.{'0' * -place}" if -30 < place < 0 else f"0e{place}") + "%" * percent


def distance(number: Number, place: Place, enclosure: Enclosure) -> float | None:
    """Printed minus true, in units of the place judged, to three decimals."""
    if place is None:
        return None
    low, _, exponent = enclosure
    digits, own = number.digits, number.place
    if exponent < own - 2 * _FAR - low.bit_length() // 3:
        low, exponent = 0, own  # Too small to show in the difference.
    base = min(exponent, own, place)
    if max(exponent if low else base, own) - place > 1000 * _FAR:
        return None
    difference = int(digits) * 10 ** (own - base) - (low and low * 10 ** (exponent - base))
    try:
        return round(float(difference / 10 ** (place - base)), 3) + 0.0
    except OverflowError:
        return None
