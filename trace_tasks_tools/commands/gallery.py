"""Write a static, searchable site that shows each task, or the catalogue as one Markdown page."""

import argparse
from pathlib import Path

from trace_tasks_core.configs import get_config
from trace_tasks_core.errors import OptionError
from trace_tasks_core.registry import describe, get_task

from ..flags import add_dataset_flags, dataset_options


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("out", nargs="?", type=Path, metavar="OUT", help="a new folder, or an earlier gallery")
    parser.add_argument("--config", default="all", help="the tasks to show (default all)")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the examples (default 0)")
    parser.add_argument("--catalogue", type=Path, metavar="FILE", help="write the list of tasks as Markdown")
    add_dataset_flags(parser, ("degradation", "max_pixels"))


def run(args: argparse.Namespace) -> int:
    """Write what was asked for."""
    from ..gallery import catalogue_page, write_gallery

    if not args.out and not args.catalogue:
        raise OptionError("Name a folder for the site, as in `trace-tasks gallery site`, or give --catalogue FILE.")
    if not args.out and (args.degradation or args.max_pixels):
        raise OptionError("The catalogue has no pictures; name a folder for the site, or drop the pictures' options.")
    if args.catalogue:
        page = catalogue_page([describe(get_task(task_id)) for task_id in get_config(args.config).task_ids])
        args.catalogue.write_text(page, encoding="utf-8", newline="\n")
        print(f"Wrote {args.catalogue}.")
    if args.out:
        index = write_gallery(args.out, args.config, progress=True, **dataset_options(args))
        print(f"Wrote the gallery. Open {index.resolve().as_uri()}")
    return 0
