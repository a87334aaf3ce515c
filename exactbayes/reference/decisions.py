"""Evidence, trial forecasts and the frequentist behaviour of intervals, outcome by outcome."""

from typing import Any

from mpmath import mp, mpf

from ..arguments import choice, count, part_of_whole
from .base import chance
from .discrete import Binomial
from .multivariate import category_counts
from .numerics import first_integer
from .posteriors import binomial_posterior, multinomial_posterior, poisson_posterior
from .precision import at_least, guarded, real, whole
from .risk import binomial_samples

_KINDS = {"central": "interval", "hpd": "hpd"}


@guarded
def binomial_evidence(x: Any, n: Any, prior: Any) -> mpf:
    x, n = part_of_whole(whole(x), whole(n))
    return binomial_posterior(0, 0, prior).predictive(n).pmf(x)


@guarded
def multinomial_evidence(counts: Any, prior: Any) -> mpf:
    counts = category_counts(counts)
    return multinomial_posterior([0] * len(counts), prior).predictive(sum(counts)).pmf(counts)


@guarded
def poisson_evidence(events: Any, exposure: Any, prior: Any) -> mpf:
    events = count(whole(events), "events")
    return poisson_posterior(0, 0, prior).predictive(exposure).pmf(events)


@guarded
def bayes_factor_10(x: Any, n: Any, null: Any, prior: Any) -> mpf:
    evidence = binomial_evidence(x, n, prior)
    under_null = Binomial(n, chance(null, "null")).pmf(x)
    return evidence / under_null if under_null else mp.inf


@guarded
def predictive_success(x: Any, n: Any, final_n: Any, null: Any, threshold: Any, prior: Any) -> mpf:
    x, n = part_of_whole(whole(x), whole(n))
    n, final_n = part_of_whole(n, whole(final_n), ("n", "final_n"))
    null, threshold = chance(null, "null"), chance(threshold, "threshold")
    future = binomial_posterior(x, n, prior).predictive(final_n - n)

    def succeeds(more: int) -> bool:
        below, above = binomial_posterior(x + more, final_n, prior)._tails(null)
        if 2 * threshold > 1:
            return at_least(real(1 - threshold), below)
        return at_least(above, real(threshold))

    return future.sf(first_integer(succeeds, 0, final_n - n + 1) - 1)


@guarded
def coverage(n: Any, truth: Any, level: Any, prior: Any, kind: Any = "central") -> mpf:
    n, truth, level = count(whole(n), "n"), chance(truth, "truth"), chance(level, "level")
    kind = choice(kind, "kind", _KINDS)

    def covers(posterior: Any) -> bool:
        if kind == "central":
            return at_least(min(posterior._tails(truth)), real((1 - level) / 2))
        low, high = posterior.hpd(level)
        return at_least(real(truth), low) and at_least(high, real(truth))

    samples = binomial_samples(n, truth, steps_each=50 if kind == "central" else 2000)
    return mp.fsum(mass for x, mass in samples if covers(binomial_posterior(x, n, prior)))


@guarded
def expected_width(n: Any, truth: Any, level: Any, prior: Any, kind: Any = "central") -> mpf:
    n, truth = count(whole(n), "n"), chance(truth, "truth")
    method = _KINDS[choice(kind, "kind", _KINDS)]

    def width(x: int) -> mpf:
        low, high = getattr(binomial_posterior(x, n, prior), method)(level)
        return high - low

    return mp.fsum(mass * width(x) for x, mass in binomial_samples(n, truth, steps_each=1000))
