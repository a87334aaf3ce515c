"""A first audit for a table: its inputs told from its results, and usual formulas tried on them."""

from .draft import draft_audit

__all__ = ["draft_audit"]
