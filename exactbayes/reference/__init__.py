"""The model functions in plain mpmath: the verifier's second witness and the tests' oracle.

Names and conventions are those of `exactbayes`, and no numerical code is shared with it. Results
are `mpf`s (counts are `int`s) at the caller's `mp.dps`, with full relative accuracy in the tails.
They are not proven: a value that is zero by cancellation may come out as noise, and two
probabilities that agree well past `mp.dps` count as tied. Work that would be slow, or could not
be trusted, raises `LimitError`.

>>> from mpmath import mp
>>> with mp.workdps(25):
...     print(binomial_posterior(300, 1000, "zellner").mean())
0.3002221466255977944935882
"""

from mpmath import inf, pi

from .comparisons import difference, odds_ratio, prob_best, prob_greater, ratio
from .continuous import Beta, Gamma, Lomax, zellner_constant
from .decisions import (
    bayes_factor_10,
    binomial_evidence,
    coverage,
    expected_width,
    multinomial_evidence,
    poisson_evidence,
    predictive_success,
)
from .discrete import BetaBinomial, Binomial, Hypergeometric, NegativeBinomial, Poisson
from .functions import comb, exp, factorial, gamma, log, sqrt
from .mixture import Mixture
from .multivariate import Dirichlet, DirichletMultinomial
from .posteriors import (
    binomial_posterior,
    exponential_posterior,
    multinomial_posterior,
    poisson_posterior,
)
from .precision import Interval
from .risk import emse, emse_crossovers

__all__ = [
    "Beta",
    "BetaBinomial",
    "Binomial",
    "Dirichlet",
    "DirichletMultinomial",
    "Gamma",
    "Hypergeometric",
    "Interval",
    "Lomax",
    "Mixture",
    "NegativeBinomial",
    "Poisson",
    "bayes_factor_10",
    "binomial_evidence",
    "binomial_posterior",
    "comb",
    "coverage",
    "difference",
    "emse",
    "emse_crossovers",
    "exp",
    "expected_width",
    "exponential_posterior",
    "factorial",
    "gamma",
    "inf",
    "log",
    "multinomial_evidence",
    "multinomial_posterior",
    "odds_ratio",
    "pi",
    "poisson_evidence",
    "poisson_posterior",
    "predictive_success",
    "prob_best",
    "prob_greater",
    "ratio",
    "sqrt",
    "zellner_constant",
]
