"""The report for programs: every check, one to a line."""

import json
from operator import attrgetter

from ..audit.results import Report

VERSION = 1
_FIELDS = (
    *("audit", "name", "row", "column", "printed", "computed", "units_off", "verdict", "known"),
    *("causes", "cross_checked", "counterexample", "location", "message"),
)


def render(report: Report) -> str:
    values, encode = attrgetter(*_FIELDS), json.JSONEncoder(allow_nan=False).encode
    checks = []
    for check in report.checks:
        fields = dict(zip(_FIELDS, values(check), strict=True))
        if check.verdict != "mismatch":
            fields["causes"] = None
        checks.append(encode(fields))
    notes = [
        encode({"audit": audit.title, "name": section.name, "note": note})
        for audit in report.audits
        for section in audit.sections
        for note in section.notes
    ]
    return (
        f'{{"version": {VERSION},\n "summary": {encode(report.summary)},\n'
        f' "checks": {_array(checks)},\n "notes": {_array(notes)}}}\n'
    )


def _array(lines: list[str]) -> str:
    return "[" + ",".join(f"\n  {line}" for line in lines) + "]"
