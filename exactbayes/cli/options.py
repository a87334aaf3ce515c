"""Types for the commands' options."""

from argparse import ArgumentTypeError
from collections.abc import Callable


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most:
            return int(text)
        raise ArgumentTypeError(f"{text!r} must be a whole number from {least:,} to {most:,}")

    return convert
