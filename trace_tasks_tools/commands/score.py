"""Score replies that were made elsewhere.

Give the config and options that made the rows, or --data with their built folder. The exit status is 1 if an id is
missing, duplicate or unknown, or a response is null.
"""

import argparse
from pathlib import Path

from ..flags import dataset_options
from .eval import add_row_flags
from .report import add_report_flags, show


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("predictions", type=Path, metavar="PREDICTIONS", help="JSONL, JSON or CSV: `id` and `response`")
    parser.add_argument("--out", type=Path, metavar="RUN", help="store a run there, with its JSON and HTML reports")
    parser.add_argument("--model", metavar="NAME", help="the report's title (default: the file's name)")
    add_row_flags(parser)
    add_report_flags(parser)


def run(args: argparse.Namespace) -> int:
    from ..evaluate import score_predictions

    given = {name: getattr(args, name) for name in ("split", "out", "model", "data", "examples")}
    report = score_predictions(args.predictions, args.config, **given, **dataset_options(args))
    show(report, args, args.out and args.out / "report.html")
    return int(any(report["predictions"].values()) or report["rows"]["failed"] > 0)
