"""A spreadsheet's number, as its number format shows it."""

import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

# A spreadsheet keeps 15 digits of a double, and rounds halves away from zero.
_STORED = Context(prec=15, rounding=ROUND_HALF_UP)
_WIDE = Context(prec=1000, rounding=ROUND_HALF_UP)

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|[0#?.][0#?,.]*(?:[eE][-+]0+)?|General|.', re.I)
_DIGITS = re.compile(r"([0#?,]*)(?:\.(0*)([#?]*))?(?:[eE][-+](0+))?(?<!,)")
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?[0-9]*\.?[0-9]+)\]")
_COMPARISONS = {
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"=": operator.eq, "<>": operator.ne},
}


class _Section(NamedTuple):
    tokens: list[str]
    condition: re.Match[str] | None


def shown(value: int | float, number_format: str) -> str:
    """The digits on the screen, without thousands separators, and with a minus sign for brackets.

    >>> shown(0.0425, "0.0%"), shown(-3.14e-7, "0.0E+00"), shown(0.1 + 0.2, "General")
    ('4.3%', '-3.1E-07', '0.3')
    """
    number = _STORED.create_decimal(repr(value))
    if not number.is_finite() or abs(number.adjusted()) > 400:
        return str(number)
    tokens = _section(number, _sections(number_format))
    patterns = [token for token in tokens if token[0] in "0#?." or token.lower() == "general"]
    literals = [_literal(token) for token in tokens]
    if not patterns:
        text = "".join(literals)
        return text if any(map(str.isdigit, text)) else _general(number)
    digits = _DIGITS.fullmatch(patterns[0])
    if len(patterns) > 1 or digits is None:
        return _general(number)
    text = _rounded(number.scaleb(2 * min(tokens.count("%"), 1), _WIDE), *digits.groups("")[1:])
    return text + "%" * ("%" in "".join(literals))


@lru_cache(maxsize=256)
def _sections(number_format: str) -> list[_Section]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [
        _Section(tokens, next(filter(None, map(_CONDITION.fullmatch, tokens)), None))
        for tokens in sections[:3]
    ]


def _section(number: Decimal, sections: list[_Section]) -> list[str]:
    if not any(section.condition for section in sections):
        index = 1 if number < 0 else 0 if number else 2
        return sections[index if index < len(sections) else 0].tokens
    for tokens, condition in sections:
        if condition is None or _COMPARISONS[condition[1]](number, Decimal(condition[2])):
            return tokens
    return []


def _literal(token: str) -> str:
    return "" if token[0] in "[_*" else token.strip('"').removeprefix("\\")


def _general(number: Decimal) -> str:
    number = number.normalize(_WIDE)
    return f"{number:f}" if -10 < number.adjusted() < 21 else f"{number:e}"


def _rounded(number: Decimal, required: str, optional: str, exponent_zeros: str) -> str:
    place = Decimal((0, (1,), -len(required + optional)))
    power = number.adjusted() if exponent_zeros and number else 0
    mantissa = number.scaleb(-power, _WIDE).quantize(place, context=_WIDE)
    if exponent_zeros and mantissa.adjusted() > 0:
        mantissa, power = mantissa.scaleb(-1, _WIDE).quantize(place, context=_WIDE), power + 1
    whole, _, decimals = f"{mantissa if mantissa else mantissa.copy_abs():f}".partition(".")
    text = f"{whole}.{decimals.rstrip('0').ljust(len(required), '0')}".rstrip(".")
    return f"{text}E{power:+0{len(exponent_zeros) + 1}d}" if exponent_zeros else text
