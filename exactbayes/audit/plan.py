"""An entry of an audit to its cells. Whatever does not fit is refused here."""

from dataclasses import dataclass, field

from ..errors import AuditError
from ..tables import Grid, as_printed, read_table, read_text
from .cells import Cell, Column, apply_pins
from .decimal_mark import choose_reader
from .inputs import read_input
from .precision import Neighbours
from .printed import read_cell
from .recipe import Recipe
from .spec import Entry, TableSpec, ValueSpec
from .table_cells import TableCells


@dataclass
class Plan:
    """An entry made ready to run. A claim has no cells."""

    entry: Entry
    cells: list[Cell] = field(default_factory=list)
    grid: Grid | None = None
    notes: list[str] = field(default_factory=list)


def plan_entry(entry: Entry) -> Plan:
    if isinstance(entry, ValueSpec):
        return Plan(entry, [_value_cell(entry)])
    if not isinstance(entry, TableSpec):
        return Plan(entry)
    if entry.file is not None:
        grid = read_table(entry.file, entry.select)
    else:
        grid = read_text(entry.text or "", entry.path.name, entry.select, entry.text_line)
    table = TableCells(entry, grid)
    return Plan(entry, table.cells(), grid, table.notes)


def _value_cell(spec: ValueSpec) -> Cell:
    quantity, lets, values, numbers = spec.quantity, dict(spec.lets), {}, []
    # A value has no input columns: its rounded inputs are lets that are plain numbers.
    for name in dict.fromkeys(quantity.options.rounded):
        values[name], number = read_input(lets.pop(name).text if name in lets else "", read_cell)
        if number is None:
            raise AuditError(f"rounded names {name}, which is not a let that is a plain number")
        numbers.append(number)
    recipe = Recipe(quantity.formula, lets, values)
    text = as_printed(spec.printed)
    reading = choose_reader([text], spec.decimal)(text)
    column = Column(
        spec.audit,
        spec.name,
        spec.path.name,
        None,
        0,
        recipe,
        quantity.options,
        Neighbours([reading]),
    )
    cell = Cell(
        column, None, values, tuple(numbers), spec.printed, reading, spec.line, None, quantity.known
    )
    apply_pins([(pin, 0) for pin in quantity.pins], [cell])
    return cell
