"""What a table's columns look like, before any formula is known."""

import keyword
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...errors import AuditError
from ...priors import NAMED_PRIORS
from ...tables import Grid
from ..decimal_mark import choose_reader
from ..headers import Headers
from ..inputs import fill_down, read_input
from ..layout import last_number
from ..printed import Reading, Word, single_number

_FRACTION = re.compile(r"[0-9][0-9,. ]*/[0-9,. ]+")


@dataclass
class Target:
    """A column of results, or a whole grid of them (which has no label)."""

    label: str | None
    index: int
    cells: list[tuple[dict[str, Any], Reading]]
    """The variables at each cell, and what is printed there."""


def _value_in_header(texts: list[str]) -> str | None:
    name, equals, value = "".join(texts[-1:]).partition("=")
    return last_number(texts, set()) or (
        value.strip() if equals and name.strip().isidentifier() else None
    )


class Survey:
    def __init__(self, grid: Grid) -> None:
        if not grid.rows:
            raise AuditError(f"{grid.source}: the table has no rows")
        self.headers = Headers(grid.header, len(grid.rows[0].cells))
        self.decimal: str | None = None
        texts = {text for row in grid.rows for text in row.cells}
        try:
            self.read = choose_reader(texts, None)
            self.readings = {text: self.read(text) for text in texts}
        except AuditError:
            self.decimal, self.read = ".", choose_reader(texts, ".")
            self.readings = {text: self.read(text) for text in texts}
        numbered = {n: row.cells for n, row in enumerate(grid.rows, 1) if not row.divider}
        self.skip_rows = self._rows_with_words(numbered)
        rows = [cells for number, cells in numbered.items() if number not in self.skip_rows]
        self.columns = list(map(list, zip(*rows, strict=True)))
        self.rows: list[dict[str, Any]] = [{} for _ in rows]
        self.inputs: dict[str, int] = {}
        """Each name, or `x/n`, that might be an input, and its column."""
        self.across: str | None = None
        self.targets: list[Target] = []
        self._sort_columns()

    def _rows_with_words(self, rows: dict[int, list[str]]) -> list[int]:
        """Totals and the like: rows with a word in a column of numbers."""
        found: set[int] = set()
        for column in zip(*rows.values(), strict=True):
            words = [
                number
                for number, text in zip(rows, column, strict=True)
                if self.readings[text] is Word.UNREADABLE
            ]
            found.update(words if 3 * len(words) <= len(rows) else ())
        return sorted(found) if 2 * len(found) < len(rows) else []

    def _sort_columns(self) -> None:
        in_headers = {
            index: text
            for index in range(1, len(self.columns))
            if (text := _value_in_header(self.headers.texts[index]))
        }
        # Headers such as 2.5% and 97.5% name quantiles.
        if len(in_headers) < 2 or all("%" in text for text in in_headers.values()):
            in_headers = {}
        for index, texts in enumerate(self.columns):
            if index not in in_headers:
                self._sort_column(index, texts)
        if in_headers:
            self._add_grid(in_headers)

    def _sort_column(self, index: int, texts: list[str]) -> None:
        label, filled = self.headers.label(index), texts.copy()
        if not self.targets:
            fill_down(filled)
        if all(map(_FRACTION.fullmatch, filled)) and "x/n" not in self.inputs:
            names = self._new_name("x"), self._new_name("n")
            self._add_input(names, index, [text.split("/") for text in filled])
            return
        numbers = [single_number(self.readings[text]) for text in filled]
        is_prior = all(text.lower() in NAMED_PRIORS["binomial"] for text in filled)
        if is_prior or all(numbers):
            self._add_input([self._new_name(label)], index, [[text] for text in filled])
        if all(
            number and not number.percent and number.value.denominator == 1 for number in numbers
        ):
            return
        readings = [self.readings[text] for text in texts]
        if (
            any(isinstance(reading, tuple) for reading in readings)
            and Word.UNREADABLE not in readings
        ):
            self.targets.append(Target(label, index, list(zip(self.rows, readings, strict=True))))

    def _add_input(self, names: Sequence[str], index: int, parts: list[list[str]]) -> None:
        self.inputs["/".join(names)] = index
        for row, texts in zip(self.rows, parts, strict=True):
            for name, text in zip(names, texts, strict=True):
                row[name] = read_input(text, self.read).value

    def _add_grid(self, in_headers: dict[int, str]) -> None:
        values = {index: read_input(text, self.read).value for index, text in in_headers.items()}
        named = [text.partition("=")[0] for text in self.headers.texts[min(values)] if "=" in text]
        usual = "k" if all(isinstance(value, int) for value in values.values()) else "p"
        self.across = self._new_name(named[-1] if named else usual)
        cells = [
            ({**row, self.across: value}, self.readings[self.columns[index][position]])
            for position, row in enumerate(self.rows)
            for index, value in values.items()
        ]
        self.targets.append(Target(None, min(values), cells))

    def _new_name(self, header: str) -> str:
        text = unicodedata.normalize("NFKC", header).strip()
        if not text.isidentifier():
            text = "_".join(re.findall(r"[a-z][a-z0-9]*", text.lower())) or "column"
        name = "lam" if text == "lambda" else text
        while keyword.iskeyword(name) or name in ("posterior", "each") or name in self.rows[0]:
            name += "_"
        return name
