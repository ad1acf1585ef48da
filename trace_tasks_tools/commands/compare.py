"""Compare two or more runs on the rows that all of them answered.

Each run is set against the first, with a paired test and its confidence interval. Checkpoints are drawn as a line.
The picture, text and blind runs of one model tell whether it fails to see or fails to reason.
"""

import argparse
from pathlib import Path

from .report import add_report_flags, show


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", type=Path, metavar="FIRST", help="the baseline run")
    parser.add_argument("b", type=Path, nargs="+", metavar="OTHER", help="the runs to set against it")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="write comparison.html and comparison.json there")
    parser.add_argument(
        "--checkpoints",
        action=argparse.BooleanOptionalAction,
        help="whether the runs are stages of one training (default: if names differ only by a step, as in step200)",
    )
    add_report_flags(parser)


def run(args: argparse.Namespace) -> int:
    from ..report import compare_runs

    report = compare_runs([args.a, *args.b], out=args.out, examples=args.examples, checkpoints=args.checkpoints)
    show(report, args, args.out and args.out / "comparison.html")
    return 0
