"""List the tasks of a config, or the config names."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", nargs="?", default="all", metavar="CONFIG", help="a domain, scene or suite")
    parser.add_argument("--configs", action="store_true", help="print every config name instead")
    parser.add_argument("--levels", action="store_true", help="print each task's level parameters, level by level")
    parser.add_argument("--json", action="store_true", help="print whole records, with each task's rule and params")


def run(args: argparse.Namespace) -> int:
    from trace_tasks_core.configs import configs, get_config
    from trace_tasks_core.errors import OptionError
    from trace_tasks_core.registry import describe, get_task

    from ..level_table import level_range, level_table

    if args.levels and (args.configs or args.json):
        raise OptionError("--levels cannot go with --configs or --json; drop one. JSON records hold the levels.")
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


def _aligned(table: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.ljust, line, widths)).rstrip() for line in table]
