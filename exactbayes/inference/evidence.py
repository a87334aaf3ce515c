"""The prior predictive probability of the data, and Bayes factors."""

from collections.abc import Callable
from typing import Any

from ..arguments import count, counts as category_counts, part_of_whole, show
from ..distributions.base import probability_value
from ..distributions.binomial import Binomial
from ..errors import ImproperPosteriorError
from ..real.number import Real, as_value, inf
from .posteriors import binomial_posterior, multinomial_posterior, poisson_posterior


def _proper(posterior: Callable[..., Any], prior: Any, *no_data: Any) -> Any:
    try:
        return posterior(*no_data, prior)
    except ImproperPosteriorError:
        raise ImproperPosteriorError(
            f"prior = {show(prior)} is improper, so the evidence has no value: it would depend on "
            "the prior's arbitrary constant. Give a proper prior, with parameters greater than 0"
        ) from None


def binomial_evidence(x: Any, n: Any, prior: Any) -> Real:
    """The probability of x successes in n trials, averaged over a proper prior.

    >>> binomial_evidence(3, 19, "laplace")
    Real(1/20)
    """
    x, n = part_of_whole(x, n)
    evidence: Real = _proper(binomial_posterior, prior, 0, 0).predictive(n).pmf(x)
    return evidence


def multinomial_evidence(counts: Any, prior: Any) -> Real:
    """The probability of the counts given their total, averaged over a proper prior."""
    seen = category_counts(counts, "counts")
    rates = _proper(multinomial_posterior, prior, [0] * len(seen))
    evidence: Real = rates.predictive(sum(seen)).pmf(seen)
    return evidence


def poisson_evidence(events: Any, exposure: Any, prior: Any) -> Real:
    """The probability of the count of events, averaged over a proper prior."""
    events, exposure = count(events, "events"), as_value(exposure, "exposure")
    evidence: Real = _proper(poisson_posterior, prior, 0, 0).predictive(exposure).pmf(events)
    return evidence


def bayes_factor_10(x: Any, n: Any, null: Any, prior: Any) -> Real:
    """The evidence for the prior over that for the rate `null`; `inf` if the null cannot give x.

    >>> bayes_factor_10(9, 10, 0.5, "laplace")
    Real(512/55)
    """
    evidence = binomial_evidence(x, n, prior)
    under_null: Real = Binomial(n, probability_value(null, "null")).pmf(x)
    return evidence / under_null if under_null else inf
