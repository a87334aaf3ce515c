"""Exact Bayesian results on count data: every digit printed is proven.

>>> import exactbayes as eb
>>> posterior = eb.binomial_posterior(3, 19, prior="jeffreys")
>>> f"{posterior.predictive(21).pmf(14):.6f}"
'0.000461'
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Names load on first use: pytest imports this package in every project that has it installed.
_HOMES = {
    "errors": "ExactBayesError DomainError UndefinedError ImproperPosteriorError NotRationalError "
    "UndecidedError LimitError FormulaError TableError AuditError",
    "real.number": "Real sqrt exp log pi inf",
    "kernels.special": "comb factorial gamma",
    "distributions.base": "Interval",
    "distributions.beta": "Beta",
    "distributions.beta_binomial": "BetaBinomial",
    "distributions.binomial": "Binomial",
    "distributions.dirichlet": "Dirichlet DirichletMultinomial",
    "distributions.gamma": "Gamma",
    "distributions.hypergeometric": "Hypergeometric",
    "distributions.lomax": "Lomax",
    "distributions.mixture": "Mixture",
    "distributions.negative_binomial": "NegativeBinomial",
    "distributions.poisson": "Poisson",
    "inference.posteriors": "binomial_posterior multinomial_posterior poisson_posterior "
    "exponential_posterior zellner_constant",
    "inference.risk": "emse",
    "inference.crossovers": "emse_crossovers",
    "inference.arms": "prob_greater prob_best difference ratio odds_ratio",
    "inference.evidence": "binomial_evidence multinomial_evidence poisson_evidence bayes_factor_10",
    "inference.designs": "predictive_success coverage expected_width",
    "audit": "verify",
    "reports.figures": "plot",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
_SUBMODULES = ("reference", "symbolic", "testing")
__all__ = list(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name in _SUBMODULES:
        return import_module(f".{name}", __name__)
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f".{_HOME_OF[name]}", __name__), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, *_SUBMODULES]
