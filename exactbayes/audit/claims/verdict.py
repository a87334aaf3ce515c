"""A claim to its verdict. The work runs in a worker process, which a time limit can end."""

from collections.abc import Iterator
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any, TypeVar

from gmpy2 import mpq

from ...errors import AuditError, ExactBayesError, UndecidedError
from ..results import Check, Verdict
from ..spec import ClaimSpec
from ..workers import Worker, WorkerStoppedError
from .findings import Analysis, Point, Tally
from .points import Evaluator
from .search import search

# Algebra and the search each get this long for any one step, and about as long in all.
STEP_SECONDS = 5.0

Report = TypeVar("Report")


def check_claim(spec: ClaimSpec, worker: Worker, timeout: float | None) -> Check:
    """Prove a claim, refute it or sample it."""
    Evaluator(spec, may_use_algebra=False)  # A mistake in a formula is refused at once.
    seconds = STEP_SECONDS if timeout is None else timeout / 4
    analysis, is_finished = _analyse(spec, worker, seconds)
    if analysis.is_vacuous:
        raise AuditError("nothing satisfies where, so the claim says nothing")
    tally, is_finished = _search(spec, analysis, is_finished, worker, seconds)
    if not is_finished and not (tally.agreeing or tally.notable):
        tally, is_finished = _search(spec, analysis, False, worker, seconds)
    return _conclude(spec, analysis, tally, is_finished, worker, seconds)


def _last(reports: Iterator[Report], latest: Report) -> tuple[Report, bool]:
    """The last report, and whether the work came to its end."""
    try:
        for report in reports:
            latest = report
    except WorkerStoppedError:
        return latest, False
    return latest, True


class _InProof:
    """Pickles as a function of the `proof` module, so that only the worker imports SymPy."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return resolve_name, (f"{__package__}.proof:{self.name}",)


def _analyse(spec: ClaimSpec, worker: Worker, seconds: float) -> tuple[Analysis, bool]:
    prove: Any = _InProof("prove")
    survey: Any = _InProof("survey")
    analysis, is_finished = _last(worker.stream(prove, spec, seconds, timeout=seconds), Analysis())
    if not is_finished:
        analysis.obstacle = "the algebra ran out of time"
    if not (analysis.is_proved or analysis.is_vacuous):
        reports = worker.stream(survey, spec, analysis, seconds / 2, timeout=seconds / 2)
        analysis = _last(reports, analysis)[0]
    return analysis, is_finished


def _search(
    spec: ClaimSpec, analysis: Analysis, may_use_algebra: bool, worker: Worker, seconds: float
) -> tuple[Tally, bool]:
    reports = worker.stream(search, spec, analysis, may_use_algebra, seconds / 2, timeout=seconds)
    return _last(reports, Tally())


def _conclude(
    spec: ClaimSpec,
    analysis: Analysis,
    tally: Tally,
    is_finished: bool,
    worker: Worker,
    seconds: float,
) -> Check:
    def check(verdict: Verdict, message: str | None, **fields: Any) -> Check:
        return Check(
            spec.audit, spec.name, verdict, printed=spec.holds.text, message=message, **fields
        )

    if "undefined" in tally.notable:
        point, why = tally.notable["undefined"]
        advice = "; if that point is not meant, exclude it in where" if point else ""
        raise AuditError(f"a side has no value{_place(spec, point)}: {why}{advice}")
    if "fails" in tally.notable:
        point, comparison = tally.notable["fails"]
        opinion = None
        with suppress(WorkerStoppedError):
            opinion = worker.call(_reference_opinion, spec, point, timeout=seconds)
        if opinion:
            raise AuditError(f"the engine and the mpmath reference disagree{_place(spec, point)}")
        return check(
            "refuted",
            comparison and f"the deciding comparison reads {comparison}",
            computed=analysis.derived,
            counterexample=_named(spec, point),
            cross_checked=opinion is False,
        )
    if is_finished and not tally.is_inhabited:
        point, why = tally.notable.get("outside", ((), None))
        hint = f" (it has no value{_place(spec, point)}: {why})" if why else ""
        raise AuditError(f"no point was found that satisfies where{hint}")
    if analysis.is_proved and tally.is_inhabited:
        return check("proved", "by algebra")
    if tally.is_exhaustive:
        return check("proved", f"by evaluation at {_points(tally.agreeing)}, which is all of them")
    if "doubtful" in tally.notable:
        point, comparison = tally.notable["doubtful"]
        raise UndecidedError(
            f"it looks false{_place(spec, point)}, where it reads about {comparison}, but that "
            f"rests on an estimate: {analysis.obstacle}"
        )
    if not tally.agreeing:
        why = tally.notable.get("unknown", ((), "the time limit was reached"))[1]
        raise UndecidedError(f"it could be neither proved nor evaluated at any point: {why}")
    obstacle = f"; not proved, as {analysis.obstacle}" if analysis.obstacle else ""
    return check("sampled", f"no counterexample at {_points(tally.agreeing)}{obstacle}")


def _reference_opinion(spec: ClaimSpec, point: Point) -> bool | None:
    """Whether the second witness finds the claim true at a point; None if it declines."""
    from mpmath import mp

    from ...formulas.reference import reference_namespace
    from .statement import Statement

    with suppress(ExactBayesError), mp.workdps(100):
        statement = Statement(spec, reference_namespace())
        values = dict(zip(statement.variables, point, strict=True))
        return statement.holds(statement.scope(values))
    return None


def _named(spec: ClaimSpec, point: Point) -> dict[str, str]:
    texts = (value if isinstance(value, str) else str(mpq(value)) for value in point)
    return dict(zip(spec.integers + spec.reals, texts, strict=True))


def _place(spec: ClaimSpec, point: Point) -> str:
    values = ", ".join(f"{name} = {text}" for name, text in _named(spec, point).items())
    return values and f" at {values}"


def _points(count: int) -> str:
    return f"{count:,} point{'s' * (count != 1)}"
