"""Text whose columns are set by spaces, as pasted from a PDF or printed by R."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ..errors import TableError
from .cells import is_number, is_value, is_word, tidy
from .grid import Row, check_size
from .layout import NOTE, TITLE

_CONSOLE_PREFIX = re.compile(r"^ *(?:#>|##)", re.M)
_NO_CONTENT = re.compile(r"[-=_─━+ ]{4,}|> [^\W\d].*|# (?:A tibble|ℹ|\.\.\.|…).*")
# One cell holds a bracket or a quotation whole, and both sides of `±`, `=`, `to` and `× 10`.
_PIECE = r'(?:"[^"]{0,200}"|[\[(][^\[\]()]{0,200}[\])]|[^ ])+'
_JOINT = r" (?:±|\+/-|=|to|[×x·](?= 10)) |(?<=[<>≤≥±]) (?=[-−.\d])|(?<=\d) (?=%|\*+(?: |$))"
_TOKEN = re.compile(rf"{_PIECE}(?:(?:{_JOINT}|(?<=\d%) (?=C[Ir]|HPD|HDI|[iI]nterval)){_PIECE})*")


class _Token(NamedTuple):
    text: str
    start: int
    end: int


_Line = list[_Token]
_Joins = Callable[[_Token, _Token], bool]


def _one_space_apart(left: _Token, right: _Token) -> bool:
    return right.start - left.end == 1


def _number_and_bracket(left: _Token, right: _Token) -> bool:
    return _one_space_apart(left, right) and right.text[0] in "(["


def _two_words(left: _Token, right: _Token) -> bool:
    return _one_space_apart(left, right) and is_word(left.text) and is_word(right.text)


# The ways in which a cell may hold a space, in the order in which they are tried.
_JOINS: tuple[_Joins, ...] = (lambda *_: False, _number_and_bracket, _one_space_apart, _two_words)


def read(text: str, source: str, first_line: int) -> list[Row]:
    check_size(len(text) // 4, 1, source)
    texts = _CONSOLE_PREFIX.sub("", text).expandtabs().split("\n")
    lines = {
        number: [_Token(match[0], *match.span()) for match in _TOKEN.finditer(line)]
        for number, line in enumerate(texts, first_line)
        if line.strip() and not _NO_CONTENT.fullmatch(line.strip())
    }
    data = [number for number, line in lines.items() if _is_data(line)]
    if not data:
        return [Row([_whole(line)], number) for number, line in lines.items()]
    above = [number for number in lines if number < data[0] and not _is_remark(lines[number])]
    heading = above[-1] if above else data[0]
    joins = _choose_joins(lines[heading], [lines[number] for number in data])
    columns = _columns([_joined(lines[number], joins) for number in data])
    aligned = any("  " in texts[number - first_line] for number in (heading, *data)) and all(
        left[1] < right[0] for left, right in pairwise(columns)
    )
    # In a grid the numbers at the top are the header, and the words above them a title.
    if len(data) > 1 and is_word(lines[data[0]][0].text) and is_number(lines[data[1]][0].text):
        heading = data[0]
    elif above and all(token.text[0] == "<" for token in lines[heading]) and len(above) > 1:
        heading = above[-2]
    rows, numeric = [], set(data)
    for number, line in lines.items():
        if number < heading or (
            number > heading
            and number not in numeric
            and _is_label(line, columns, number > data[-1])
        ):
            cells: list[str] | None = [_whole(line)]
        else:
            cells = _fit(_joined(line, joins), line, columns, aligned, number <= data[0])
        if cells is None:
            raise TableError(
                f"{source}:{number}: cannot tell which of the {len(columns)} columns the entries "
                "of this line belong to. Line the columns up, or put tabs or semicolons between them"
            )
        rows.append(Row([tidy(cell.strip('"')) for cell in cells], number))
    return rows


def _whole(line: _Line) -> str:
    return tidy(" ".join(token.text for token in line))


def _is_remark(line: _Line) -> bool:
    return bool(TITLE.match(text := _whole(line)) or NOTE.match(text))


def _is_data(line: _Line) -> bool:
    """Whether a line ends in values or is largely made of them, unlike a sentence."""
    values = [is_value(token.text) for token in line]
    if _is_remark(line) or not any(values):
        return False
    return (values[0] and values[-1]) or 2 * sum(values) >= len(values) or values[-2:] == [True] * 2


def _is_label(line: _Line, columns: list[tuple[int, int]], below_table: bool) -> bool:
    """Whether a line with few values is one text, as against a row with words in its cells."""
    if _is_remark(line):
        return True
    if len(line) != len(columns):
        return len(line) > len(columns) or not any(is_value(token.text) for token in line[1:])
    return below_table and not any(is_value(token.text) for token in line)


def _joined(line: _Line, joins: _Joins) -> _Line:
    cells = line[:1]
    for left, right in pairwise(line):
        if joins(left, right):
            cells[-1] = _Token(f"{cells[-1].text} {right.text}", cells[-1].start, right.end)
        else:
            cells.append(right)
    return cells


def _choose_joins(heading: _Line, data: list[_Line]) -> _Joins:
    """The first way to join tokens that makes the rows as wide as the header, or else equal."""
    widths = [{len(_joined(line, joins)) for line in data[:1000]} for joins in _JOINS]
    wanted = [len(heading), len(_joined(heading, _one_space_apart))]
    # An indented header stands over R's row names.
    if heading[0].start > min(line[0].end for line in data):
        wanted = [width + 1 for width in wanted] + wanted
    for width in wanted:
        for joins, found in zip(_JOINS, widths, strict=True):
            if max(found) == width > 1 and not _joins_numbers(data[:1000], joins):
                return joins
    for joins, found in zip(_JOINS, widths, strict=True):
        if len(found) == 1 and not _joins_numbers(data[:1000], joins):
            return joins
    return _JOINS[0]


def _joins_numbers(data: list[_Line], joins: _Joins) -> bool:
    return any(
        joins(left, right)
        and is_number(left.text)
        and right.text[0] not in "(["
        and is_number(right.text)
        for line in data
        for left, right in pairwise(line)
    )


def _columns(data: list[_Line]) -> list[tuple[int, int]]:
    """Where each column starts and ends, going by the rows that have every cell."""
    width = max(map(len, data))
    full = [line for line in data if len(line) == width]
    return [
        (min(token.start for token in column), max(token.end for token in column))
        for column in zip(*full, strict=True)
    ]


def _fit(
    cells: _Line, tokens: _Line, columns: list[tuple[int, int]], aligned: bool, is_header: bool
) -> list[str] | None:
    """A line's text in each column: by count if that settles it, or else by position."""
    splits = [cells, tokens, _joined(tokens, _one_space_apart)] if is_header else [cells]
    over_row_names = is_header and tokens[0].start > columns[0][1]
    for split in splits:
        if len(split) + over_row_names == len(columns):
            return [""] * over_row_names + [token.text for token in split]
    if not aligned:
        lacks_corner = is_header and len(tokens) + 1 == len(columns) and is_number(tokens[0].text)
        return ["", *(token.text for token in tokens)] if lacks_corner else None
    check_size(len(tokens), len(columns), "a line of the table")
    texts = [""] * len(columns)
    for token in tokens if is_header else cells:
        gaps = [max(start, token.start) - min(end, token.end) for start, end in columns]
        nearest = gaps.index(min(gaps))
        if texts[nearest] and not is_header:
            return None
        texts[nearest] += f" {token.text}"
    return texts
