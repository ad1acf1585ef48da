"""Check a built folder: counts, checksums, unique ids, disjoint splits, and rows against their recipe.

The exit status is 1 if the folder is damaged, and 2 if it is unfinished or not a build.
"""

import argparse
import sys

from trace_tasks_core.phrases import counted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", help="a built folder")
    parser.add_argument("--replay", default="200", metavar="N|all", help="rows to draw again and compare (default 200)")


def run(args: argparse.Namespace) -> int:
    from trace_tasks_tools.build import verify

    replay = int(args.replay) if args.replay.isdecimal() else args.replay.lower()
    verdict = verify(args.out, replay=replay, progress=sys.stderr.isatty())
    for line in [*verdict.problems, *(f"Note: {note}" for note in verdict.notes)]:
        print(line)
    if not verdict.ok:
        print(f"{args.out} has {counted(len(verdict.problems), 'problem')}.")
        return 1
    rows, shards = f"{verdict.rows:,} row{'' if verdict.rows == 1 else 's'}", counted(verdict.shards, "shard")
    print(f"{args.out} is intact: {rows} in {shards}, {verdict.replayed:,} replayed pixel for pixel.")
    return 0
