"""What a univariate distribution derives from its raw moments and its cdf."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import comb
from typing import Any, NamedTuple

import sympy
from sympy import Expr

from ..arguments import is_sequence, sequence
from ..errors import UndefinedError
from .conditions import count, expression, judge
from .expressions import tidy


class Interval(NamedTuple):
    low: Expr
    high: Expr


def each(function: Callable[[Expr], Expr], argument: Any, name: str) -> Any:
    """A tidy result for one argument, or a list of them for a sequence."""
    if is_sequence(argument):
        return [each(function, entry, name) for entry in sequence(argument, name)]
    return tidy(function(expression(argument, name)))


def logarithm(value: Expr) -> Expr:
    """The log of a value that is not negative."""
    return sympy.log(value) if value is sympy.oo or judge().is_nonzero(value) else -sympy.oo


class Distribution:
    """The parameters are its only attributes."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, vars(self).values()))})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def _latex(self, printer: Any) -> str:
        parameters = ", ".join(map(printer._print, vars(self).values()))
        return rf"\operatorname{{{type(self).__name__}}}\left({parameters}\right)"

    def _repr_latex_(self) -> str:
        return f"${sympy.latex(self)}$"


class Univariate(Distribution, ABC):
    @abstractmethod
    def _moment(self, order: Expr) -> Expr: ...

    @abstractmethod
    def _cdf(self, x: Expr) -> Expr: ...

    def _central(self, order: int) -> Expr:
        raw = [self._moment(sympy.Integer(k)) for k in range(order + 1)]
        return sum(comb(order, k) * raw[k] * (-raw[1]) ** (order - k) for k in range(order + 1))

    def _standardised(self, order: int) -> Expr:
        if not judge().is_nonzero(variance := self.var()):
            raise UndefinedError("a single point has no skewness or kurtosis")
        return tidy(self._central(order)) / variance ** sympy.Rational(order, 2)

    def cdf(self, x: Any) -> Any:
        return each(self._cdf, x, "x")

    def sf(self, x: Any) -> Any:
        return each(lambda point: 1 - self._cdf(point), x, "x")

    def logcdf(self, x: Any) -> Any:
        return each(lambda point: logarithm(self.cdf(point)), x, "x")

    def logsf(self, x: Any) -> Any:
        return each(lambda point: logarithm(self.sf(point)), x, "x")

    def moment(self, order: Any) -> Any:
        return each(lambda entry: self._moment(count(entry, "order")), order, "order")

    def mean(self) -> Expr:
        return self.moment(1)

    def var(self) -> Expr:
        return tidy(self._central(2))

    def std(self) -> Expr:
        return sympy.sqrt(self.var())

    def skewness(self) -> Expr:
        return self._standardised(3)

    def kurtosis(self) -> Expr:
        return tidy(self._standardised(4) - 3)
