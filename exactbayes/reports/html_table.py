"""A table as it was printed, with each checked cell marked by how far off it is."""

from collections.abc import Iterator
from itertools import groupby

from ..audit.results import Check
from ..tables import Grid
from .escaping import html_text
from .wording import finding

# A longer table shows this many rows, and after them only the rows with a mark.
MAX_PLAIN_ROWS = 500

_MARKS = {
    "near": ("●", "off by up to 1 unit of the last printed place"),
    "far": ("●●", "up to 10 units"),
    "gross": ("●●●", "more"),
    "open": ("?", "no verdict"),
    "stale": ("✓", "listed as known, but right"),
}
LEGEND = '<ul class="legend">{}<li><span class="acknowledged">dashed</span> known</ul>'.format(
    "".join(f'<li><span class="{k}">{mark}</span> {words}' for k, (mark, words) in _MARKS.items())
)


def printed_table(grid: Grid, checks: list[Check]) -> Iterator[str]:
    at = {check.position: check for check in checks if check.position}
    marked = {row for (row, _), check in at.items() if _severity(check)}
    yield '<div class="scroll" tabindex="0"><table>'
    if grid.caption:
        yield f"<caption>{html_text(grid.caption)}</caption>"
    yield f"<thead>{''.join(_header(grid.header))}</thead><tbody>"
    runs = groupby(range(len(grid.rows)), lambda index: index < MAX_PLAIN_ROWS or index in marked)
    for is_shown, run in runs:
        if not is_shown:
            hidden = f"{len(list(run)):,} rows with nothing to mark"
            yield f'<tr><td><td class="divider" colspan="{len(grid.header[0])}">{hidden}'
            continue
        for index in run:
            texts = enumerate(grid.rows[index].cells)
            cells = "".join(_cell(text, at.get((index, column))) for column, text in texts)
            yield f'<tr><th scope="row" class="number">{index + 1}{cells}'
    yield "</tbody></table></div>"


def _header(rows: list[list[str]]) -> Iterator[str]:
    """Header rows, in which a text that was repeated across or down spans again."""
    for depth, row in enumerate(rows, 1):
        is_last = depth == len(rows)
        yield f'<tr><th class="number">{"row" * is_last}'
        below = [""] * len(row) if is_last else rows[depth]
        texts = ["" if text == under else text for text, under in zip(row, below, strict=True)]
        for text, run in groupby(texts):
            span = len(list(run))
            if is_last or not text:
                yield f'<th scope="col">{html_text(text)}' * span
            else:
                yield f'<th class="group" colspan="{span}">{html_text(text)}'


def _severity(check: Check) -> str:
    if check.exit_code() == 2:
        return "open"
    if not check.is_discrepancy:
        return "stale" if check.is_stale else ""
    size = None if check.units_off is None else abs(check.units_off)
    return "gross" if size is None or size > 10 else "far" if size > 1 else "near"


def _cell(text: str, check: Check | None) -> str:
    if check is None or check.verdict == "skipped":
        return f'<td class="input">{html_text(text)}'
    true = f"<small>{html_text(check.computed)}</small>" if check.computed else ""
    if not (severity := _severity(check)):
        return f"<td>{html_text(text)}{true}"
    classes = f"marked {severity}{' acknowledged' * (check.known is not None)}"
    mark = f'<span class="mark">{_MARKS[severity][0]}</span>'
    return (
        f'<td class="{classes}" title="{html_text(finding(check))}">{mark}{html_text(text)}{true}'
    )
