"""Score replies that were made elsewhere.

Give the config and options that made the rows, or --data with their built folder. The exit status is 1 if an id is
missing, duplicate or unknown, has too many or too few samples, or a response is null.
"""

import argparse
from pathlib import Path

from ..flags import dataset_options
from .eval import add_resized_flag, add_row_flags
from .report import add_report_flags, show


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("predictions", type=Path, metavar="PREDICTIONS", help="JSONL, JSON or CSV: `id` and `response`")
    parser.add_argument("--out", type=Path, metavar="RUN", help="store a run there, with its JSON and HTML reports")
    parser.add_argument("--model", metavar="NAME", help="the report's title (default: the file's name)")
    parser.add_argument(
        "--samples", type=int, default=1, metavar="K", help="replies to each row in the file (default 1)"
    )
    parser.add_argument("--blind", action="store_true", help="the replies were made without the picture")
    parser.add_argument("--text", action="store_true", help="the replies were made from the picture's description")
    add_resized_flag(parser)
    add_row_flags(parser)
    add_report_flags(parser)


def run(args: argparse.Namespace) -> int:
    from ..evaluate import score_predictions

    names = ("split", "out", "model", "data", "examples", "samples", "text", "blind", "resized")
    given = {name: getattr(args, name) for name in names}
    report = score_predictions(args.predictions, args.config, **given, **dataset_options(args))
    show(report, args, args.out and args.out / "report.html")
    return int(any(report["predictions"].values()) or report["replies"]["failed"] > 0)
