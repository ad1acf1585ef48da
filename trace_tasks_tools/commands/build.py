"""Build a dataset into a folder of Parquet shards that `datasets.load_dataset` reads.

Run the same command again to resume, or with a higher --num-examples to extend.
"""

import argparse
import json
import shlex
import sys
import warnings

from trace_tasks_core.phrases import counted
from trace_tasks_tools.flags import add_dataset_flags, dataset_options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", help="a new folder, an earlier build, or an fsspec URL")
    parser.add_argument("--config", action="append", metavar="NAME", help="a config (default all); repeatable")
    parser.add_argument("--workers", type=int, metavar="K", help="shards made at once (default: one a core)")
    parser.add_argument("--shard-rows", type=int, metavar="R", help="rows a file (default 500; more in a large build)")
    parser.add_argument("--format", default="native", help="native (default), or a trainer's columns: verl or easyr1")
    parser.add_argument("--system", metavar="TEXT", help="with --format verl: a system turn before each question")
    parser.add_argument("--engine", default="local", help="local (default), or ray for the cluster at RAY_ADDRESS")
    parser.add_argument("--part", metavar="I/N", help="make one job's share; I runs from 0 to N-1 or from 1 to N")
    parser.add_argument("--quiet", action="store_true", help="show no progress")
    add_dataset_flags(parser)


def run(args: argparse.Namespace) -> int:
    from trace_tasks_tools.adapters.data_files import trainer_settings
    from trace_tasks_tools.build import BuildWarning, build
    from trace_tasks_tools.build.errors import RESUME
    from trace_tasks_tools.build.forecast import size_text
    from trace_tasks_tools.build.recipe import NATIVE

    settings = {name: getattr(args, name) for name in ("workers", "shard_rows", "format", "system", "engine", "part")}
    with warnings.catch_warnings():
        warnings.simplefilter("always", BuildWarning)
        try:
            result = build(args.out, args.config or "all", progress=not args.quiet, **settings, **dataset_options(args))
        except KeyboardInterrupt:
            print(RESUME, file=sys.stderr)
            raise
    if not result.finished:
        print(
            f"Part {args.part} is done; it wrote {counted(result.shards_written, 'shard')}. {result.out} is unfinished "
            f"until the other parts write {result.shards_missing:,} more of its {result.shards:,}."
        )
        return 0
    kept = result.shards - result.shards_written
    shards = counted(result.shards, "shard") + (f", {kept} already there" if kept else "")
    print(f"Built {result.out}: {shards}, {size_text(result.bytes)}.")
    for config, counts in result.counts.items():
        print(f"  {config}: {', '.join(f'{split} {count:,}' for split, count in counts.items())}")
    config, counts = next(iter(result.counts.items()))
    if "://" in result.out:
        files = {split: f"{result.out.rstrip('/')}/data/{config}/{split}-*.parquet" for split in counts}
        arguments = f'"parquet", data_files={json.dumps(files)}'
    else:
        arguments = f'{json.dumps(result.out, ensure_ascii=False)}, "{config}"'
    print(f"Load it:   datasets.load_dataset({arguments})")
    if args.format != NATIVE:
        for line in trainer_settings(args.format, result.out, result.counts):
            print(f"Train it:  {line}")
    print(f"See it:    {result.out.rstrip('/')}/preview.png")
    print(f"Check it:  trace-tasks verify {shlex.quote(result.out)}")
    return 0
