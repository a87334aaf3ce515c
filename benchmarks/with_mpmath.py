"""The quickest right way that we know to each answer in mpmath, at the caller's precision."""

from collections.abc import Callable
from typing import Any

from mpmath import mp, mpf
from scipy import special

log_gamma = mp.loggamma


def as_text(digits: int, guard: int, function: Callable[..., Any], *arguments: Any) -> Any:
    """The function's result to `digits` digits, computed with `guard` more."""
    with mp.workdps(digits + guard):
        result = function(*(mpf(x) if isinstance(x, float | str) else x for x in arguments))
        if isinstance(result, list):
            return [mp.nstr(entry, digits) for entry in result]
        return mp.nstr(result, digits)


def log_beta(a: Any, b: Any) -> mpf:
    return log_gamma(a) + log_gamma(b) - log_gamma(a + b)


def log_comb(n: int, k: int) -> mpf:
    return log_gamma(n + 1) - log_gamma(k + 1) - log_gamma(n - k + 1)


def beta_binomial_pmf(m: int, a: mpf, b: mpf, y: int) -> mpf:
    return mp.exp(log_comb(m, y) + log_beta(a + y, b + m - y) - log_beta(a, b))


def beta_binomial_masses(m: int, a: mpf, b: mpf, last: int) -> list[mpf]:
    masses = [term := beta_binomial_pmf(m, a, b, 0)]
    twice_a, twice_b = int(2 * a), int(2 * b)
    for y in range(last):
        term = term * ((m - y) * (twice_a + 2 * y)) / ((y + 1) * (twice_b + 2 * (m - y - 1)))
        masses.append(term)
    return masses


def sum_down(term: mpf, k: int, ratio: Callable[[int], tuple[int, int]]) -> mpf:
    """term(k) + term(k - 1) + ..., until the terms no longer count."""
    total, small = term, mp.eps * term
    while k and term > small:
        above, below = ratio(k)
        term = term * above / below
        total, k = total + term, k - 1
    return total


def beta_binomial_cdf(m: int, a: mpf, b: mpf, k: int) -> mpf:
    twice_a, twice_b = int(2 * a), int(2 * b)
    return sum_down(
        beta_binomial_pmf(m, a, b, k),
        k,
        lambda y: (y * (twice_b + 2 * (m - y)), (m - y + 1) * (twice_a + 2 * y - 2)),
    )


def hypergeometric_cdf(total: int, successes: int, draws: int, k: int) -> mpf:
    spare = total - successes - draws
    log_mass = log_comb(successes, k) + log_comb(total - successes, draws - k)
    return sum_down(
        mp.exp(log_mass - log_comb(total, draws)),
        k,
        lambda j: (j * (spare + j), (successes - j + 1) * (draws - j + 1)),
    )


def beta_density(a: Any, b: Any) -> Callable[[mpf], mpf]:
    scale = log_beta(a, b)
    return lambda t: mp.exp((a - 1) * mp.log(t) + (b - 1) * mp.log(1 - t) - scale)


def around_peak(a: Any, b: Any, high: Any = 1) -> list[Any]:
    """Cuts that let `quad` see a beta's peak, and that drop its negligible ends."""
    if min(a, b) < 60:
        return [0, high]
    mean = mpf(a) / (a + b)
    reach = mp.sqrt(mean * (1 - mean) / (a + b) * 2 * mp.prec)
    return [cut for cut in (max(0, mean - reach), mean) if cut < high] + [min(high, mean + reach)]


def integral(function: Callable[[mpf], mpf], cuts: list[Any]) -> mpf:
    is_smooth = cuts[0] > 0 and cuts[-1] < 1 and mp.dps < 100
    return mp.quad(function, cuts, method="gauss-legendre" if is_smooth else "tanh-sinh")


def beta_cdf(a: Any, b: Any, x: mpf) -> mpf:
    """`betainc` fails from shapes near 5,000. The positive series goes further, then `quad`."""
    if a + b < 1500:
        return mp.betainc(a, b, 0, x, regularized=True)
    if x * (a + b) > a:
        return 1 - beta_cdf(b, a, 1 - x)
    density = beta_density(a, b)
    if min(a, b) > 10**7:
        return integral(density, around_peak(a, b, x))
    series = mp.hyper([a + b, 1], [a + 1], x, maxterms=10**6, force_series=True)
    return density(x) * x * (1 - x) * series / a


def gamma_cdf(a: mpf, x: mpf) -> mpf:
    series = mp.hyp1f1(1, a + 1, x, maxterms=10**7)
    return mp.exp(a * mp.log(x) - x - log_gamma(a + 1)) * series


def newton(excess: Callable[[mpf], mpf], slope: Callable[[mpf], mpf], start: float) -> mpf:
    x = mpf(start)
    for _ in range(30):
        x -= (step := excess(x) / slope(x))
        if (step / x) ** 2 < mp.eps:
            return x
    raise ArithmeticError


def beta_ppf(a: mpf, b: mpf, q: mpf) -> mpf:
    start = special.betaincinv(float(a), float(b), float(q))
    return newton(lambda x: beta_cdf(a, b, x) - q, beta_density(a, b), start)


def beta_interval(a: mpf, b: mpf) -> list[mpf]:
    return [beta_ppf(a, b, mpf(q) / 40) for q in (1, 39)]


def beta_interval_by_findroot(a: mpf, b: mpf, is_tuned: bool) -> list[mpf]:
    """`findroot` takes its second point 0.25 from the first, unless it is given a nearer one."""

    def root(q: mpf) -> mpf:
        start = special.betaincinv(float(a), float(b), float(q))
        near = (start, start * (1 + 1e-13)) if is_tuned else start
        return mp.findroot(lambda x: mp.betainc(a, b, 0, x, regularized=True) - q, near)

    return [root(mpf(q) / 40) for q in (1, 39)]


def gamma_ppf(a: mpf, q: mpf) -> mpf:
    scale = log_gamma(a)
    return newton(
        lambda x: gamma_cdf(a, x) - q,
        lambda x: mp.exp((a - 1) * mp.log(x) - x - scale),
        special.gammaincinv(float(a), float(q)),
    )


def beta_hpd(a: mpf, b: mpf) -> list[mpf]:
    """Newton's method in two unknowns, from the equal-tailed interval."""
    low, high = (mpf(special.betaincinv(float(a), float(b), q)) for q in (0.025, 0.975))
    density = beta_density(a, b)
    for _ in range(40):
        mass = beta_cdf(a, b, high) - beta_cdf(a, b, low) - mpf(19) / 20
        left, right = density(low), density(high)
        rise, fall = ((a - 1) / t - (b - 1) / (1 - t) for t in (low, high))
        tilt, determinant = mp.log(right / left), right * rise - left * fall
        step = (mass * fall - tilt * right) / determinant
        low, high = low - step, high - (mass * rise - tilt * left) / determinant
        if (step / (high - low)) ** 2 < mp.eps:
            return [low, high]
    raise ArithmeticError


def zellner_mean_weight(a: int, b: int, high: Any = 1) -> mpf:
    scale = log_beta(a, b)

    def weighted(t: mpf) -> mpf:
        return mp.exp((a - 1 + t) * mp.log(t) + (b - t) * mp.log(1 - t) - scale)

    return integral(weighted, around_peak(a, b, high))


def zellner_constant() -> mpf:
    return 1 / mp.quad(lambda t: t**t * (1 - t) ** (1 - t), [0, 1])


def zellner_pmf(x: int, n: int, m: int, y: int) -> mpf:
    a, b = x + 1, n - x + 1
    reweighting = zellner_mean_weight(a + y, b + m - y) / zellner_mean_weight(a, b)
    return beta_binomial_pmf(m, mpf(a), mpf(b), y) * reweighting


def zellner_emse(n: int, p: mpf) -> mpf:
    row = [zellner_mean_weight(k + 1, n + 3 - k) * mp.beta(k + 1, n + 3 - k) for k in range(n + 3)]
    q, total = 1 - p, mpf(0)
    for x in range(n + 1):
        none, one, two = row[x : x + 3]
        loss = (p * p * none - 2 * p * q * one + q * q * two) / (none + 2 * one + two)
        total += mp.binomial(n, x) * p**x * q ** (n - x) * loss
    return total


def mean_under_beta(a: mpf, b: mpf, function: Callable[[mpf], mpf], high: Any = 1) -> mpf:
    density = beta_density(a, b)
    return integral(lambda t: density(t) * function(t), around_peak(a, b, high))


def difference_sf(a: mpf, b: mpf, c: mpf, d: mpf, gap: Any) -> mpf:
    return mean_under_beta(c, d, lambda t: beta_cdf(b, a, max(0, 1 - t - gap)), 1 - gap)


def prob_best(*shapes: mpf) -> list[mpf]:
    arms = list(zip(shapes[::2], shapes[1::2], strict=True))

    def chance(own: int) -> mpf:
        others = arms[:own] + arms[own + 1 :]
        return mean_under_beta(*arms[own], lambda t: mp.fprod(beta_cdf(*o, t) for o in others))

    chances = [chance(own) for own in range(len(arms) - 1)]
    return [*chances, 1 - mp.fsum(chances)]


def first_count(n: int, null: mpf, chance: mpf) -> int:
    """The first x whose Jeffreys posterior has this chance above the null; doubles guess it."""
    low, high = 0, n + 1
    while low < high:
        x = (low + high) // 2
        is_enough = special.betaincc(x + 0.5, n - x + 0.5, float(null)) >= chance
        low, high = (low, x) if is_enough else (x + 1, high)
    if not all(
        (beta_cdf(n - x + mpf(0.5), x + mpf(0.5), 1 - null) >= chance) == (x == low)
        for x in (low - 1, low)
        if 0 <= x <= n
    ):
        raise ArithmeticError
    return low


def coverage(n: int, p: mpf) -> mpf:
    ends = (first_count(n, p, mpf(q) / 40) for q in (1, 39))
    first, stop = (1 if k == 0 else 0 if k > n else beta_cdf(k, n - k + 1, p) for k in ends)
    return first - stop


def predictive_success(x: int, n: int, final_n: int, null: mpf) -> mpf:
    spare = final_n - n - (first_count(final_n, null, mpf(9) / 10) - x)
    return beta_binomial_cdf(final_n - n, n - x + mpf(0.5), x + mpf(0.5), spare)


def expected_width(n: int, p: mpf) -> mpf:
    total = mpf(0)
    for x in range(n + 1):
        if (mass := mp.binomial(n, x) * p**x * (1 - p) ** (n - x)) > mp.eps:
            low, high = beta_interval(x + mpf(0.5), n - x + mpf(0.5))
            total += mass * (high - low)
    return total
