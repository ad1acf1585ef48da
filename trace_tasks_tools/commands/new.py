"""Write a working task, its prompts and its tests, to be turned into your own.

In a clone of this project it becomes a built-in task. Anywhere else it gets a package of its own.
"""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="DOMAIN/SCENE/OBJECTIVE", help="such as crafts/beads/count_large")
    parser.add_argument("--into", type=Path, default=Path(), metavar="FOLDER", help="default: the current folder")


def run(args: argparse.Namespace) -> int:
    from trace_tasks_core.registry import ENTRY_POINT_GROUP

    from ..starter import Starter

    starter, project = Starter.parse(args.name, args.into), args.into / "pyproject.toml"
    written = starter.write()
    print(*(f"Wrote {path}" for path in written), sep="\n")
    if starter.in_clone:
        before, after = (
            [],
            [
                f"python tests/records.py {starter.domain}/{starter.scene}",
                f'pytest -m "not slow" -k {starter.objective}',
            ],
        )
    else:
        before, after = ["pip install -e ."], [f"trace-tasks audit {starter.task_id} --quick", "pytest"]
        if project not in written:
            print(f'\nAdd this under [project.entry-points."{ENTRY_POINT_GROUP}"] in {project}:')
            print(f"  {starter.entry_point}")
    print("\nNext, in that folder:", *before, f"trace-tasks show {starter.task_id} --annotate", *after, sep="\n  ")
    return 0
