"""Exact Bayesian results on count data: every digit printed is proven."""

__version__ = "0.1.0"
