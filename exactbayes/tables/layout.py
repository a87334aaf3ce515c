"""Telling titles, header rows, the body and notes apart, in the same way for every format.

A doubtful row goes to the body: there a wrong guess is a loud error, while in the header or the
notes it would be a result that nobody checks.
"""

import re
from itertools import pairwise, product, takewhile

from ..errors import TableError
from .cells import is_dots, is_number, is_value, is_word
from .grid import Grid, Row, check_size
from .header import MAX_HEADER_ROWS, RESULT, split_header
from .remnants import strip_remnants

MAX_TITLE_ROWS = 100

TITLE = re.compile(r"(?:table|tab\.|tabelle|tableau|tabla)\s*[A-Z]?[-.]?[\dIVX]+\b", re.I)
NOTE = re.compile(r"(?:notes?|sources?|abbreviations?)\s*[:.]|[*†‡§#]+\s*[^\W\d]", re.I)
_OPENED = re.compile(r"[^\[\]()]*[\[(][^\[\]()]+")
_CLOSED = re.compile(r"[^\[\]()]+[\])]")
_ONE_VALUE = re.compile(r"[-−]?(?:\d+,\d+|\d{1,3}(?:[, ]\d{3})+)|[\[(].*")
_WORD = re.compile(r"[^\W\d]{2}")


def arrange(found: list[Row], source: str, caption: str = "") -> Grid:
    """The grid in all the rows that a reader found, titles, empty rows and notes included."""
    rows = [row for row in found if any(row.cells)]
    if not rows:
        raise TableError(f"{source}: the table is empty")
    check_size(len(rows), max(len(row.cells) for row in rows), source)
    strip_remnants(rows)
    _drop_margin(rows)
    after_gap = {b.line for a, b in pairwise(found) if not any(a.cells)}
    start = _count_titles(rows, after_gap)
    titles, rows = rows[:start], rows[start:]
    _refuse_unsplit(rows, source)
    notes = _pop_notes(rows, after_gap)
    _square(rows, source)
    header, body = split_header(rows)
    if not body:
        raise TableError(f"{source}:{rows[-1].line}: the table has a header and no rows of numbers")
    _mark_dividers(body, header)
    captions = titles + [row for row in notes if TITLE.match(_filled(row)[0])]
    caption = caption or " ".join(", ".join(_filled(row)) for row in captions)
    return Grid(source, caption, header, body)


def _filled(row: Row) -> list[str]:
    """The distinct texts in a row."""
    return [cell for cell in dict.fromkeys(row.cells) if cell]


def _drop_margin(rows: list[Row]) -> None:
    margin = 0
    while not any(len(row.cells) > margin and row.cells[margin] for row in rows):
        margin += 1
    if margin:
        for row in rows:
            del row.cells[:margin]


def _count_titles(rows: list[Row], after_gap: set[int]) -> int:
    """How many rows at the top are titles or export details, as against a header."""
    top = rows[: MAX_TITLE_ROWS + 2]
    sizes = [sum(map(bool, row.cells)) for row in top]
    count = 0
    for index, (row, below) in enumerate(pairwise(top)):
        first, size = row.cells[0], sizes[index]
        if not is_word(first):
            break
        if max(sizes) == 1:
            is_title = is_word(below.cells[0])
        elif TITLE.match(first) or (first.startswith("# ") and size < max(sizes)):
            is_title = True
        elif len(_filled(row)) == 1:
            # A lone name above an empty corner is that corner's name.
            is_title = bool(below.cells[0]) or " " in first or below.line in after_gap
        else:
            is_title = all(row.cells[:size]) and _header_follows(top[index + 1 :], size, after_gap)
        if not is_title:
            break
        count += 1
    return count


def _header_follows(rows: list[Row], size: int, after_gap: set[int]) -> bool:
    """Whether, after details such as `Exported,2024-05-01`, a longer row starts the table."""
    for row, below in pairwise(rows):
        cells = [cell for cell in row.cells if cell]
        if is_number(row.cells[0]):
            break
        if len(cells) > size or (row.line in after_gap and len(cells) == size):
            if all(map(is_word, cells)):
                return bool(row.cells[0]) or row.line in after_gap
            return is_word(row.cells[0]) and is_number(below.cells[0])
        if not is_word(row.cells[0]) or len(cells) > 2:
            break
    return False


def _pop_notes(rows: list[Row], after_gap: set[int]) -> list[Row]:
    """Remove the notes at the bottom: from the first remark that no row with values follows."""
    numbered = all(is_number(row.cells[0]) for row in rows[1:3] if not _is_announced(row))
    end = len(rows)
    while end > 2 and (
        _has_no_values(rows[end - 1]) or (numbered and _is_announced(rows[end - 1]))
    ):
        end -= 1
    for index, row in enumerate(rows[end:], end):
        if _is_announced(row) or _is_remark(row, rows[end - 1], row.line in after_gap):
            notes = rows[index:]
            del rows[index:]
            return notes
    return []


def _has_no_values(row: Row) -> bool:
    first, *others = _filled(row)
    return is_word(first) and not any(is_value(cell) or RESULT.match(cell) for cell in others)


def _is_announced(row: Row) -> bool:
    first = _filled(row)[0]
    return bool(NOTE.match(first) or TITLE.match(first))


def _is_remark(row: Row, ordinary: Row, after_gap: bool = False) -> bool:
    """Whether a first cell is a remark, and not the name of a row that lost its results."""
    first = row.cells[0]
    if row.cells[1:2] == [first]:
        return True
    if not _WORD.search(first):
        return False
    if len(_filled(row)) == 1 and is_number(ordinary.cells[0]):
        return True
    extra_words = first.count(" ") - ordinary.cells[0].count(" ")
    return extra_words > (0 if after_gap or first.endswith(".") else 2)


def _refuse_unsplit(rows: list[Row], source: str) -> None:
    """A row typed with another separator is one text, and must not pass as a title or a note."""
    lone = [
        row for row in rows[1:] if not (any(row.cells[1:]) or _ONE_VALUE.fullmatch(row.cells[0]))
    ]
    if not lone:
        return
    shapes = {tuple(map(is_number, row.cells)) for row in rows[:MAX_TITLE_ROWS]}
    for row, separator in product(lone, ";, "):
        shape = tuple(map(is_number, row.cells[0].split(separator)))
        if sum(shape) > 1 and shape in shapes:
            raise TableError(
                f"{source}:{row.line}: the cells of this row are separated by {separator!r}, "
                "unlike those of the others"
            )


def _square(rows: list[Row], source: str) -> None:
    """Make all rows equally wide, without the columns that are empty throughout."""
    for row in rows:
        if len(row.cells) > len(rows[0].cells):
            _mend_intervals(row.cells)
    if _has_row_numbers(rows):
        rows[0].cells.insert(0, "")
    top = takewhile(lambda row: not is_number(row.cells[0]), rows[1:MAX_HEADER_ROWS])
    width = max(len(row.cells) for row in (rows[0], *top))
    for row in rows:
        if len(row.cells) != width:
            if any(row.cells[width:]):
                raise TableError(
                    f"{source}:{row.line}: this row has {len(row.cells)} cells and the header has "
                    f"{width}. If a cell holds the separator, put it in quotes"
                )
            row.cells = row.cells[:width] + [""] * (width - len(row.cells))
    used = [index for index in range(width) if any(row.cells[index] for row in rows)]
    if len(used) < width:
        for row in rows:
            row.cells = [row.cells[index] for index in used]


def _mend_intervals(cells: list[str]) -> None:
    """Join what the commas of a CSV file made of `[0.1, 0.9]`, typed without quotes."""
    for index in range(len(cells) - 1, 0, -1):
        if _OPENED.fullmatch(cells[index - 1]) and _CLOSED.fullmatch(cells[index]):
            cells[index - 1 : index + 1] = [f"{cells[index - 1]}, {cells[index]}"]


def _has_row_numbers(rows: list[Row]) -> bool:
    """R's `write.table` numbers the rows, and leaves no place for that column in the header."""
    width = len(rows[0].cells) + 1
    is_numbered = len(rows) > 2 and all(
        len(row.cells) == width and row.cells[0] == str(number) and row.cells[-1]
        for number, row in enumerate(rows[1:], 1)
    )
    # Under `x,p`, the row `1,0,25` may as well hold a decimal comma.
    return is_numbered and not all(cell.isdigit() for row in rows[1:] for cell in row.cells[-2:])


def _mark_dividers(body: list[Row], header: list[list[str]]) -> None:
    if len(header[0]) == 1:
        return
    ordinary = next((row for row in body if len(_filled(row)) > 1), body[0])
    for row in body:
        cells = row.cells
        if cells[0][:1].isdigit() and cells[1] and cells[1] != cells[0]:
            continue
        first, *others = _filled(row)
        if cells in header or all(map(is_dots, (first, *others))):
            row.divider = True
        elif not others and first == cells[0] and is_word(first):
            row.divider = _is_remark(row, ordinary)
            row.cells = [first] + [""] * (len(cells) - 1)
