"""Times exactbayes beside its peers, and prints Markdown tables."""

import argparse
import contextlib
import io
import json
import statistics
import tempfile
from collections.abc import Iterable
from pathlib import Path

import exactbayes as eb
from exactbayes.cli import main as command_line

from . import headlines, processes, survey
from .harness import Row, Timing, duration, measure, print_header, print_row, timed

_SHORT = 100e-6  # below this many seconds, a peer's time is mostly the cost of a Python call


def _ratio(ratio: float, target: float) -> str:
    text = f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.2g}x" if ratio < 1 else f"{ratio:.1f}x"
    return text if ratio >= target else f"**{text}, short**"


def _with_targets(rows: Iterable[Row], only: str) -> bool:
    """Print the table, and say whether every pair of answers agreed."""
    print_header("Work", "Against", "exactbayes", "Peer", "Faster by", "Target")
    all_agree = True
    for row in (row for row in rows if only in row.work):
        timing, target = measure(row), row.target or 0
        all_agree &= not timing.peer_fault
        times = duration(timing.ours), timing.peer_fault or duration(timing.theirs)
        print_row(row.work, row.peer, *times, _ratio(timing.ratio, target), f"{target:.3g}x")
    return all_agree


def _survey_target(row: Row, timing: Timing) -> float:
    if row.peer == "Arb":
        return 1 / 1.5 if timing.theirs > _SHORT else 0
    return 2 if timing.theirs > _SHORT else 1


def _other_interfaces(formula: str, row: Row) -> tuple[str, str]:
    """The same call through `eval` and `verify`, inside this process."""
    answer = row.ours()
    printed = answer if isinstance(answer, str) else f"[{', '.join(answer)}]"
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        audit = Path(folder, "one.audit.toml")
        audit.write_text(
            f'[[value]]\nname = "one"\nprinted = "{printed}"\nformula = {json.dumps(formula)}'
        )
        evaluated, _ = timed(lambda: command_line(["eval", formula, "--digits", str(row.digits)]))
        verified, report = timed(lambda: eb.verify(audit))
    if report.exit_code:
        raise RuntimeError(f"verify does not accept {formula}")
    return duration(evaluated), duration(verified)


def _survey(options: argparse.Namespace) -> None:
    interfaces = ("`eval`", "`verify`") if options.interfaces else ()
    print_header("Work", "Against", "exactbayes", "Peer", "Faster by", *interfaces)
    ratios: dict[str, list[float]] = {"mpmath": [], "Arb": []}
    for formula, row in survey.rows(options.seed, options.patience):
        if options.only in row.work:
            timing = measure(row)
            cells = [duration(timing.ours), timing.peer_fault, ""]
            if not timing.peer_fault:
                ratios[row.peer].append(timing.ratio)
                cells[1:] = (
                    duration(timing.theirs),
                    _ratio(timing.ratio, _survey_target(row, timing)),
                )
            print_row(row.work, row.peer, *cells, *(interfaces and _other_interfaces(formula, row)))
    for peer, found in ratios.items():
        if found:
            mean = statistics.geometric_mean(found)
            print(f"\nAgainst {peer}: {mean:.1f}x in geometric mean, over {len(found)} rows.")


def main() -> int:
    parts = "headlines", "processes", "scaling", "survey"
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--part", choices=parts, action="append", help="default: all of them")
    parser.add_argument("--only", default="", help="only the rows whose name has this text")
    parser.add_argument("--seed", type=int, default=1, help="of the survey's inputs")
    parser.add_argument("--patience", type=float, default=4, help="seconds for a survey peer")
    parser.add_argument("--interfaces", action="store_true", help="time eval and verify too")
    options, all_agree = parser.parse_args(), True
    for part in options.part or parts:
        print(f"\n## {part.title()}\n")
        if part == "survey":
            _survey(options)
        elif part == "scaling":
            print_header("Cells", "Time", "Peak memory")
            for cells in processes.scaling():
                print_row(*cells)
        else:
            rows = (headlines if part == "headlines" else processes).rows()
            all_agree &= _with_targets(rows, options.only)
    return 0 if all_agree else 1


if __name__ == "__main__":
    raise SystemExit(main())
