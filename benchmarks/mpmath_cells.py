"""What a careful user would write to check a table of Jeffreys predictives without exactbayes."""

import csv
import sys
from decimal import Decimal

from mpmath import mp, mpf

if __name__ == "__main__":
    mp.dps, gamma, mismatches = 20, mp.loggamma, 0
    with open(sys.argv[1], newline="") as file:
        for row in csv.DictReader(file):
            x, n, m, y = (int(row[name]) for name in "xnmy")
            a, b = mpf(x + 0.5), mpf(n - x + 0.5)
            above = gamma(m + 1) + gamma(a + y) + gamma(b + m - y) + gamma(n + 1)
            below = gamma(y + 1) + gamma(m - y + 1) + gamma(n + m + 1) + gamma(a) + gamma(b)
            half_unit = mpf(10) ** int(Decimal(row["p"]).as_tuple().exponent) / 2
            mismatches += abs(mp.exp(above - below) - mpf(row["p"])) > half_unit * (1 + 1e-9)
    sys.exit(mismatches > 0)
