"""What LaTeX, HTML, Markdown and spreadsheets share: raised text, and cells that span."""

import re
from typing import NamedTuple

from .cells import tidy
from .grid import Row, check_cells, check_size

_OPEN, _CLOSE = "\ue000", "\ue001"
_EXPONENT = rf"{_OPEN} *([-−–+]?) *(\d+) *{_CLOSE}"
_POWER_OF_TEN = re.compile(rf"(?:(?<=\d)\s*[×x·⋅∙*]\s*|(?<![\w.,]))10\s*{_EXPONENT}")
_POWER = re.compile(rf"(?<![\w.,])(?:([^\W\d])|(\d+)){_EXPONENT}")
_LOWERED_SPREAD = re.compile(r"(?<=\d) ?_(?= ?[±(\[])")
_RAISED = re.compile(f"{_OPEN}[^{_OPEN}{_CLOSE}]*{_CLOSE}")


def raised(text: str) -> str:
    """Mark a superscript, for `plain` to read as an exponent or to drop as a footnote mark."""
    return f"{_OPEN}{text}{_CLOSE}"


def plain(text: str) -> str:
    """A cell's final text.

    >>> plain("3.1 × 10" + raised("−7")), plain("0.10" + raised("2")), plain("R" + raised("2"))
    ('3.1e-7', '0.10', 'R^2')
    """
    if _OPEN in text:
        text = _POWER.sub(_power, _POWER_OF_TEN.sub(_power_of_ten, text))
        while _RAISED.search(text):
            text = _RAISED.sub("", text)
    return tidy(_LOWERED_SPREAD.sub(" ", text) if "_" in text else text)


def _power_of_ten(match: re.Match[str]) -> str:
    mantissa = "1" if match[0].startswith("10") else ""
    return f"{mantissa}e{'' if match[1] in '+' else '-'}{match[2]}"


def _power(match: re.Match[str]) -> str:
    letter, whole, sign, exponent = match.groups("")
    is_footnote = whole and not sign and len(exponent) == 1
    return whole if is_footnote else f"{letter}{whole}^{sign}{exponent}"


class Span(NamedTuple):
    """A block of cells that share one text. Rows and columns count from 0."""

    text: str
    rows: range
    columns: range


def fill_spans(rows: list[Row], spans: list[Span], source: str) -> None:
    """Repeat the text of each span in the empty cells that it covers."""
    covered = 0
    for span in spans:
        inside = rows[max(span.rows.start, 0) : span.rows.stop]
        check_size(len(inside), span.columns.stop, source)
        covered += len(inside) * len(span.columns)
        check_cells(covered, source)
        for row in inside:
            row.cells += [""] * (span.columns.stop - len(row.cells))
            for column in span.columns:
                row.cells[column] = row.cells[column] or span.text


def span_size(text: str) -> int:
    """The number in a `colspan` or the like, or 1. An absurd one stays absurd, for the limits."""
    match = re.match(r"\s*([-+]?[0-9]{1,12})", text)
    return int(match[1]) if match else 1
