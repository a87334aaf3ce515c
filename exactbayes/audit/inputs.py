"""A table's input columns to the values of its variables."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from ..arguments import show
from ..errors import AuditError, ExactBayesError
from .decimal_mark import Reader
from .keys import inside
from .printed import Number, Word, single_number

Result = TypeVar("Result")

_PARAMETERS = re.compile(r"(?:beta|gamma|dirichlet)? ?\((.*)\)", re.IGNORECASE)
_SHARE = re.compile(r"\([0-9.,]+ ?%?\)$")
_AS_ABOVE = frozenset(("", '"', "''", "〃", "″", "”"))


class Input(NamedTuple):
    value: Any
    """An `int` or an `mpq`, a prior's parameters, or else the cell's text; None for a blank."""
    number: Number | None


def read_input(text: str, read: Reader) -> Input:
    reading = read(text)
    if number := single_number(reading):
        return Input(_exact(number), number)
    if prior := _PARAMETERS.fullmatch(text.strip()):
        parts = [
            single_number(read(part)) for part in re.split(";" if ";" in text else ",", prior[1])
        ]
        if len(parts) > 1 and all(parts):
            return Input(tuple(_exact(part) for part in parts if part), None)
    return Input(None if reading is Word.BLANK else text.strip(), None)


def _exact(number: Number) -> Any:
    value = number.value
    return int(value) if value.denominator == 1 else value


def split_input(text: str, names: Sequence[str]) -> list[str]:
    """The parts of a cell such as `7/40`, `7 of 40` or `7/40 (17.5%)`."""
    if len(parts := re.split("/| of ", _SHARE.sub("", text))) == len(names):
        return parts
    if any(map(str.isdigit, text)):
        raise AuditError(f"{show(text)} is not of the form {'/'.join(names)}")
    return [""] * len(names)


def fill_down(texts: list[str]) -> list[int]:
    """Replace each blank or ditto mark by the cell above, and return the positions replaced."""
    if _AS_ABOVE.isdisjoint(texts):
        return []
    filled = []
    for index in range(1, len(texts)):
        if texts[index] in _AS_ABOVE and texts[index - 1] not in _AS_ABOVE:
            texts[index] = texts[index - 1]
            filled.append(index)
    return filled


def convert_column(
    texts: list[str], convert: Callable[[str], Result], place_of: Callable[[int], str]
) -> list[Result]:
    """Convert each distinct text once. An error names the first cell that has the text."""
    results = {}
    for text in dict.fromkeys(texts):
        try:
            results[text] = convert(text)
        except ExactBayesError:
            with inside(place_of(texts.index(text))):
                raise
    return list(map(results.__getitem__, texts))
