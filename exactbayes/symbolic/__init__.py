"""The model functions over SymPy symbols, for the cases that have a closed form.

Names and conventions are those of `exactbayes`. A result holds where its arguments are valid:
a rule that the symbols' assumptions break raises the engine's error, and one that they leave open
is taken as met.

>>> import sympy
>>> n, lam = sympy.symbols("n lam")
>>> sympy.factor(emse("poisson", n, lam, "laplace") - emse("poisson", n, lam, "jeffreys"))
5/(4*n**2)
"""

from .continuous import Beta, Gamma, Lomax
from .discrete import BetaBinomial, Binomial, Hypergeometric, NegativeBinomial, Poisson
from .evidence import bayes_factor_10, binomial_evidence, multinomial_evidence, poisson_evidence
from .multivariate import Dirichlet, DirichletMultinomial
from .posteriors import (
    binomial_posterior,
    exponential_posterior,
    multinomial_posterior,
    poisson_posterior,
)
from .risk import emse, emse_crossovers
from .zellner import zellner_constant

__all__ = [
    "Beta", "BetaBinomial", "Binomial", "Dirichlet", "DirichletMultinomial", "Gamma",
    "Hypergeometric", "Lomax", "NegativeBinomial", "Poisson", "bayes_factor_10",
    "binomial_evidence", "binomial_posterior", "emse", "emse_crossovers", "exponential_posterior",
    "multinomial_evidence", "multinomial_posterior", "poisson_evidence", "poisson_posterior",
    "zellner_constant",
]  # fmt: skip
