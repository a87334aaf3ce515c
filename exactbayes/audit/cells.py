"""A printed result with everything needed to check it: its inputs, formula and options."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..arguments import show
from ..errors import AuditError
from .precision import Neighbours
from .printed import Number, Reading, Word
from .recipe import Recipe
from .results import Check, Verdict
from .spec import Entry, Options, Pin


@dataclass(slots=True)
class Inputs:
    """The variables that a row, or the header of a grid's column, gives."""

    values: dict[str, Any]
    """An `int`, an `mpq` or a text for each. A blank has no entry."""
    numbers: dict[str, Number]
    """How each of those that are `rounded` was printed."""


@dataclass(slots=True)
class Column:
    """A column of results. A `[[value]]` is a column of one cell, with no label."""

    audit: str
    name: str
    label: str | None
    index: int
    recipe: Recipe
    options: Options
    inputs: Inputs
    neighbours: Neighbours
    skip_blanks: bool = False


@dataclass(slots=True)
class Cell:
    column: Column
    row: int | None
    row_inputs: Inputs
    text: str
    reading: Reading
    location: str
    position: tuple[int, int] | None
    known: str | None

    @property
    def inputs(self) -> Mapping[str, Any]:
        across = self.column.inputs.values
        return self.row_inputs.values | across if across else self.row_inputs.values

    def check(
        self,
        verdict: Verdict,
        computed: str | None = None,
        units_off: float | None = None,
        message: str | None = None,
    ) -> Check:
        column = self.column
        known = self.known if verdict == "match" or verdict == "mismatch" else None
        check = Check(
            column.audit, column.name, verdict, self.row, column.label, self.text, computed
        )
        check.units_off, check.known, check.message = units_off, known, message
        check.location, check.position = self.location, self.position
        return check


def input_value(text: str, reading: Reading) -> Any:
    """An input is an exact number, or else its text; None for a blank."""
    if number := single_number(reading):
        value = number.value
        return int(value) if value.denominator == 1 else value
    return None if reading is Word.BLANK else text.strip()


def single_number(reading: Reading) -> Number | None:
    if isinstance(reading, tuple) and len(reading) == 1:
        return reading[0] if reading[0].is_rounded or reading[0].form == "fraction" else None
    return None


def apply_pins(pins: Iterable[tuple[Pin, int | None]], cells: Sequence[Cell]) -> None:
    """Mark the cells that `known` lists name. Each entry comes with the index of its column."""
    by_place: dict[tuple[int | None, int | None], Cell] = {}
    for pin, index in pins:
        by_place = by_place or {(cell.row, cell.column.index): cell for cell in cells}
        cell = by_place.get((pin.row, index))
        if cell is not None and cell.text.split() == pin.printed.split():
            cell.known = pin.why
            continue
        keys = {"row": pin.row, "column": pin.column, "printed": pin.printed}
        entry = ", ".join(f"{key} = {show(value)}" for key, value in keys.items() if value)
        found = f"what is printed there is {show(cell.text)}" if cell else "none is checked there"
        raise AuditError(f"the known entry with {entry} fits no cell: {found}")


def require_rounded_inputs(entry: Entry, rounded: Iterable[str], inputs: Iterable[str]) -> None:
    if unknown := sorted(set(rounded) - set(inputs)):
        kind = "an input" if entry.kind == "table" else "a let that is a plain number"
        raise AuditError(f"rounded names {unknown[0]}, which is not {kind} that a formula reads")
