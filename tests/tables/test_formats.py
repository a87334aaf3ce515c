import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from tables.documents import BODY, CSV, HEADER, HTML, LATEX, MARKDOWN, SPACED, workbook

from exactbayes.errors import LimitError, TableError
from exactbayes.tables import read_table, read_text
from exactbayes.tables.number_formats import shown


def cells(grid):
    return [row.cells for row in grid.rows]


def tabular(body):
    return f"\\begin{{tabular}}{{ll}}{body}\\end{{tabular}}"


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("t.csv", CSV, [5, 6, 8]),
        ("t.txt", SPACED, [5, 6, 7]),
        ("t.md", MARKDOWN, [6, 7, 8]),
        ("t.TEX", LATEX, [12, 15, 16]),
        ("t.html", HTML, [5, 7, 8]),
    ],
    ids=lambda value: value if str(value).startswith("t.") else "",
)
def test_every_text_format_gives_the_same_grid(tmp_path, name, text, lines):
    (tmp_path / name).write_text(text, encoding="utf-8")
    grid = read_table(tmp_path / name)
    assert grid.header == (HEADER[1:] if text is SPACED else HEADER)
    assert cells(grid) == BODY
    assert grid.caption == "Table 3: Posterior summaries"
    assert [row.line for row in grid.rows] == lines
    assert read_text(text, name) == grid
    assert read_text(text, name, first_line=11).rows[0].line == lines[0] + 10


def test_a_workbook_gives_the_same_grid(tmp_path):
    book = workbook()
    book.create_sheet("Read me", 0).append(["Exported in 2018"])
    book.save(tmp_path / "t.xlsx")
    grid = read_table(tmp_path / "t.xlsx")
    assert (grid.header, cells(grid)) == (HEADER, BODY)
    assert grid.caption == "Table 3: Posterior summaries"
    assert [row.line for row in grid.rows] == [5, 6, 7]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ["\t", ";", "; ", "|"])
def test_files_as_they_are_saved(tmp_path, encoding, line_end, separator):
    rows = [["größe", "CI"], ["0,5", "0,12–0,48"], ["1,5", "5,1 ± 0,3"]]
    (tmp_path / "t.csv").write_bytes(line_end.join(map(separator.join, rows)).encode(encoding))
    grid = read_table(tmp_path / "t.csv")
    assert grid.header + cells(grid) == rows


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"$3.1 \times 10^{-7}$", "3.1e-7"),
        (r"3.1$\times$10\textsuperscript{+7}", "3.1e7"),
        (r"$10^6$", "1e6"),
        (r"$<10^{-4}$", "<1e-4"),
        (r"$2^{10}$", "2^10"),
        (r"0.10$^2$", "0.10"),
        (r"$0.62^{\dagger}$", "0.62"),
        (r"1{,}204", "1,204"),
        (r"1\,204", "1\u2009204"),
        (r"31.5\%", "31.5%"),
        (r"\SI{4.2}{\percent}", "4.2%"),
        (r"5.1 $\pm$ 0.3", "5.1 ± 0.3"),
        (r"$5.1 \pm 0.3$", "5.1 ± 0.3"),
        (r"0.12--0.48", "0.12–0.48"),
        (r"---", "—"),
        (r"\ldots", "…"),
        (r"$\frac{1}{6}$", "1/6"),
        (r"$\left[0.2, \infty\right)$", "[0.2, ∞)"),
        (r"{\bf 0.91}", "0.91"),
        (r"\cellcolor[HTML]{FF0000}0.3", "0.3"),
        (r"\begin{tabular}[c]{@{}c@{}}5.1\\ (1.2)\end{tabular}", "5.1 (1.2)"),
        (r"\makecell{5.1\\(1.2)}", "5.1 (1.2)"),
        (r"0.5$_{\pm 0.1}$", "0.5 ± 0.1"),
        (r"\minus 0.3", r"\minus 0.3"),
    ],
)
def test_latex_cells(latex, text):
    assert cells(read_text(tabular(f"a & b \\\\ 1 & {latex}"), "t")) == [["1", text]]


def test_longtable_and_upward_multirow():
    grid = read_text(
        r"""\begin{longtable}{ll} \caption{Long}\label{long}\\
        n & p \\ \endfirsthead \multicolumn{2}{c}{continued} \\ n & p \\ \endhead
        \multicolumn{2}{r}{next page} \\ \endfoot \hline \endlastfoot
        & 0.1 \\ \multirow{-2}{*}{5} & 0.2 \\ \end{longtable}""",
        "t",
        select="long",
    )
    assert (grid.caption, grid.header) == ("Long", [["n", "p"]])
    assert cells(grid) == [["5", "0.1"], ["5", "0.2"]]


def test_columns_that_print_as_one():
    grid = read_text(
        r"""\begin{tabular}{@{}p{1cm}*{2}{r@{.}l}>{\bf}r@{$\,\pm\,$}l@{}}
        x & \multicolumn{2}{c}{low} & \multicolumn{2}{c}{high} & mean & sd \\
        1 & 0&25 & 5&5 & 5.1 & 0.3 \\ 2 & &125 & \multicolumn{2}{c}{N/A} & 6 & \end{tabular}""",
        "t",
    )
    assert grid.header == [["x", "low", "high", "mean sd"]]
    assert cells(grid) == [["1", "0.25", "5.5", "5.1 ± 0.3"], ["2", ".125", "N/A", "6"]]


def test_latex_rows_without_their_environment():
    assert cells(read_text("n & p \\\\ \\hline\n5 & 0.1 \\\\", "t")) == [["5", "0.1"]]


def test_broken_latex_names_the_line():
    with pytest.raises(TableError, match="t:3: the LaTeX is broken"):
        read_text(tabular("\na & b \\\\\n 1 & 0.5} \\\\\n"), "t")


def test_markdown_loses_no_cell_and_no_row():
    grid = read_text("| | `a|b` | $p(y|x)$ |\n|-|-|-|\n| 1 | 2 | 3 |\n\n| > 150 | - | 6\n", "t")
    assert grid.header == [["", "a|b", "p(y|x)"]]
    assert cells(grid) == [["1", "2", "3"], ["> 150", "-", "6"]]
    with pytest.raises(TableError, match="t:3: this row has 3 cells"):
        read_text("a | b\n--|--\n1 | 2 | 3\n", "t")


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.125, "0.00", "0.13"),
        (1.005, "0.00", "1.01"),
        (0.5, "0.0##", "0.5"),
        (0.042, "0%", "4%"),
        (4.2, '0.0"%"', "4.2%"),
        (1204300, "#,##0", "1204300"),
        (-0.5, "#,##0.00_);[Red](#,##0.00)", "-0.50"),
        (-0.0001, "0.00", "0.00"),
        (0, '0.00;-0.00;"-"', "0"),
        (9.996e-8, "0.00E+00", "1.00E-07"),
        (0.25, "# ?/?", "0.25"),
        (1e-300, "General", "1e-300"),
        (100.0, "@", "100"),
    ],
)
def test_number_formats(value, number_format, text):
    assert shown(value, number_format) == text


def test_workbook_footnotes_and_formulas(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["n", "p", "q"])
    footnoted = CellRichText("0.10", TextBlock(InlineFont(vertAlign="superscript"), "2"))
    book.active.append([True, footnoted, "=1/4"])
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(TableError, match=r"cell C2 .* formula with no stored value"):
        read_table(tmp_path / "t.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "t.xlsx") as unsaved,
        zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as saved,
    ):
        for name in unsaved.namelist():
            saved.writestr(name, unsaved.read(name).replace(b"</f>", b"</f><v>0.25</v>"))
    assert cells(read_table(tmp_path / "saved.xlsx")) == [["TRUE", "0.10", "0.25"]]


TWO_TABLES = {
    "latex": "".join(
        f"\\begin{{table}}{tabular(f'n & p {chr(92) * 2} {n} & 0.5')}"
        f"\\caption{{Table {n}: rates}}\\label{{t{n}}}\\end{{table}}"
        for n in (10, 1)
    ),
    "html": "".join(
        f"<h2>Table {n}: rates</h2><table id=t{n}><tr><td>n<td>p<tr><td>{n}<td>0.5</table>"
        for n in (10, 1)
    ),
    "markdown": "".join(f"## Table {n}: rates {{#t{n}}}\nn|p\n-|-\n{n}|0.5\n\n" for n in (10, 1)),
}


@pytest.mark.parametrize("markup", TWO_TABLES)
def test_select(markup):
    text = TWO_TABLES[markup]
    for select in (2, "t1", "table 1", "Table 1: rates"):
        assert cells(read_text(text, "t", select)) == [["1", "0.5"]]
    for select in (None, "rates", "absent", 0, 3):
        with pytest.raises(TableError, match="1: t10 Table 10: rates\n  2: t1 Table 1: rates"):
            read_text(text, "t", select)


def test_select_a_sheet(tmp_path):
    book = workbook()
    other = book.create_sheet("Other")
    other.append(["n", "p"])
    other.append([1, 0.5])
    book.save(path := tmp_path / "t.xlsx")
    assert cells(read_table(path, "other")) == cells(read_table(path, 2)) == [["1", "0.5"]]
    assert cells(read_table(path, "Table 3")) == BODY
    with pytest.raises(TableError, match="2: Other"):
        read_table(path)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("t.csv", None, "cannot read"),
        ("t.csv", b"", "empty"),
        ("t.csv", b"n,p\n", "no rows"),
        ("t.csv", b"PK\3\4\0\0", "not a text file"),
        ("t.csv", b'n,p\n1,"0.5\n2,0.6\n3,0.7\n', "t.csv:2: a quote"),
        ("t.csv", b"n,p\n1,0.5\n2,0,6\n", "t.csv:3: this row has 3 cells"),
        ("t.csv", b"n,p\n1,0,5\n2,0,6\n", "t.csv:2: this row has 3 cells"),
        ("t.xlsx", b"n,p", "not a readable xlsx"),
        ("t.pdf", b"%PDF", "paste it"),
        ("t.html", b"<p>Nothing</p>", "no table"),
    ],
)
def test_unreadable_files(tmp_path, name, data, message):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(TableError, match=message):
        read_table(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        tabular(r"a & b \\ \multicolumn{2000000000}{c}{1}"),
        tabular("a & b \\\\" + r"\multicolumn{19000}{c}{1} \\" * 500),
        tabular("a & b \\\\ 1 &" + "{" * 10_000 + "}" * 10_000),
        r"\def\a#1{\a{#1#1#1#1}}" + tabular(r"a & b \\ 1 & \a{1}"),
        r"\def\a{\a\a}" + tabular(r"a & b \\ 1 & \a"),
        "<table><tr><td colspan=2000000000>a<tr><td>1</table>",
        "a,b\n" + "1," * 30_000 + "\n" + "1,2\n" * 3,
        "a,b\n" + "1,2\n" * 3_000_000,
    ],
    ids=range(8),
)
def test_limits(text):
    with pytest.raises(LimitError):
        read_text(text, "t")


def test_workbook_limits(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 70_000_000, compresslevel=1)
    with pytest.raises(LimitError, match="unpacks"):
        read_table(path)
    for name, count in (("xl/worksheets/sheet1.xml", 3_100_000), ("xl/styles.xml", 400_000)):
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(name, b"<c/>" * count)
        with pytest.raises(LimitError, match="has more"):
            read_table(path)
    book = workbook()
    book.active["XFD1048576"] = 1
    book.save(path)
    with pytest.raises(LimitError, match="cells"):
        read_table(path)
