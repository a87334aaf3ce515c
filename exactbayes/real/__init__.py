"""The number: exact when it can be, and otherwise an enclosure that narrows on demand.

Inside the package a finite number is a `Value`: a gmpy2 `mpq`, or a lazy `Node`. `Real` is the
public face of a `Value`, and adds the two infinities.
"""

# `node` comes first: it imports the modules that subclass it.
from . import node as node
