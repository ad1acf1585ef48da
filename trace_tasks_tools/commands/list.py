"""List the tasks of a config, or the config names.

With --max-pixels, list only the tasks whose text that budget makes too small to read.
"""

import argparse
import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from ..flags import add_dataset_flags, dataset_options

_BUDGET_FLAGS = ("max_pixels", "level", "degradation", "params", "tasks", "exclude")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", nargs="?", default="all", metavar="CONFIG", help="a domain, scene or suite")
    parser.add_argument("--configs", action="store_true", help="print every config name instead")
    parser.add_argument("--levels", action="store_true", help="print each task's level parameters, level by level")
    parser.add_argument("--json", action="store_true", help="print whole records, with each task's rule and params")
    add_dataset_flags(parser, _BUDGET_FLAGS)


def run(args: argparse.Namespace) -> int:
    from trace_tasks_core.configs import configs, get_config
    from trace_tasks_core.errors import OptionError
    from trace_tasks_core.registry import describe, get_task

    from ..level_table import level_range, level_table

    if args.levels and (args.configs or args.json):
        raise OptionError("--levels cannot go with --configs or --json; drop one. JSON records hold the levels.")
    if options := dataset_options(args):
        if args.max_pixels is None or args.levels or args.configs:
            raise OptionError(
                "The dataset options are for listing the tasks that a budget makes illegible. Give --max-pixels with "
                "them, and neither --levels nor --configs."
            )
        _print_small_texts(args.config, options, as_json=args.json)
        return 0
    if args.configs:
        print(json.dumps(list(configs())) if args.json else "\n".join(configs()))
        return 0
    records = [describe(get_task(task_id)) for task_id in get_config(args.config).task_ids]
    if args.json:
        print(json.dumps([asdict(record) for record in records], indent=1))
    elif args.levels:
        for record in records:
            lines = _aligned(level_table(record)) if record.levels else [f"levels {level_range(record)}, not named"]
            print(record.task_id, *lines, sep="\n  ")
    else:
        table = [["TASK", "ANSWER", "ANNOTATION", "QUERIES", "LEVELS"]]
        for record in records:
            levels = f"{level_range(record)} {', '.join(record.levels)}"
            queries = ", ".join(record.query_ids)
            table.append([record.task_id, record.answer_type, record.annotation_type, queries, levels])
        print(*_aligned(table), sep="\n")
    return 0


def _print_small_texts(config: str, options: Mapping[str, Any], *, as_json: bool) -> None:
    from trace_tasks_core.plan import Plan
    from trace_tasks_core.small_text import LEGIBLE_SIZE, without_notice

    with without_notice():
        plan = Plan(config, **options)
    found = plan.small_texts()
    if as_json:
        records = [{"task_id": one.task_id, "text_size": one.text_size, "legible_at": one.legible_at} for one in found]
        print(json.dumps(records, indent=1))
        return
    table = [[one.task_id, str(one.text_size), f"{one.legible_side}x{one.legible_side}"] for one in found]
    if table:
        print(*_aligned([["TASK", "TEXT, PX", "LEGIBLE AT"], *table]), sep="\n")
    print(f"Text falls under {LEGIBLE_SIZE} px in {len(found)} of {len(plan.task_ids)} tasks.", file=sys.stderr)


def _aligned(table: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.ljust, line, widths)).rstrip() for line in table]
