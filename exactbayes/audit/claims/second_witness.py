"""A counterexample, tried again by the mpmath reference."""

from contextlib import suppress

from ...errors import ExactBayesError
from ..spec import ClaimSpec
from .findings import Point
from .statement import Statement

# A difference that cancels to noise may mislead it, so a dissent must survive more digits.
_DIGITS = (20, 100, 1000)


def reference_opinion(spec: ClaimSpec, point: Point) -> bool | None:
    """Whether it finds the claim true at a point; None if it declines."""
    from mpmath import mp

    from ...formulas.reference import reference_namespace

    with suppress(ExactBayesError):
        statement = Statement(spec, reference_namespace())
        values = dict(zip(statement.variables, point, strict=True))
        for digits in _DIGITS:
            with mp.workdps(digits):
                if not statement.holds(statement.scope(values)):
                    return False
        return True
    return None
