"""The namespace of the second witness: `exactbayes.reference`, at the current `mp.dps`."""

from collections.abc import Callable
from functools import cache
from typing import Any

from gmpy2 import mpq
from mpmath import mp, mpf

from .. import reference
from ..arguments import show
from ..errors import DomainError, FormulaError, LimitError, UndefinedError
from .namespace import public_functions
from .numeric import OPERATORS, PLAIN, NumericNamespace

# The last digits of an mpf are noise, so nothing is decided on them.
_NOISY_DIGITS = 10
_MAX_MAGNITUDE = 2**64


class ReferenceNamespace(NumericNamespace):
    """Values are `int`, `mpq` or, once irrational or large, `mpf`. `LimitError` declines."""

    def __init__(self) -> None:
        self.functions = {
            **public_functions(reference),
            **self.builtins(),
            "sqrt": self._real_function(mp.sqrt),
            "exp": self._real_function(mp.exp),
            "log": self._real_function(mp.log),
            "gamma": self._real_function(mp.gamma),
            "factorial": self._real_function(mp.factorial),
            "comb": self._real_function(mp.binomial),
        }
        self.constants = {"pi": mp.pi, "inf": mp.inf}

    def lift(self, value: Any) -> Any:
        if type(value) in PLAIN:
            exact = mpq(value)
            return mpf(int(exact.numerator)) / int(exact.denominator)
        if not hasattr(value, "_mpf_"):
            raise DomainError(f"{show(value)} is used as a number, but is not one")
        return +value

    def combine(self, symbol: str, left: Any, right: Any) -> Any:
        if symbol == "**":
            _require_modest(right)
        return _real(OPERATORS[symbol], left, right)

    def order(self, left: Any, right: Any) -> int:
        if mp.isinf(left) or mp.isinf(right):
            return int(left > right) - int(left < right)
        if abs(left - right) <= max(abs(left), abs(right)) * mpf(10) ** (_NOISY_DIGITS - mp.dps):
            raise LimitError("the reference cannot decide a tie")
        return 1 if left > right else -1

    def round_down(self, value: Any) -> int:
        _require_modest(value)
        self.order(value, mp.nint(value))
        return int(mp.floor(value))

    def method(self, owner: Any, name: str) -> Any:
        try:
            return super().method(owner, name)
        except FormulaError:
            raise LimitError(f"the reference has no method {name}") from None

    def _real_function(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def apply(*values: Any) -> Any:
            arguments = [self.lift(value) for value in values]
            if function not in (mp.sqrt, mp.log):
                _require_modest(*arguments)
            return _real(function, *arguments)

        return apply


@cache
def reference_namespace() -> ReferenceNamespace:
    return ReferenceNamespace()


def _require_modest(*values: Any) -> None:
    if any(abs(value) > _MAX_MAGNITUDE for value in values):
        raise LimitError("the value is too large for the reference")


def _real(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        result = function(*arguments)
    except (ZeroDivisionError, ValueError):
        result = mp.nan
    if not isinstance(result, mpf) or mp.isnan(result):
        raise UndefinedError(f"the value at {show(arguments)} is undefined")
    return result
