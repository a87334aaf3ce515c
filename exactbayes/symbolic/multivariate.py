"""The Dirichlet distribution and its predictive."""

from abc import ABC, abstractmethod
from typing import Any

import sympy
from sympy import Expr

from .. import arguments
from .base import Distribution, logarithm
from .conditions import count, judge, positive, require
from .continuous import Beta
from .discrete import BetaBinomial
from .expressions import gamma, rising, tidy


def category_counts(values: Any) -> list[Expr]:
    entries = arguments.sequence(values, "counts", at_least=2)
    return [count(entry, f"counts[{i}]") for i, entry in enumerate(entries)]


class _Categories(Distribution, ABC):
    def __init__(self, alpha: Any) -> None:
        entries = arguments.sequence(alpha, "alpha", at_least=2)
        self.alpha = tuple(positive(entry, f"alpha[{i}]") for i, entry in enumerate(entries))

    @abstractmethod
    def marginal(self, i: Any) -> Any: ...

    @abstractmethod
    def _pairs(self) -> Expr:
        """E[X_i X_j] / (alpha_i alpha_j) for two different categories."""

    def _index(self, i: Any) -> int:
        return arguments.part_of_whole(i, len(self.alpha) - 1, ("i", "the last category"))[0]

    def _one_and_rest(self, i: Any) -> tuple[Expr, Expr]:
        one = self.alpha[self._index(i)]
        return one, sum(self.alpha) - one

    def mean(self) -> list[Expr]:
        return [self.marginal(i).mean() for i in range(len(self.alpha))]

    def var(self) -> list[Expr]:
        return [self.marginal(i).var() for i in range(len(self.alpha))]

    def std(self) -> list[Expr]:
        return list(map(sympy.sqrt, self.var()))

    def cov(self, i: Any = None, j: Any = None) -> Any:
        if i is None and j is None:
            indices = range(len(self.alpha))
            return [[self.cov(row, column) for column in indices] for row in indices]
        i, j = self._index(i), self._index(j)
        if i == j:
            return self.marginal(i).var()
        means = self.marginal(i).mean() * self.marginal(j).mean()
        return tidy(self._pairs() * self.alpha[i] * self.alpha[j] - means)


class Dirichlet(_Categories):
    def marginal(self, i: Any) -> Beta:
        return Beta(*self._one_and_rest(i))

    def predictive(self, m: Any) -> "DirichletMultinomial":
        return DirichletMultinomial(m, self.alpha)

    def _pairs(self) -> Expr:
        return 1 / rising(sum(self.alpha), sympy.Integer(2))


class DirichletMultinomial(_Categories):
    def __init__(self, n: Any, alpha: Any) -> None:
        self.n = count(n, "n")
        super().__init__(alpha)

    def marginal(self, i: Any) -> BetaBinomial:
        return BetaBinomial(self.n, *self._one_and_rest(i))

    def _pairs(self) -> Expr:
        return self.n * (self.n - 1) / rising(sum(self.alpha), sympy.Integer(2))

    def pmf(self, counts: Any) -> Expr:
        seen = category_counts(counts)
        require(len(seen) == len(self.alpha), "counts", seen, "have one entry for each category")
        gap = sum(seen) - self.n
        adds_up = judge().is_nonnegative(gap) and judge().is_nonnegative(-gap)
        require(adds_up, "counts", seen, f"sum to {self.n}")
        shares = (rising(a, k) / gamma(k + 1) for a, k in zip(self.alpha, seen, strict=True))
        return tidy(sympy.Mul(*shares) * gamma(self.n + 1) / rising(sum(self.alpha), self.n))

    def logpmf(self, counts: Any) -> Expr:
        return logarithm(self.pmf(counts))
