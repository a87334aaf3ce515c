"""Collects each `*.audit.toml` file: one test for each table, value and claim.

pytest imports this module in every project that has exactbayes installed, so the rest of the
package is imported only once an audit file is found.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from .errors import ExactBayesError

if TYPE_CHECKING:
    from .audit.spec import Entry


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("exactbayes")
    group.addoption("--audit-strict", action="store_true", help="fail on known discrepancies too")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "AuditFile | None":
    if not file_path.name.lower().endswith(".audit.toml"):
        return None
    return AuditFile.from_parent(parent, path=file_path)


class AuditFile(pytest.File):
    def collect(self) -> Iterator["AuditItem"]:
        from .audit.loading import load_audit
        from .reports.printable import printable

        try:
            entries = load_audit(self.path).entries
        except ExactBayesError as error:
            raise self.CollectError(printable(str(error))) from None
        taken: set[str] = set()
        for position, entry in enumerate(entries, 1):
            # pytest splits a test's id at `::`, and xdist needs the ids to differ.
            name = printable(" ".join(entry.name.replace("::", ": :").split()))
            while name in taken:
                name += f" #{position}"
            taken.add(name)
            yield AuditItem.from_parent(self, name=name, entry=entry)


class AuditItem(pytest.Item):
    def __init__(self, *, entry: "Entry", **arguments: Any) -> None:
        super().__init__(**arguments)
        self.entry = entry
        self.extra_keyword_matches.add(entry.kind)

    def runtest(self) -> None:
        from .audit.running import run_entry
        from .reports.printable import printable
        from .reports.standing import details_of, reason_of, standing_of

        strict = self.config.getoption("audit_strict")
        try:
            section = run_entry(self.entry)
        except ExactBayesError as error:
            raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
        if all(check.verdict == "skipped" for check in section.checks):
            pytest.fail("this table checks nothing: every cell is blank", pytrace=False)
        standing = standing_of(section.checks, strict)
        if standing == "passed":
            return
        reason = reason_of(section)
        # The mark goes on only now, so that it can never hide a new discrepancy. A known one
        # that has come right stands as failed, which is what makes the xfail strict.
        if standing == "known":
            self.add_marker(pytest.mark.xfail(reason=reason, strict=True))
        pytest.fail(f"{reason}\n\n{details_of(section, strict)}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, (self.entry.line or 1) - 1, f"{self.entry.kind}: {self.name}"
