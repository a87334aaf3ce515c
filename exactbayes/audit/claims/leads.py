"""Points in a case, for the engine to try."""

from random import Random

import sympy
from gmpy2 import mpq
from sympy import Expr

from .algebra.case import Case
from .algebra.constants import enclosure
from .algebra.unknowns import rational
from .findings import Point
from .printing import formula_text
from .signs.polynomials import NULL, Condition, unknowns_in
from .signs.witnesses import witness


def point_in(case: Case, variables: int, random: Random | None = None) -> Point | None:
    """A point that meets the case's polynomial facts. The variables are its first unknowns."""
    unknowns, system = case.unknowns, []
    for poly, signs in case.facts.conditions.values():
        atoms = [index for index in unknowns_in(poly) if not unknowns[index].is_variable]
        if not any(unknowns[index].symbols for index in atoms):
            close = {index: enclosure(unknowns[index].expression)[0] for index in atoms}
            system.append(Condition(poly.subs(close), signs))
    free = set(range(variables)) - unknowns.values.keys()
    free |= unknowns_in(*map(unknowns.reduced, unknowns.values.values()))
    irrational: dict[int, Expr] = {}
    if (found := witness(system, free, unknowns.integers, random)) is None:
        irrational = _quadratic_roots(case, system, random)
        system = [c for c in system if not unknowns_in(c.poly) & irrational.keys()]
        found = witness(system, free, unknowns.integers, random) if irrational else None
    if found is None:
        return None
    values = {index: rational(value) for index, value in found.items()} | irrational
    by_symbol = {unknowns[index].expression: value for index, value in irrational.items()}
    exact = {index: value for index, value in found.items() if index not in irrational}
    for index, value in unknowns.values.items():
        values[index] = unknowns.expanded(unknowns.reduced(value).subs(exact)).xreplace(by_symbol)
    return tuple(_plain(sympy.S(values[index])) for index in range(variables))


def _quadratic_roots(case: Case, system: list[Condition], random: Random | None) -> dict[int, Expr]:
    roots = {}
    for poly, signs in system:
        if signs == NULL and poly.total_degree() == 2 and len(present := unknowns_in(poly)) == 1:
            (index,) = present
            real = sympy.Poly(case.unknowns.expanded(poly)).real_roots()
            if real and index not in case.unknowns.integers:
                roots[index] = random.choice(real) if random else real[-1]
    return roots


def _plain(value: Expr) -> object:
    if value.is_Integer:
        return int(value)
    return mpq(value.p, value.q) if value.is_Rational else formula_text(value)
