"""The prior predictive probability of the data, and Bayes factors."""

from typing import Any

from sympy import Expr, S

from .conditions import count, expression, judge, part_of_whole, probability
from .discrete import Binomial, NegativeBinomial
from .expressions import tidy
from .multivariate import category_counts
from .posteriors import binomial_posterior, multinomial_posterior, poisson_posterior


def binomial_evidence(x: Any, n: Any, prior: Any) -> Expr:
    """The probability of x successes in n trials, averaged over a proper prior.

    >>> from sympy.abc import n, x
    >>> binomial_evidence(x, n, "laplace")
    1/(n + 1)
    """
    x, n = part_of_whole(x, n)
    return binomial_posterior(0, 0, prior).predictive(n).pmf(x)


def multinomial_evidence(counts: Any, prior: Any) -> Expr:
    """The probability of the counts given their total, averaged over a proper prior."""
    seen = category_counts(counts)
    return multinomial_posterior([0] * len(seen), prior).predictive(sum(seen)).pmf(seen)


def poisson_evidence(events: Any, exposure: Any, prior: Any) -> Expr:
    """The probability of the count of events, averaged over a proper prior."""
    events, exposure = count(events, "events"), expression(exposure, "exposure")
    counts = poisson_posterior(0, 0, prior).predictive(exposure)
    assert isinstance(counts, NegativeBinomial)
    return counts.pmf(events)


def bayes_factor_10(x: Any, n: Any, null: Any, prior: Any) -> Expr:
    """The evidence for the prior over that for the rate `null`."""
    evidence = binomial_evidence(x, n, prior)
    under_null = Binomial(n, probability(null, "null")).pmf(x)
    return tidy(evidence / under_null) if judge().is_nonzero(under_null) else S.Infinity
