"""Save one example, or a contact sheet, as PNG, and print the prompts and answers."""

import argparse
from pathlib import Path

from trace_tasks_core.options import OPTION_NAMES, one_of, whole
from trace_tasks_core.splits import SPLITS

from ..flags import add_dataset_flags, dataset_options

_MOST = 200


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", metavar="TASK", help="a task id, or any other config")
    parser.add_argument("-o", "--out", type=Path, help="the PNG to write (default TASK.png)")
    parser.add_argument("-n", "--count", type=int, default=1, help=f"examples; 2 to {_MOST} make a contact sheet")
    parser.add_argument("--annotate", action="store_true", help="draw the annotation on")
    parser.add_argument("--columns", type=int, default=3, help="columns of a contact sheet (default 3)")
    parser.add_argument("--cell", type=int, default=640, help="pixels across a sheet's cell (default 640)")
    parser.add_argument("--split", default="train", help="train (default), validation or test")
    add_dataset_flags(parser, [name for name in OPTION_NAMES if name not in ("num_examples", "trace")])


def run(args: argparse.Namespace) -> int:
    from trace_tasks_core.draw.stamps import LARGEST_SIDE
    from trace_tasks_core.plan import Plan

    from ..sheets import contact_sheet, overlay, picture

    split, count = one_of("split", args.split, SPLITS), whole("--count", args.count, 1, _MOST)
    columns, cell = whole("--columns", args.columns, 1, _MOST), whole("--cell", args.cell, 64, LARGEST_SIDE)
    plan = Plan(args.config, num_examples=count, **dataset_options(args))
    rows = [plan.row(split, index) for index in plan.indices(split)]
    if count == 1:
        image = overlay(rows[0]) if args.annotate else picture(rows[0])
        print(f"{rows[0]['prompt']}\n\nRationale: {rows[0]['rationale']}\nTarget: {rows[0]['target']}")
        if plan.options.describe:
            print(f"Description: {rows[0]['description']}")
    else:
        image = contact_sheet(rows, columns=columns, cell=cell, annotate=args.annotate)
        for number, row in enumerate(rows, 1):
            print(f"{number}. {row['prompt'].splitlines()[0]}")
        print("\nAnswers:", *(f"{number}. {row['rationale']}" for number, row in enumerate(rows, 1)), sep="\n")
        if plan.options.describe:
            print("\nDescriptions:", *(f"{n}. {row['description']}" for n, row in enumerate(rows, 1)), sep="\n")
    out = args.out or Path(f"{args.config}.png")
    out.parent.mkdir(parents=True, exist_ok=True)
    image.save(out, "PNG")
    print(f"\nSaved {out}")
    return 0
