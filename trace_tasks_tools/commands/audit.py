"""Check that tasks cannot be solved blind, and are varied, legible and cheap.

Prints a table, then one line for each failure. The exit status is 1 if any task fails.
"""

import argparse
import json
from pathlib import Path

from trace_tasks_core.errors import OptionError
from trace_tasks_core.phrases import counted


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("configs", nargs="*", metavar="CONFIG", help="tasks, scenes, domains or suites (default all)")
    parser.add_argument("--quick", action="store_true", help="a smaller sample, which finds only larger flaws")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the sample (default 0)")
    parser.add_argument("--workers", type=int, default=1, help="processes, one task each (default 1)")
    parser.add_argument("--slices", action="store_true", help="also print each solver by query, level and split")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write every figure to this file")


def run(args: argparse.Namespace) -> int:
    """Audit the configs."""
    from ..audit import FULL, QUICK, audit, report

    if args.json and (args.json.is_dir() or not args.json.parent.is_dir()):
        raise OptionError(f"Cannot write {args.json}; give --json a file name in a folder that exists.")
    effort, results = QUICK if args.quick else FULL, []
    pending = audit(*args.configs, effort=effort, seed=args.seed, workers=args.workers)
    print(report.table_heading())
    for result in pending:
        results.append(result)
        print(report.table_line(result), flush=True)
    if args.json:
        args.json.write_text(json.dumps(report.as_json(results, effort, args.seed)) + "\n", encoding="utf-8")
    sections = [report.slice_lines(result) for result in results if args.slices and result.scores]
    if len({result.task_id.rpartition("__")[0] for result in results}) > 1:
        sections.append(report.summary_lines(results))
    sections.append([line for result in results for line in result.lines()])
    for lines in filter(None, sections):
        print("", *lines, sep="\n")
    passed = sum(result.passed for result in results)
    seconds = sum(result.measures.get("audit_seconds", 0) for result in results)
    print(f"\n{passed} of {counted(len(results), 'task')} passed ({effort.rows:,} rows each, {seconds:.1f} CPU s).")
    return int(passed < len(results))
