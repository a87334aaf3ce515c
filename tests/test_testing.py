import math
from fractions import Fraction

import numpy
import pytest

import exactbayes as eb
from exactbayes.testing import assert_close, worst_errors


def steps_up(number, steps):
    for _ in range(steps):
        number = math.nextafter(number, math.inf)
    return number


@pytest.mark.parametrize("truth", [1.0, 0.3, 1e-300, 5e-324, 1e300, -7.5, 0.0])
def test_an_ulp_is_one_step_between_doubles(truth):
    assert_close(steps_up(truth, 3), truth, ulps=3)
    with pytest.raises(AssertionError, match="3 ulps off"):
        assert_close(steps_up(truth, 3), truth, ulps=2.999)


def test_the_ulp_just_below_a_power_of_two_is_the_finer_one():
    [measured] = worst_errors(lambda _: 1 - 2**-52, lambda _: 1 - eb.Real("1e-40"), [0])
    assert measured.ulps == pytest.approx(2)


def test_a_float_means_its_binary_value():
    with pytest.raises(AssertionError):
        assert_close(0.1, eb.Real("0.1"), rel=1e-17)
    seen = []
    worst_errors(lambda x, xs: x, lambda x, xs: seen.append((x, xs)) or x, [(0.1, [0.2])])
    assert seen == [(Fraction(0.1), [Fraction(0.2)])]


@pytest.mark.parametrize("actual", [0.0, math.nan, math.inf, -4e-24])
@pytest.mark.parametrize("tolerance", [{}, {"ulps": 1e6}, {"rel": 0.5}])
def test_nothing_else_passes_for_a_tiny_value(actual, tolerance):
    with pytest.raises(AssertionError):
        assert_close(actual, eb.Real("4e-24"), **tolerance)


def test_underflow_and_overflow_are_correct_rounding():
    assert_close(0.0, eb.Beta(128, 1048704).sf(0.5), ulps=0.5)
    assert_close(math.inf, eb.exp(1000), ulps=0)
    assert_close(-math.inf, eb.log(0), rel=0)
    for actual, truth in (math.inf, eb.exp(709)), (1e308, eb.inf), (-math.inf, eb.exp(1000)):
        with pytest.raises(AssertionError):
            assert_close(actual, truth, ulps=10)


def test_arrays_are_measured_in_their_own_format():
    thirds = [eb.Real("1/3"), eb.Real("2/3")]
    assert_close(numpy.array([1 / 3, 2 / 3], dtype=numpy.float32), thirds, ulps=0.5)
    assert_close(numpy.array(1 / 3), thirds[0], ulps=0.5)
    with pytest.raises(AssertionError, match=r"at \[1\]"):
        assert_close([1 / 3, float(numpy.float32(2 / 3))], thirds, ulps=1000)
    with pytest.raises(eb.DomainError, match="same length"):
        assert_close([1 / 3], thirds)


def test_errors_are_ranked_worst_first():
    results = {1: steps_up(1.0, 2), 2: math.nan, 3: 3.0, 4: steps_up(4.0, 9)}
    ranked = worst_errors(lambda k: results[k], lambda k: k, [{"k": k} for k in results])
    assert [(m.case["k"], m.ulps) for m in ranked] == [(2, math.inf), (4, 9), (1, 2), (3, 0)]


def test_a_negative_tolerance_is_refused():
    with pytest.raises(eb.DomainError, match="rel"):
        assert_close(1.0, 1, rel=-1)


def test_an_exact_float_passes_where_equality_cannot_be_proven():
    two = eb.log(4) / eb.log(2)
    assert_close(2.0, two, rel=1e-9)
    assert_close(2.0, two)
    assert worst_errors(lambda _: 2.0, lambda _: two, [0])[0].ulps == 0
