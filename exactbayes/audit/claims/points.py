"""A claim at one point: by the engine, or failing that by exact algebra, or else roughly."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from gmpy2 import mpq

from ...errors import DomainError, ExactBayesError, FormulaError, UndecidedError, UndefinedError
from ...formulas import evaluate
from ...formulas.engine import EngineNamespace, as_real, is_number
from ...formulas.namespace import Operation
from ...formulas.parser import BINDERS
from ...real.number import Real
from ..spec import ClaimSpec
from .findings import Outcome, Point
from .statement import Statement, comparable

if TYPE_CHECKING:
    from .cases import Explorer

_MAX_ADDED_TERMS = 20_000
_MODEST = 100
_MAX_WATCHED_GAPS = 12
_SHORT_FRACTION = 7
_MAX_FAILURES_OF_ALGEBRA = 4


class _NeedsAlgebraError(UndecidedError):
    """Only a finite sum can be worked out from values."""


class _PointNamespace(EngineNamespace):
    """Takes two sides that the engine cannot tell apart as equal, and notes that it did."""

    def __init__(self) -> None:
        super().__init__()
        self.binders = {name: partial(self._bind, name) for name in BINDERS}
        self.begin(may_estimate=False)

    def begin(self, may_estimate: bool) -> None:
        self.may_estimate, self.has_estimated, self.has_tied = may_estimate, False, False
        self.failed_comparison: tuple[Any, str, Any] | None = None
        self.comparisons: list[tuple[Any, str, Any]] = []

    def order(self, left: Real, right: Real) -> int:
        with suppress(UndecidedError):
            if not (self.has_estimated and _are_close(left, right)):
                return super().order(left, right)
        self.has_tied = True
        return 0

    def comparison(self, symbol: str) -> Operation:
        compare = super().comparison(symbol)

        def test(left: Any, right: Any) -> Any:
            result = compare(*comparable(left, symbol, right))
            self.comparisons[_MAX_WATCHED_GAPS:] = [(left, symbol, right)]
            self.failed_comparison = None if result else (left, symbol, right)
            return result

        return test

    def _bind(self, name: str, body: Callable[[Any], Any], _variable: str, *given: Any) -> Any:
        ends = list(map(as_real, given))
        if name == "summation" and all(end.is_finite() for end in ends):
            low, high = (self.whole(end, "a limit of summation") for end in ends)
            if high - low < _MAX_ADDED_TERMS:
                return self.functions["sum"]([body(k) for k in range(low, high + 1)])
        if not self.may_estimate:
            raise _NeedsAlgebraError(f"{name} has no closed form")
        from .estimates import estimate

        self.has_estimated = True
        return estimate(name, lambda at: as_real(body(at)), *ends)


def _are_close(left: Real, right: Real) -> bool:
    from .estimates import TOLERANCE

    are_finite = left.is_finite() and right.is_finite()
    return are_finite and bool(abs(left - right) < TOLERANCE * (abs(left) + abs(right) + TOLERANCE))


def _is_modest(value: Any) -> bool:
    """Extreme values make the narrow peaks and slow limits that mislead an estimate."""
    return isinstance(value, str) or not value or bool(mpq(1, _MODEST) < abs(value) < _MODEST)


class Evaluator:
    def __init__(self, spec: ClaimSpec, may_use_algebra: bool) -> None:
        self._spec, self._namespace = spec, _PointNamespace()
        self._statement = Statement(spec, self._namespace)
        self._patience = _MAX_FAILURES_OF_ALGEBRA if may_use_algebra else 0

    @cached_property
    def _explorer(self) -> "Explorer":
        from .cases import Explorer

        return Explorer(self._spec)

    def at(self, point: Point, needs_certainty: bool) -> Outcome:
        outcome = self._by_engine(point, may_estimate=False)
        if outcome and (outcome.is_certain or (outcome.kind == "holds" and not needs_certainty)):
            return outcome
        if self._patience:
            if (exact := self._explorer.at(point)).is_certain:
                self._patience = _MAX_FAILURES_OF_ALGEBRA
                return exact
            self._patience -= 1
        outcome = outcome or self._by_engine(point, may_estimate=True)
        if outcome is None or (outcome.kind == "doubtful" and not all(map(_is_modest, point))):
            return Outcome("unknown", detail="its estimates cannot be trusted")
        return outcome

    def _by_engine(self, point: Point, may_estimate: bool) -> Outcome | None:
        namespace, statement, is_inside = self._namespace, self._statement, False
        values = [evaluate(v, namespace) if isinstance(v, str) else v for v in point]
        scope = statement.scope(dict(zip(statement.variables, values, strict=True)))
        namespace.begin(may_estimate)
        try:
            is_inside = statement.applies(scope)
            is_true = is_inside and statement.holds(scope)
        except _NeedsAlgebraError:
            return None
        except FormulaError:
            raise
        except ExactBayesError as error:
            is_exact = not (namespace.has_tied or namespace.has_estimated)
            if is_exact and isinstance(error, UndefinedError | DomainError):
                return Outcome("undefined" if is_inside else "outside", True, str(error))
            return Outcome("unknown", detail=str(error))
        is_certain = not (namespace.has_tied or namespace.has_estimated)
        if is_true or not is_inside:
            kind: Any = "holds" if is_true else "outside"
            return Outcome(kind, is_certain, comparisons=tuple(namespace.comparisons))
        if namespace.has_tied:
            return Outcome("unknown", detail="the two sides cannot be told apart")
        failure = namespace.failed_comparison and _written(*namespace.failed_comparison)
        return Outcome("fails" if is_certain else "doubtful", is_certain, failure)


def _written(left: Any, symbol: str, right: Any) -> str | None:
    """A comparison in short fractions, or else in enough digits to tell its sides apart."""
    if not all(is_number(side) and not isinstance(side, bool) for side in (left, right)):
        return None
    sides = as_real(left), as_real(right)
    with suppress(ExactBayesError):
        texts = [str(side.small_rational()) for side in sides]
        if "None" in texts or max(map(len, texts)) > _SHORT_FRACTION:
            for digits in (6, 12, 24, 48, 96):
                if len(set(texts := [f"{side:.{digits}g}" for side in sides])) == 2:
                    break
            else:
                texts = [f"{side:.6g}" for side in sides] if sides[0] == sides[1] else []
        return f" {symbol} ".join(texts)
    return None


def gap(comparison: tuple[Any, str, Any]) -> float | None:
    """About how far apart the sides of an inequality are. It only steers the search."""
    left, symbol, right = comparison
    with suppress(ExactBayesError, OverflowError):
        if symbol != "==" and (difference := as_real(left) - as_real(right)).is_finite():
            return float(difference.bounds(17)[0])
    return None
