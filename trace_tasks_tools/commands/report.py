"""Report on a stored run, finished or not.

The run is scored again, and report.json, report.html and scores.jsonl are written anew.
"""

import argparse
import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_BREAKDOWNS = ("domain", "scene", "task", "query", "reasoning", "level", "axis")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, metavar="RUN", help="the --out folder of `eval` or `score`")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="where to write the reports (default: RUN)")
    parser.add_argument("--weights", action="store_true", help="print only a training mixture, as JSON for --tasks")
    add_report_flags(parser, by=_BREAKDOWNS)


def run(args: argparse.Namespace) -> int:
    from ..report import report_run

    out = args.out or args.run
    report = report_run(args.run, out, examples=args.examples)
    if args.weights:
        print(json.dumps(report.weights(), indent=1))
    else:
        show(report, args, out / "report.html")
    return 0


def add_report_flags(parser: argparse.ArgumentParser, by: tuple[str, ...] = ("domain", "task", "level")) -> None:
    """The flags of every command that ends in a report."""
    group = parser.add_argument_group("report options")
    group.add_argument("--by", type=_breakdowns, default=by, help=f"tables to print, of {','.join(_BREAKDOWNS)}")
    group.add_argument("--json", action="store_true", help="print the JSON report instead of tables")
    group.add_argument("--examples", type=int, default=500, metavar="N", help="rows that the page shows (default 500)")


def show(report: Mapping[str, Any], args: argparse.Namespace, page: Path | None) -> None:
    """Print a report as those flags ask, and say where its page is."""
    from ..report.tables import terminal

    print(json.dumps(report, indent=1) if args.json else terminal(report, args.by))
    if page:
        print(f"\nWrote {page} and {page.with_suffix('.json')}.", file=sys.stderr)


def _breakdowns(text: str) -> list[str]:
    names = [name.strip() for name in text.lower().split(",") if name.strip()]
    if not set(names) <= set(_BREAKDOWNS):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of {','.join(_BREAKDOWNS)}")
    return names
