import decimal
import math
import pickle
import random
import threading
from decimal import Decimal
from fractions import Fraction

import flint
import gmpy2
import mpmath
import numpy
import pytest
import sympy

import exactbayes as eb
from exactbayes import Real


def lazy(fraction):
    """The same rational, hidden behind terms too large for eager arithmetic."""
    large = Real(3) ** 10_000
    return (large + fraction) - (Real(3) ** 9_999) * 3


def decimal_rounding(fraction, digits):
    context = decimal.Context(prec=digits, rounding=decimal.ROUND_HALF_EVEN)
    return context.divide(Decimal(fraction.numerator), Decimal(fraction.denominator))


@pytest.mark.parametrize("make", [Real, lazy])
def test_digits_agree_with_decimal_division(make):
    rng = random.Random(1)
    for _ in range(300):
        denominator = rng.choice([1, 8, 40, 1000, 2000, rng.randrange(1, 10**12)])
        fraction = Fraction(rng.randrange(-(10**5), 10**5), denominator)
        fraction *= Fraction(10) ** rng.randrange(-12, 12)
        digits = rng.randrange(1, 9)
        assert Decimal(make(fraction).digits(digits)) == decimal_rounding(fraction, digits)


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        ("0.125", 2, "0.12"),
        ("0.135", 2, "0.14"),
        ("-2.5", 1, "-2"),
        ("9.995", 3, "10.0"),
        ("0.99996", 4, "1.000"),
        ("123456", 3, "1.23e+5"),
        ("1e-7", 2, "1.0e-7"),
        ("0", 5, "0"),
    ],
)
def test_ties_and_carries(value, digits, text):
    assert Real(value).digits(digits) == lazy(Fraction(value)).digits(digits) == text


@pytest.mark.parametrize(
    "spec",
    [
        "f",
        ".0f",
        ".3f",
        "e",
        ".0e",
        ".3E",
        "g",
        ".3g",
        "#.5g",
        ".1%",
        "+.2f",
        "12.3f",
        "<12.2e",
        "*^14.3f",
        "012.3f",
        ",.2f",
        "015,.1f",
        "_.0f",
        "=+12.2f",
        "z.1f",
    ],
)
def test_format_agrees_with_floats_on_their_binary_values(spec):
    for number in 0.0, 0.125, -0.03125, 2.5, 1234567.875, -1e-9, 999999.5, 2.0**80:
        if "%" not in spec or abs(number) < 1e9:
            assert format(Real(Fraction(number)), spec) == format(number, spec)
            assert format(lazy(Fraction(number)), spec) == format(number, spec)


def test_irrational_digits_agree_with_mpmath():
    value = eb.log(eb.sqrt(2) + eb.pi) / eb.exp("0.3") - Real(7) ** "1/3"
    with mpmath.workdps(400):
        truth = mpmath.log(mpmath.sqrt(2) + mpmath.pi) / mpmath.exp("0.3") - mpmath.cbrt(7)
        assert value.digits(300) == mpmath.nstr(truth, 300, strip_zeros=False)
        assert float(value) == float(truth)
        low, high = value.bounds(50)
        assert mpmath.mpf(str(low)) < truth < mpmath.mpf(str(high))
        assert Fraction(high) - Fraction(low) == Fraction(1, 10**50)


def test_results_stay_exact_where_they_can():
    assert (Real("8/27") ** "2/3").as_fraction() == Fraction(4, 9)
    assert (eb.sqrt(2) ** 2).as_fraction() == 2
    assert eb.exp(eb.log(3)).as_fraction() == 3
    assert (eb.pi - eb.pi).as_fraction() == 0
    assert (2 * eb.pi / eb.pi).as_fraction() == 2
    assert (Real(-2) ** 3).as_fraction() == -8
    assert eb.log(lazy(Fraction(1))) == 0
    with pytest.raises(eb.NotRationalError):
        eb.sqrt(2).as_fraction()


def test_a_zero_that_cannot_be_proven_is_refused_but_bounded():
    zero = eb.sqrt(2) * eb.sqrt(3) - eb.sqrt(6)
    for question in lambda: zero == 0, lambda: zero.digits(3), lambda: round(zero + "0.5"):
        with pytest.raises(eb.UndecidedError):
            question()
    low, high = zero.bounds(5)
    assert Decimal("-1e-1000") < low < 0 < high < Decimal("1e-1000")
    assert f"{zero:.3f}" == "0.000"
    assert repr(zero).startswith("Real(")


def test_a_value_next_to_one_keeps_its_tail():
    tail = Real(10) ** -(10**15)
    p = 1 - tail
    assert p < 1 and p < 1 - tail * tail
    assert (1 - p).digits(3) == "1.00e-1000000000000000"
    assert eb.log(p).digits(3) == "-1.00e-1000000000000000"
    assert (1 - p**3).digits(3) == (1 - p * p * p).digits(3) == "3.00e-1000000000000000"
    assert (1 - eb.exp(-tail)).digits(3) == "1.00e-1000000000000000"
    assert (math.floor(p - 1), math.ceil(tail), float(p), float(tail)) == (-1, 1, 1.0, 0.0)


def test_long_sums_neither_recurse_nor_lose_exactness():
    n = 20_000
    total = sum(Real(1) / (k * (k + 1)) + Real(1) / k for k in range(1, n + 1))
    harmonic = sum(gmpy2.mpq(1, k) for k in range(1, n + 1))
    assert total.as_fraction() == harmonic + Fraction(n, n + 1)
    logs = pickle.loads(pickle.dumps(sum(eb.log(k) for k in range(1, n + 1))))
    with mpmath.workdps(40):
        assert logs.digits(30) == mpmath.nstr(mpmath.loggamma(n + 1), 30, strip_zeros=False)


def test_long_mixed_chains_do_not_recurse():
    value = eb.pi
    for _ in range(3000):
        value = eb.sqrt(1 + value)
    assert value.digits(20) == ((1 + eb.sqrt(5)) / 2).digits(20)


@pytest.mark.parametrize(
    "number",
    [
        0.05,
        "0.05",
        " 1/20 ",
        "5E-2",
        Decimal("0.05"),
        Fraction(1, 20),
        gmpy2.mpq(1, 20),
        sympy.Rational(1, 20),
        numpy.float64(0.05),
        numpy.float32(0.05),
    ],
)
def test_inputs(number):
    assert Real(number).as_fraction() == Fraction(1, 20)
    assert (Real(1) + number).as_fraction() == Fraction(21, 20)


@pytest.mark.parametrize("number", [math.nan, "nan", "", "1/0", "1,5", True, None, [1], 1j])
def test_bad_inputs(number):
    with pytest.raises(eb.DomainError, match="number = "):
        Real(number)


@pytest.mark.parametrize(
    "work",
    [
        lambda: (9**9 ** Real(9) ** 9).digits(5),
        lambda: Real("1e-99999999999"),
        lambda: (Real(3) ** 10**12).as_fraction(),
        lambda: f"{Real(3) ** 10**12:.2f}",
        lambda: eb.pi.digits(10**9),
        lambda: round(eb.pi, 10**12),
    ],
)
def test_oversized_work_is_refused(work):
    with pytest.raises(eb.LimitError):
        work()


def test_infinities():
    assert -eb.inf == eb.log(0) < -(10**100) < eb.inf == math.inf
    assert (eb.inf + 1, -2 * eb.inf, 1 / eb.inf, eb.exp(-eb.inf)) == (eb.inf, -eb.inf, 0, 0)
    assert ((-eb.inf).digits(3), f"{eb.inf:5.2f}", float(eb.inf)) == ("-inf", "  inf", math.inf)
    for work in lambda: eb.inf - eb.inf, lambda: 0 * eb.inf, lambda: Real(0) / 0:
        with pytest.raises(eb.UndefinedError):
            work()


def test_rounding_to_numbers():
    assert [round(Real(x)) for x in ("0.5", "1.5", "-2.5")] == [0, 2, -2]
    assert round(eb.pi, 3).as_fraction() == Fraction(3142, 1000)
    assert (int(-eb.pi), math.floor(-eb.pi), math.ceil(-eb.pi)) == (-3, -4, -3)
    assert float(lazy(1 + Fraction(1, 2**53))) == 1.0
    assert float(lazy(1 + Fraction(1, 2**53) + Fraction(1, 2**300))) == 1 + 2**-52
    assert (str(Real("0.25")), str(Real(100)), str(Real(2) / 3)) == (
        "0.25",
        "100",
        f"0.{'6' * 19}7",
    )
    with pytest.raises(TypeError):
        hash(eb.pi)


def test_other_libraries_never_get_a_double():
    with mpmath.workdps(60):
        assert mpmath.mpf(eb.pi) == eb.pi.to_mpmath(60) == +mpmath.pi
    assert mpmath.mpf(eb.pi, rounding="f") < mpmath.mpf(eb.pi, rounding="c")
    assert sympy.sympify(Real(1) / 3).as_numer_denom() == (1, 3)
    assert str((2 * sympy.sympify(eb.pi)).evalf(80)) == str((2 * sympy.pi).evalf(80))


def test_threads_at_different_precisions_leave_arb_as_it_was():
    results = {}

    def work(digits):
        results[digits] = [eb.log(k).digits(digits) for k in range(2, 400)]

    before = flint.ctx.prec
    threads = [threading.Thread(target=work, args=(digits,)) for digits in (10, 600)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert flint.ctx.prec == before
    for digits, texts in results.items():
        context = decimal.Context(prec=digits)
        assert [Decimal(text) for text in texts[::20]] == [context.ln(k) for k in range(2, 400, 20)]


@pytest.mark.parametrize("specification", ["<08,.1f", "08,.1f", "0=9_.0f", "#.0f", "#,.0e", "#.1g"])
def test_rare_formats_follow_floats(specification):
    assert format(eb.Real("1.5"), specification) == format(1.5, specification)


def test_round_checks_its_places():
    assert round(eb.Real("1/3"), 2.0) == round(eb.Real("1/3"), eb.Real(2)) == Fraction(33, 100)
    with pytest.raises(eb.DomainError, match="decimals"):
        round(eb.pi, 1.5)


def test_other_libraries_infinities_and_a_return_from_sympy():
    assert [eb.Real(x) for x in (numpy.float32("inf"), sympy.oo, "+inf")] == [eb.inf] * 3
    assert eb.Real(sympy.sympify(eb.pi)) is eb.pi
