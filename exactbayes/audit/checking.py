"""One cell to its verdict."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..arguments import show
from ..errors import DomainError, ExactBayesError, FormulaError, UndecidedError, UndefinedError
from ..formulas.engine import engine_namespace, force
from .cells import Cell
from .display import describe
from .judge import Outcome, judge
from .printed import Word
from .results import Check
from .rounded_inputs import matching_inputs


def check_cells(cells: Iterable[Cell], cross_check_all: bool) -> Iterator[Check]:
    for cell in cells:
        try:
            yield _check(cell, cross_check_all)
        except UndecidedError as error:
            yield cell.check("undecided", message=str(error))
        except ExactBayesError as error:
            yield cell.check("error", message=str(error))
        except Exception as error:  # A fault in one cell must not lose the other verdicts.
            yield cell.check("error", message=f"internal error: {error!r}")


def evaluate_and_judge(cell: Cell, inputs: Mapping[str, Any]) -> tuple[Any, Outcome]:
    """The formula's value at these inputs, or its `UndefinedError`, and how the cell compares."""
    column = cell.column
    try:
        value = column.recipe.evaluate(inputs, engine_namespace())
        return value, judge(value, cell.reading, column.options, column.neighbours)
    except UndefinedError as error:  # Values are lazy, so judging one may raise it too.
        return error, judge(error, cell.reading, column.options, column.neighbours)


def _check(cell: Cell, cross_check_all: bool) -> Check:
    if cell.reading is Word.BLANK:
        return _check_blank(cell)
    if cell.reading is Word.UNREADABLE:
        hint = "; if the row holds no results, list it in skip_rows" if cell.row else ""
        raise DomainError(f"cannot read {show(cell.text)} as a number{hint}")
    inputs, message = cell.inputs, None
    value, outcome = evaluate_and_judge(cell, inputs)
    matches, computed, units_off = outcome
    if not matches:
        if cell.column.options.rounded and (moved := matching_inputs(cell)):
            inputs = {**inputs, **moved}
            value, (matches, _, _) = evaluate_and_judge(cell, inputs)
            at = ", ".join(f"{name} = {_short(entry)}" for name, entry in moved.items())
            message = f"matches only with rounded inputs, such as {at}"
        elif isinstance(value, UndefinedError):
            message = str(value)
    check = cell.check("match" if matches else "mismatch", computed, units_off, message)
    if cross_check_all or not matches:
        from .cross_check import DisagreementError, cross_check

        try:
            check.cross_checked = cross_check(cell, inputs, value)
        except DisagreementError as error:
            return cell.check("error", computed, units_off, str(error))
    return check


def _check_blank(cell: Cell) -> Check:
    if cell.column.skip_blanks:
        return cell.check("skipped", message="blank")
    try:
        force(value := cell.column.recipe.evaluate(cell.inputs, engine_namespace()))
    except FormulaError:
        raise
    except (UndefinedError, DomainError) as error:
        return cell.check("skipped", message=f"blank, and the formula has no value: {error}")
    hint = '; if that is deliberate, add blanks = "skip"' if cell.row else ""
    return cell.check("error", describe(value), None, f"the cell is blank, but has a value{hint}")


def _short(value: Any) -> str:
    text = describe(value)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text
