"""The search that runs in the worker. It reports after every point, since it may be stopped."""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from time import monotonic
from typing import Any

from ..spec import ClaimSpec
from .candidates import Candidates
from .descent import Line, simplifications
from .findings import Analysis, Kind, Outcome, Point, Tally
from .points import Evaluator
from .signs.witnesses import complexity

_DECISIVE: tuple[Kind, ...] = ("undefined", "fails")
_POINTS_FOR_A_PROOF = 6
_SMALL_POINTS = 120
_POINTS_AT_EACH_SCALE = 60
_SCALES = (10, 100, 3000, 20_000, 10**6, 10**9, 10**12, 10**25, 10**100)
_TRIES_FOR_EACH_POINT = 40
_SLOW_POINT_SECONDS = 0.15


def search(
    spec: ClaimSpec, analysis: Analysis, is_thorough: bool, may_use_algebra: bool, seconds: float
) -> Iterator[Tally]:
    """Try the points that algebra suggests and, if thorough, many more; simplify what is found."""
    hunt = _Search(spec, may_use_algebra, seconds)
    yield from hunt.run(analysis) if is_thorough else hunt.follow_leads(analysis)
    if kinds := [kind for kind in _DECISIVE if kind in hunt.tally.notable]:
        simpler = simplifications(hunt.tally.notable[kinds[0]][0], hunt.candidates, hunt.seen)
        yield from hunt.stage(simpler, 300, share=0.3)
    yield hunt.tally


class _Search:
    def __init__(self, spec: ClaimSpec, may_use_algebra: bool, seconds: float) -> None:
        self.evaluator, self.seconds = Evaluator(spec, may_use_algebra), seconds
        self.seen: dict[Point, Outcome] = {}
        self.inside: list[Point] = []
        self.candidates, self.tally = Candidates(spec, self.inside), Tally()
        self.slowest, self.needs_certainty = 0.0, False

    def follow_leads(self, analysis: Analysis) -> Iterator[Tally]:
        yield from self.stage(sorted(analysis.leads, key=_size), len(analysis.leads), share=0.4)
        if analysis.is_proved:
            wanted = _POINTS_FOR_A_PROOF - len(self.inside)
            yield from self.stage(self.candidates.small_points(), wanted, share=0.001)

    def run(self, analysis: Analysis) -> Iterator[Tally]:
        candidates, notable = self.candidates, self.tally.notable
        if analysis.box is not None:
            self.needs_certainty, every = True, list(product(*analysis.box))
            yield from self.stage(every, len(every), share=2)
            self.tally.is_exhaustive = all(
                p in self.seen and self.seen[p].is_certain for p in every
            )
            self.needs_certainty = False
            if self.tally.is_exhaustive or not candidates.size:
                return
        # A point without a value outranks a counterexample, so these two stages always run.
        yield from self.stage(candidates.small_points(), _SMALL_POINTS)
        yield from self.follow_leads(analysis)
        for points, wanted, is_large in self._later_stages():
            if any(kind in notable for kind in _DECISIVE):
                return
            if not (is_large and self.slowest > _SLOW_POINT_SECONDS):
                yield from self.stage(points, wanted, until_found=True)

    def _later_stages(self) -> Iterator[tuple[Iterable[Point], int, bool]]:
        candidates = self.candidates
        yield candidates.edges(), 300, False
        for scale in _SCALES[:3]:
            self.slowest = 0
            yield candidates.scattered(scale), _POINTS_AT_EACH_SCALE, False
        slowest = self.slowest
        early = [point for point in self.inside[:40] if str not in map(type, point)]
        for base in (early[:1] + early[-1:]) or [(1,) * candidates.size]:
            for index in range(min(candidates.size, 4)):
                line = Line(base, index, index < candidates.integers, self.seen)
                yield line.close_calls(candidates.literals), 400, False
                base = line.closest_call()
        self.slowest = slowest
        for scale in _SCALES[3:]:
            yield candidates.scattered(scale), _POINTS_AT_EACH_SCALE // 3, True

    def stage(
        self, points: Iterable[Point], wanted: int, share: float = 0.15, until_found: bool = False
    ) -> Iterator[Tally]:
        """Try points until enough of them were inside `where`, or the stage's time is up."""
        deadline, goal = monotonic() + share * self.seconds, len(self.inside) + wanted
        for point in islice(points, max(0, wanted) * _TRIES_FOR_EACH_POINT):
            if point not in self.seen:
                kind = self._visit(point).kind
                if kind != "outside" or len(self.seen) % 100 == 0:
                    yield self.tally
                if until_found and kind in _DECISIVE:
                    return
            if len(self.inside) >= goal or monotonic() > deadline:
                return

    def _visit(self, point: Point) -> Outcome:
        started, tally = monotonic(), self.tally
        outcome = self.seen[point] = self.evaluator.at(point, self.needs_certainty)
        self.slowest = max(self.slowest, monotonic() - started)
        if outcome.kind not in ("outside", "unknown"):
            self.inside.append(point)
        tally.is_inhabited |= outcome.kind != "outside"
        tally.agreeing += outcome.kind == "holds"
        earlier = tally.notable.get(outcome.kind)
        is_simplest = earlier is None or _size(point) < _size(earlier[0])
        if is_simplest and (outcome.detail or outcome.kind in ("fails", "doubtful")):
            tally.notable[outcome.kind] = point, outcome.detail
        return outcome


def _size(point: Point) -> Any:
    return sum(float("inf") if isinstance(value, str) else complexity(value) for value in point)
