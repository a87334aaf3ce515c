"""The arguments that `table` and `plot` share."""

import argparse


def add_sweep_arguments(parser: argparse.ArgumentParser, series: str) -> None:
    parser.add_argument(
        "formulas",
        metavar="FORMULA",
        nargs="+",
        help=f"what to compute. Several give a {series} each, and NAME=FORMULA names one",
    )
    parser.add_argument(
        "--across", metavar="NAME=VALUES", help=f"a variable with a {series} for each value"
    )
    parser.add_argument(
        "--let",
        metavar="NAME=FORMULA",
        action="append",
        default=[],
        help="a name for a constant or for part of the formula; may be repeated",
    )
