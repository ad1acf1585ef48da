"""Compare two runs on the rows that both answered.

Each difference is B less A, with a paired confidence interval and an exact test.
"""

import argparse
from pathlib import Path

from .report import add_report_flags, show


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", type=Path, metavar="A", help="the baseline run")
    parser.add_argument("b", type=Path, metavar="B", help="the run to set against it")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="write comparison.html and comparison.json there")
    add_report_flags(parser)


def run(args: argparse.Namespace) -> int:
    from ..report import compare_runs

    show(
        compare_runs(args.a, args.b, args.out, examples=args.examples), args, args.out and args.out / "comparison.html"
    )
    return 0
