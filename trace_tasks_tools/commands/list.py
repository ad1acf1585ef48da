"""List the tasks of a config, or the config names."""

import argparse
import json
from dataclasses import asdict


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", nargs="?", default="all", metavar="CONFIG", help="a domain, scene or suite")
    parser.add_argument("--configs", action="store_true", help="print every config name instead")
    parser.add_argument("--json", action="store_true", help="print whole records, with each task's rule and params")


def run(args: argparse.Namespace) -> int:
    from trace_tasks_core.configs import configs, get_config
    from trace_tasks_core.registry import describe, get_task

    if args.configs:
        print(json.dumps(list(configs())) if args.json else "\n".join(configs()))
        return 0
    records = [describe(get_task(task_id)) for task_id in get_config(args.config).task_ids]
    if args.json:
        print(json.dumps([asdict(record) for record in records], indent=1))
        return 0
    table = [("TASK", "ANSWER", "ANNOTATION", "QUERIES")]
    table += [(r.task_id, r.answer_type, r.annotation_type, ", ".join(r.query_ids)) for r in records]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        print("  ".join(map(str.ljust, line, widths)).rstrip())
    return 0
