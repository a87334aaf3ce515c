"""The small functions of a scope that a compiled formula is built from."""

from collections.abc import Callable
from functools import partial
from typing import Any

from .namespace import Namespace
from .scope import Compiled, Scope


def arithmetic(operation: Callable[[Any, Any], Any], left: Compiled, right: Compiled) -> Compiled:
    def run(scope: Scope) -> Any:
        result = operation(left(scope), right(scope))
        return scope.spend(result) if type(result) is list else result

    return run


def comparison(test: Callable[[Any, Any], Any], left: Compiled, right: Compiled) -> Compiled:
    return lambda scope: test(left(scope), right(scope))


def counted(argument: Compiled) -> Compiled:
    return lambda scope: scope.spend(argument(scope))


def deferred(function: Callable[..., Any], parts: list[Compiled]) -> Compiled:
    """Hand parts over unevaluated, for the namespace to evaluate those that it needs."""
    return lambda scope: function(*[partial(part, scope) for part in parts])


def listed(parts: list[Compiled]) -> Compiled:
    """The parts' values. Short lists are spelled out, since a loop costs more than they do."""
    match parts:
        case [first]:
            return lambda scope: [first(scope)]
        case [first, second]:
            return lambda scope: [first(scope), second(scope)]
        case [first, second, third]:
            return lambda scope: [first(scope), second(scope), third(scope)]
    return lambda scope: [part(scope) for part in parts]


def method(namespace: Namespace, owner: Compiled, name: str) -> Compiled:
    """A bound method. The namespace vets it once for each type of owner."""
    vetted: set[type] = set()

    def run(scope: Scope) -> Any:
        value = owner(scope)
        if type(value) in vetted and (bound := getattr(value, name, None)):
            return bound
        bound = namespace.method(value, name)
        if getattr(bound, "__self__", None) is value:
            vetted.add(type(value))
        return bound

    return run
