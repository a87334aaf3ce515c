"""One case of a claim, as SymPy expressions see it.

Putting an expression in normal form checks it too: a pole, or a log or root out of its range,
raises `NoRuleError`. So a closed form that has a normal form is defined, and smooth in each bound
variable, throughout the case.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import prod

import sympy
from sympy import Expr, Symbol

from ....symbolic.conditions import Judge
from ....symbolic.zellner import ZellnerIntegral
from ..signs.polynomials import NONNEGATIVE, NONZERO, NULL, ONE, POSITIVE, UNKNOWNS, Poly, Signs
from .decisions import Binding, Script
from .form import Form, NoRuleError
from .tails import Tails
from .whole_numbers import WholeNumbers


class Case(Tails, WholeNumbers, Judge):
    wants_tidy_results = False

    def __init__(self, script: Script, postponed: list[Script]) -> None:
        super().__init__(script, postponed)
        self.obstacle: str | None = None
        """Why this case, however it comes out, settles nothing."""
        self._forms: dict[tuple[Expr, int], Form] = {}

    def variable(self, name: str, is_integer: bool) -> Symbol:
        symbol = Symbol(name, integer=True) if is_integer else Symbol(name, real=True)
        self.unknowns.add(symbol, is_integer)
        return symbol

    @contextmanager
    def bound_variable(
        self, is_integer: bool = False, settle: Callable[[Poly, Symbol], int] | None = None
    ) -> Iterator[Symbol]:
        """A new variable. The caller assumes its range, which must not be empty."""
        symbol = self.variable(f"bound {len(self.unknowns.entries)}", is_integer)
        self.bindings.append(Binding(symbol, settle))
        try:
            yield symbol
        finally:
            self.bindings.pop()
            self.facts.forget(symbol)

    def holds(self, value: Expr, signs: Signs, is_demanded: bool = False) -> bool:
        return self.has_sign(self.form(value), signs, is_demanded)

    def is_positive(self, value: Expr) -> bool:
        return self.holds(value, POSITIVE)

    def is_nonnegative(self, value: Expr) -> bool:
        return self.holds(value, NONNEGATIVE)

    def is_nonzero(self, value: Expr) -> bool:
        return self.holds(value, NONZERO)

    def is_whole(self, value: Expr) -> bool:
        return bool(value.is_integer) or self._is_whole(self.form(value))

    def is_always_whole(self, value: Expr) -> bool:
        """What moves smoothly with a real bound variable is seldom whole."""
        if not value.is_integer:
            form = self.form(value)
            binding = self.binding_in(form.top, form.bottom)
            if binding and not binding.symbol.is_integer:
                slope = self.unknowns.factored(form).diff(binding.symbol)
                is_plain = slope.free_symbols <= {binding.symbol} and slope.is_rational_function()
                if is_plain and not self.form(slope).top.is_zero():
                    return False
        return self.is_whole(value)

    def sign_of(self, value: Expr) -> int:
        return self.sign(self.form(value))

    def simplified(self, value: Expr) -> Expr:
        return self.unknowns.factored(self.form(value))

    def form(self, value: Expr) -> Form:
        """An equation met on the way may change what came before it, so then start again."""
        while (key := (value, len(self.unknowns.values))) not in self._forms:
            self._forms[key] = self._convert(value)
        return self._forms[key]

    def _convert(self, value: Expr) -> Form:
        if value.is_Rational:
            return Form.of(value.p, ONE * value.q)
        if value.is_Symbol and (index := self.unknowns.index(value)) is not None:
            return Form.of(self.unknowns.reduced(UNKNOWNS[index]))
        if value in (sympy.pi, sympy.E):
            return self.atom(value)
        if isinstance(value, sympy.Sum | sympy.Integral):
            if any(binding.symbol in value.free_symbols for binding in self.bindings):
                raise NoRuleError("a tail has no closed form")
            return self.atom(value, is_positive=False)
        if type(value) not in _RULES:
            raise NoRuleError(f"there is no rule for {type(value).__name__}")
        return _RULES[type(value)](self, *map(self.form, value.args))

    def power(self, base: Form, exponent: Form) -> Form:
        if (whole := exponent.integer()) is not None:
            return self.whole_power(base, whole)
        if (side := self.sign(base)) > 0:
            return self.positive_power(base, exponent)
        if side < 0 and self._is_whole(exponent):
            return self._parity(exponent) * self.positive_power(-base, exponent)
        if side == 0 and self.has_sign(exponent, NONNEGATIVE):
            return Form.of(int(self.has_sign(exponent, NULL)))
        raise NoRuleError("a closed form has a power that is not real")

    def binomial(self, n: Form, k: Form) -> Form:
        if not self.has_sign(n + 1, POSITIVE):
            raise NoRuleError("it has comb(n, k) with n of -1 or less")
        return self.gamma(n + 1) * self.reciprocal_gamma(k + 1) * self.reciprocal_gamma(n - k + 1)


_RULES: dict[type, Callable[..., Form]] = {
    sympy.Add: lambda _, first, *rest: sum(rest, start=first),
    sympy.Mul: lambda _, first, *rest: prod(rest, start=first),
    sympy.Pow: Case.power,
    sympy.exp: lambda case, x: case.positive_power(case.atom(sympy.E), x),
    sympy.log: Case.logarithm,
    sympy.Abs: lambda case, x: x if case.has_sign(x, NONNEGATIVE) else -x,
    sympy.floor: Case.floor,
    sympy.gamma: Case.gamma,
    sympy.beta: lambda case, a, b: case.gamma(a) * case.gamma(b) / case.gamma(a + b),
    sympy.binomial: Case.binomial,
    sympy.betainc_regularized: Case.beta_cdf,
    sympy.lowergamma: Case.lower_gamma,
    ZellnerIntegral: lambda case, *counts: case.atom(
        ZellnerIntegral(*sympy.ordered(map(case.unknowns.factored, counts)))
    ),
}
