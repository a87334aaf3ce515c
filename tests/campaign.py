"""The differential campaign. The tests run a slice; `python tests/campaign.py --help` runs more."""

import argparse
import itertools
import random
import signal
import time
from collections import Counter
from contextlib import contextmanager

import mpmath
from random_calls import Calls, run

import exactbayes as eb
from exactbayes import reference
from exactbayes.real.node import Node
from exactbayes.real.precision import precision

DIGITS = 25


def outcome(call, module):
    try:
        return run(call, module)
    except eb.UndefinedError:
        return None


def balls(call, bits):
    """The enclosures of freshly built results, so that none remembers a finer one."""
    values = [getattr(result, "_value", None) for result in outcome(call, eb) or []]
    with precision(bits):
        return [value.ball() for value in values if isinstance(value, Node)]


def check_enclosures(call, bits):
    """A ball must hold the one at four times the precision, give or take that one's radius."""
    for coarse, fine in zip(balls(call, bits), balls(call, max(4 * bits, 100)), strict=True):
        assert fine.is_finite(), f"{call}: no enclosure"
        assert coarse.overlaps(fine), f"{call}: {coarse} at {bits} bits, against {fine}"


@contextmanager
def patience(seconds):
    """Give up on the reference after this much processor time; 0 waits for it."""

    def give_up(*_):
        raise eb.LimitError("the reference is too slow")

    if seconds:
        signal.signal(signal.SIGVTALRM, give_up)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        if seconds:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def check_against_reference(call, seconds=0):
    """Whether the reference answered. If it did, the engine's digits must agree with it."""
    results = outcome(call, eb)
    texts = [str(r) if isinstance(r, int) else r.digits(DIGITS) for r in results or []]
    with mpmath.workdps(DIGITS + 10):
        try:
            with patience(seconds):
                witnesses = outcome(call, reference)
        except eb.LimitError:
            return False
        assert (results is None) == (witnesses is None), f"{call}: {results} against {witnesses}"
        for text, witness in zip(texts, witnesses or [], strict=True):
            value = mpmath.mpf(text)
            # The reference cannot tell a zero from noise.
            allowed = mpmath.mpf(10) ** (1 - DIGITS) * (abs(value) or 1)
            assert value == witness or abs(value - witness) <= allowed, (
                f"{call}: {text} against {witness}"
            )
    return True


def main():
    parser = argparse.ArgumentParser(description="Check random calls until the time is up.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--kinds", nargs="+", default=Calls.KINDS, choices=Calls.KINDS)
    options = parser.parse_args()
    rng, tally = random.Random(options.seed), Counter()
    deadline = time.monotonic() + 60 * options.minutes
    for kind in itertools.takewhile(
        lambda _: time.monotonic() < deadline, itertools.cycle(options.kinds)
    ):
        top = rng.choice([1, 2, 3, 6, 12])
        call = Calls(rng, top).call(kind)
        tally["calls"] += 1
        try:
            check_enclosures(call, rng.choice([4, 8, 12, 20, 32, 53]))
            tally["confirmed by the reference"] += top <= 3 and check_against_reference(call, 1)
        except eb.ExactBayesError as refusal:
            tally["refused"] += 1
            print(f"refused {call}: {refusal}", flush=True)
        except AssertionError as failure:
            tally["wrong"] += 1
            print(f"WRONG {failure}", flush=True)
    print(", ".join(f"{number:,} {name}" for name, number in tally.items()))
    return tally["wrong"] > 0


if __name__ == "__main__":
    raise SystemExit(main())
