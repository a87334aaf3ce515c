"""Seeded random tables of posterior quantiles, computed by SciPy, with errors planted in them."""

import math
import random
from dataclasses import dataclass

from scipy.special import betaincinv

LEVELS = {"lo": 0.025, "hi": 0.975}
KEYS = """let.posterior = "binomial_posterior(x, n, 'jeffreys')"
columns.lo = "posterior.ppf(0.025)"
columns.hi = "posterior.ppf(0.975)"
"""
# Each cause that is planted in a whole column, and each that is planted in single cells.
HABITS = ("truncated", "rounded-up", "padded-zeros", "float-noise", "rounded-input", "other-prior")
SLIPS = (
    *("rounded-twice", "sign", "scale", "complement", "digit-slip", "shifted-cell"),
    *("other-prior", "neighbour-input"),
)


def quantile(x, n, column, prior=0.5):
    return float(betaincinv(x + prior, n - x + prior, LEVELS[column]))


@dataclass
class Row:
    x: int
    n: int
    cells: dict


class Table:
    def __init__(self, seed, size=12):
        self.random = random.Random(seed)
        self.decimals = self.random.choice([3, 4, 5])
        self.keys = KEYS
        self.rows = [self.new_row() for _ in range(size)]
        self.planted = set()

    def new_row(self):
        n = self.random.randint(8, 40)
        x = self.random.randint(2, n - 2)
        return Row(x, n, {column: self.text(quantile(x, n, column)) for column in LEVELS})

    def text(self, value):
        return f"{value:.{self.decimals}f}"

    def csv(self):
        lines = [f"{row.x},{row.n},{row.cells['lo']},{row.cells['hi']}" for row in self.rows]
        return "\n".join(["x,n,lo,hi", *lines])

    def put(self, index, column, text, true=None):
        row = self.rows[index]
        row.cells[column] = text
        true = quantile(row.x, row.n, column) if true is None else true
        if abs(float(text) - true) > 0.5 * 10 ** -len(text.partition(".")[2]):
            self.planted.add((index + 1, column))

    def plant_habit(self, cause):
        column, scale = self.random.choice(list(LEVELS)), 10**self.decimals
        if cause == "rounded-input":
            return self.plant_rounded_input()
        for index, row in enumerate(self.rows):
            true = quantile(row.x, row.n, column)
            text = {
                "truncated": self.text(math.floor(true * scale) / scale),
                "rounded-up": self.text(math.ceil(true * scale) / scale),
                "padded-zeros": f"{true:.{self.decimals - 1}f}0",
                "float-noise": f"{true * (1 + self.random.uniform(1, 9) * 1e-13):.17f}",
                "other-prior": self.text(quantile(row.x, row.n, column, prior=1)),
            }[cause]
            self.put(index, column, text)

    def plant_rounded_input(self):
        self.keys = KEYS.replace(
            "binomial_posterior(x, n, 'jeffreys')", "Beta(x + 0.5, n - x + 0.5)"
        )
        for index, row in enumerate(self.rows):
            unrounded = row.x + self.random.random()
            row.x = round(unrounded, 1)
            for column in LEVELS:
                self.put(index, column, self.text(quantile(unrounded, row.n, column)))

    def plant_slip(self, cause):
        index, column = (
            self.random.randrange(1, len(self.rows) - 1),
            self.random.choice(list(LEVELS)),
        )
        while True:
            self.rows[index] = self.new_row()
            self.put(index, column, self.slip(cause, index, column))
            if self.planted:
                return

    def slip(self, cause, index, column):
        row, step = self.rows[index], self.random.choice([-1, 1])
        true, text = quantile(row.x, row.n, column), row.cells[column]
        match cause:
            case "rounded-twice":
                return self.text(
                    (round(true * 10 ** (self.decimals + 1)) + 5) // 10 / 10**self.decimals
                )
            case "sign":
                return f"-{text}"
            case "scale":
                return f"{true * 10**step:.{self.decimals - step}f}"
            case "complement":
                return self.text(1 - true)
            case "shifted-cell":
                return self.rows[index + step].cells[column]
            case "other-prior":
                return self.text(quantile(row.x, row.n, column, self.random.choice([0, 1])))
            case "neighbour-input":
                return self.text(quantile(row.x + step, row.n, column))
        at = self.random.randrange(2, len(text) - 1)
        if step > 0:
            return text[:at] + text[at + 1] + text[at] + text[at + 2 :]
        return text[:at] + self.random.choice("0123456789") + text[at + 1 :]
