"""A `[[table]]` or a `[[value]]` to its cells. Whatever does not fit is refused here."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..arguments import show
from ..errors import AuditError, FormulaError
from ..tables import Grid, Row, read_table, read_text
from .cells import (
    Cell,
    Column,
    Inputs,
    apply_pins,
    input_value,
    require_rounded_inputs,
    single_number,
)
from .decimal_mark import Reader, choose_reader
from .headers import Headers
from .keys import inside
from .layout import Layout, find_layout
from .precision import Neighbours
from .printed import Reading, read_cell
from .recipe import Recipe
from .spec import Entry, Pin, TableSpec, ValueSpec

_AS_ABOVE = ("", '"', "''", "〃", "″", "”")


@dataclass
class Plan:
    """An entry made ready to run. A claim has no cells."""

    entry: Entry
    cells: list[Cell] = field(default_factory=list)
    grid: Grid | None = None
    notes: list[str] = field(default_factory=list)


def plan_value(spec: ValueSpec) -> Plan:
    quantity, inputs, lets = spec.quantity, Inputs({}, {}), dict(spec.lets)
    for name in quantity.options.rounded:
        if name in lets and (number := single_number(read_cell(lets[name].text))):
            inputs.values[name], inputs.numbers[name] = number.value, number
            del lets[name]
    recipe = Recipe(quantity.formula, lets, inputs.values)
    require_rounded_inputs(spec, quantity.options.rounded, recipe.names & set(inputs.values))
    reading = choose_reader([spec.printed], spec.decimal)(spec.printed)
    neighbours = Neighbours([reading])
    column = Column(
        spec.audit, spec.name, None, 0, recipe, quantity.options, Inputs({}, {}), neighbours
    )
    cell = Cell(column, None, inputs, spec.printed, reading, spec.location, None, quantity.known)
    apply_pins([(pin, 0) for pin in quantity.pins], [cell])
    return Plan(spec, [cell])


def plan_table(spec: TableSpec) -> Plan:
    if spec.file is not None:
        grid = read_table(spec.file, spec.select)
    else:
        grid = read_text(spec.text or "", spec.path.name, spec.select, spec.text_line)
    return _TablePlanner(spec, grid).plan()


class _TablePlanner:
    def __init__(self, spec: TableSpec, grid: Grid) -> None:
        self.spec, self.grid = spec, grid
        header, self.rows = _transposed(grid) if spec.transpose else (grid.header, grid.rows)
        _check_rows(spec, len(self.rows))
        self.headers = Headers(header, len(self.rows[0].cells))
        self.layout: Layout = find_layout(spec, self.headers)
        self.notes = list(self.layout.notes)
        quantities = [output.quantity for output in self.layout.outputs.values()]
        self.rounded = {name for quantity in quantities for name in quantity.options.rounded}
        self.read: Reader = choose_reader(list(self.texts()), spec.decimal)
        self.values: dict[str, Any] = {}

    def texts(self) -> Iterator[str]:
        """What settles the decimal mark: the cells in use, and a grid's headers."""
        for output in self.layout.outputs.values():
            yield from output.variables.values()
        rows = [row for number, row in enumerate(self.rows, 1) if self.is_checked(number, row)]
        for index in {*self.layout.outputs, *(index for _, index in self.layout.inputs)}:
            yield from [row.cells[index] for row in rows]

    def is_checked(self, number: int, row: Row) -> bool:
        return not row.divider and number not in self.spec.skip_rows

    def plan(self) -> Plan:
        spec, source, read = self.spec, self.grid.source, self.read
        readings: defaultdict[str, list[Reading]] = defaultdict(list)
        columns = [
            (column, column.index, readings[column.recipe.formula.text], output.quantity.known)
            for column, output in zip(
                self.columns(readings), self.layout.outputs.values(), strict=True
            )
        ]
        cells = []
        for number, row, texts in self.filled_rows():
            location = f"{source}:{row.line}"
            try:
                inputs = self.row_inputs(texts)
                for column, index, siblings, known in columns:
                    position: tuple[int, int] | None = (number - 1, index)
                    if spec.transpose:
                        location, position = self.untransposed(number, index)
                    siblings.append(reading := read(text := texts[index]))
                    cells.append(Cell(column, number, inputs, text, reading, location, position, known))
            except Exception:
                with inside(f"row {number} ({location})"):
                    raise
        if not cells:
            raise AuditError("it checks nothing: every row is skipped")
        apply_pins(self.pins(), cells)
        if dividers := [number for number, row in enumerate(self.rows, 1) if row.divider]:
            self.notes.append(f"Titles or dots, not checked: {_rows(dividers)}.")
        return Plan(spec, cells, self.grid, self.notes)

    def columns(self, readings: defaultdict[str, list[Reading]]) -> list[Column]:
        spec, columns = self.spec, []
        recipes: dict[tuple[str, ...], Recipe] = {}
        for index, (label, quantity, header_texts) in self.layout.outputs.items():
            key, inputs = (quantity.formula.text, *header_texts), Inputs({}, {})
            with inside("cells" if header_texts else f"column {show(label)}"):
                for name, text in header_texts.items():
                    self.bind(inputs, name, text)
                if key not in recipes:
                    recipes[key] = self.recipe(quantity.formula, [*header_texts])
            neighbours = Neighbours(readings[quantity.formula.text])
            neighbours = next(
                (other.neighbours for other in columns[-1:] if other.recipe is recipes[key]),
                neighbours,
            )
            columns.append(
                Column(
                    *(spec.audit, spec.name, label, index, recipes[key], quantity.options),
                    *(inputs, neighbours, spec.skip_blanks),
                )
            )
        inputs_read = {name for recipe in recipes.values() for name in recipe.variables}
        require_rounded_inputs(spec, self.rounded, inputs_read)
        return columns

    def recipe(self, formula: Any, header_variables: list[str]) -> Recipe:
        try:
            return Recipe(formula, self.spec.lets, [*self.layout.variables, *header_variables])
        except (FormulaError, AuditError) as error:
            if "unknown name" not in str(error):
                raise
            raise AuditError(
                f"{error}{'' if str(error).endswith('?') else '.'} {self.headers.listing()}. To "
                'read a column as a variable, add inputs = { variable = "header" }'
            ) from None

    def filled_rows(self) -> Iterator[tuple[int, Row, list[str]]]:
        """The rows to check, a blank in the leading inputs replaced by the cell above."""
        first_output = min(self.layout.outputs)
        leading = sorted({index for _, index in self.layout.inputs if index < first_output})
        repeated: defaultdict[int, list[int]] = defaultdict(list)
        above = [""] * first_output
        for number, row in enumerate(self.rows, 1):
            texts = row.cells
            for index in leading:
                if texts[index] in _AS_ABOVE and above[index]:
                    texts = [*texts[:index], above[index], *texts[index + 1 :]]
                    repeated[index] += [number] * self.is_checked(number, row)
            above = texts
            if self.is_checked(number, row):
                yield number, row, texts
        for index, numbers in repeated.items():
            if numbers:
                label = self.headers.label(index)
                self.notes.append(f"A blank {label} repeats the cell above: {_rows(numbers)}.")

    def row_inputs(self, texts: list[str]) -> Inputs:
        inputs = Inputs({}, {})
        for names, index in self.layout.inputs:
            if len(names) == 1:
                self.bind(inputs, names[0], texts[index])
            elif len(parts := texts[index].split("/")) == len(names):
                for name, part in zip(names, parts, strict=True):
                    self.bind(inputs, name, part)
            elif any(map(str.isdigit, texts[index])):
                raise AuditError(f"{show(texts[index])} is not of the form {'/'.join(names)}")
        return inputs

    def bind(self, inputs: Inputs, name: str, text: str) -> None:
        if text not in self.values:
            self.values[text] = input_value(text, self.read(text))
        if (value := self.values[text]) is not None:
            inputs.values[name] = value
        if name in self.rounded and (number := single_number(self.read(text))):
            inputs.numbers[name] = number

    def untransposed(self, number: int, index: int) -> tuple[str, tuple[int, int] | None]:
        body_row = index - len(self.grid.header)
        if body_row < 0:
            return self.grid.source, None
        return f"{self.grid.source}:{self.grid.rows[body_row].line}", (body_row, number)

    def pins(self) -> Iterator[tuple[Pin, int]]:
        outputs = self.layout.outputs
        labels = {output.label: index for index, output in outputs.items()}
        groups = [(self.spec.pins, list(outputs))]
        for quantity in filter(None, [*self.spec.columns.values(), self.spec.cells]):
            own = [index for index, output in outputs.items() if output.quantity is quantity]
            groups.append((quantity.pins, own))
        for pins, indices in groups:
            for pin in pins:
                if pin.row is None or (pin.column is None and len(indices) > 1):
                    raise AuditError(f"the known entry {show(pin.printed)} needs a row and a column")
                if pin.column is None:
                    yield pin, indices[0]
                elif pin.column in labels:
                    yield pin, labels[pin.column]
                else:
                    with inside("known"):
                        index = self.headers.find(pin.column)
                    yield pin, index


def _transposed(grid: Grid) -> tuple[list[list[str]], list[Row]]:
    """The first column becomes the header, and the header rows become the leading columns."""
    first, *others = map(list, zip(*grid.header, *(row.cells for row in grid.rows), strict=True))
    return [first], [Row(cells, grid.rows[0].line) for cells in others]


def _check_rows(spec: TableSpec, count: int) -> None:
    if spec.rows is not None and spec.rows != count:
        raise AuditError(f"rows = {spec.rows}, but the table has {count} body rows")
    if not count:
        raise AuditError("it checks nothing: the table has no body rows")
    if outside := sorted(number for number in spec.skip_rows if not 1 <= number <= count):
        raise AuditError(f"skip_rows has {show(outside[0])}, but the rows run from 1 to {count}")


def _rows(numbers: list[int]) -> str:
    more = f" and {len(numbers) - 8:,} more" if len(numbers) > 8 else ""
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:8]))}{more}"
