"""The text of the drafted audit file."""

import os
from collections import Counter
from pathlib import Path

from ...formulas import parse
from ...tables import Grid, read_table
from ..toml_text import key, quoted
from .search import Finding, Search
from .survey import Survey, Target

_MOST_RIVALS = 3


def draft_audit(table: Path, select: str | None, folder: Path) -> str:
    """A commented audit of a table file, for saving in `folder`."""
    grid = read_table(table, select)
    survey, search = Survey(grid), Search()
    findings: dict[int, list[Finding]] = {}
    for target in survey.targets:
        results = {index for index, found in findings.items() if found}
        findings[target.index] = search.best(target, _names_for(target, survey, results))
    # Where the digits leave a choice, the columns most likely share their posterior.
    votes = Counter(each.candidate.posterior for found in findings.values() for each in found)
    for found in findings.values():
        found.sort(key=lambda finding: -votes[finding.candidate.posterior])
    lines = [
        "# A draft. A formula here reproduces the table; check that it is what the text states.",
        *["# The search for formulas was cut short by its time limit."] * search.is_out_of_time,
        f"title = {quoted(table.stem)}",
        '# source = "Journal 4(1), 151-158"',
        "",
        "[[table]]",
        f"name = {quoted(grid.caption[:60].strip() or table.stem)}",
        f"file = {quoted(Path(os.path.relpath(table.resolve(), folder.resolve())).as_posix())}",
        *_reading_keys(select, grid, survey),
        *_checks(survey, findings),
    ]
    return "\n".join(lines) + "\n"


def _names_for(target: Target, survey: Survey, results: set[int]) -> list[str]:
    """The variables that a column may depend on. One with decimals must stand to its left."""
    maybe_results = {other.index for other in survey.targets}
    return [
        name
        for names, index in survey.inputs.items()
        for name in names.split("/")
        if index not in results and (index < target.index or index not in maybe_results)
    ] + ([survey.across] if survey.across and target.label is None else [])


def _reading_keys(select: str | None, grid: Grid, survey: Survey) -> list[str]:
    lines = []
    if select is not None:
        lines.append(f"select = {quoted(select)}")
    lines.append(f"rows = {len(grid.rows)}")
    if survey.skip_rows:
        lines.append(f"skip_rows = {survey.skip_rows}  # These have words in place of numbers.")
    if survey.decimal:
        lines.append('decimal = "."  # The table does not settle this. Is it ","?')
    return lines


def _checks(survey: Survey, findings: dict[int, list[Finding]]) -> list[str]:
    chosen = {index: found[0].candidate for index, found in findings.items() if found}
    used = {name for candidate in chosen.values() for name in parse(candidate.formula).names}
    # Inputs lead a table, so a column that nothing reproduces is one if another follows it.
    last_input = max(
        (index for index in survey.inputs.values() if index not in findings), default=0
    )
    inputs = {
        names: survey.headers.label(index)
        for names, index in survey.inputs.items()
        if names in used or (index not in chosen and (index <= last_input or survey.across))
    }
    lines = [f"# Inputs: {', '.join(inputs) or 'none were recognised'}"]
    renamed = [
        f"{key(name)} = {quoted(label)}"
        for name, label in inputs.items()
        if name != label or "/" in name
    ]
    if renamed:
        lines.append(f"inputs = {{ {', '.join(renamed)} }}")
    posteriors = {candidate.posterior for candidate in chosen.values()}
    shared = len(chosen) > 1 and len(posteriors) == 1 and "" not in posteriors
    if shared:
        lines.append(f"let.posterior = {quoted(posteriors.pop())}")
    targets = [each for each in survey.targets if each.label not in inputs.values()]
    for target in (each for each in targets if each.label is None):
        lines += [f"across = {quoted(survey.across or '')}"]
        lines += _formula_lines("cells", findings[target.index], shared)
    if columns := [each for each in targets if each.label is not None]:
        lines += ["", "[table.columns]"]
    for target in columns:
        lines += _formula_lines(key(target.label or ""), findings[target.index], shared)
    return lines if targets else [*lines, "", "[table.columns]", '# "header" = "formula"']


def _formula_lines(name: str, found: list[Finding], shares_posterior: bool) -> list[str]:
    if not found:
        return [
            "# No usual quantity reproduces this. If it is a result, give its formula:",
            f'# {name} = ""',
        ]
    (candidate, matches, near, tried), *rivals = found
    comment = f"# {candidate.prior}, {candidate.quantity}: {matches} of {tried}"
    if near > matches:
        comment += f", and {near - matches} more within one unit of the last place"
    lines = [comment]
    lines += [f"# As good: {rival.candidate.formula}" for rival in rivals[:_MOST_RIVALS]]
    formula = candidate.template.format("posterior") if shares_posterior else candidate.formula
    return [*lines, f"{name} = {quoted(formula)}"]
