"""CPU time of a whole streamed row, divided by that of Pillow's default PNG save of the same picture.

python benchmarks/rows.py [CONFIG] [--mixture] [--level 6-10] [--rows N] [--warm N]

With --degradation or --max-pixels, it gives what they add to a row, still in saves of the clean picture.
"""

import argparse
import time
import warnings
from collections.abc import Iterator
from io import BytesIO
from statistics import median
from typing import Any

from PIL import Image

import trace_tasks_dataset as tt
from trace_tasks_core.configs import get_config
from trace_tasks_tools.flags import add_dataset_flags, dataset_options, parse_flag

BATCH = 10
EFFECTS = ("degradation", "max_pixels")


def warmed(config: str, rows: int, warm: int, **options: Any) -> Iterator[Any]:
    """A stream of encoded rows, past its first `warm`."""
    stream = tt.load_dataset(config, split="train", streaming=True, num_examples=warm + rows, **options)
    encoded: Iterator[Any] = iter(stream.decode(False))
    for _ in range(warm):
        next(encoded)
    return encoded


def batch(stream: Iterator[Any]) -> tuple[float, list[bytes]]:
    """The seconds that the next rows take, and their PNGs."""
    began = time.process_time()
    pictures = [next(stream)["image"]["bytes"] for _ in range(BATCH)]
    return time.process_time() - began, pictures


def saving(pictures: list[bytes]) -> float:
    """The seconds that Pillow takes to save the pictures."""
    images = [Image.open(BytesIO(png)).convert("RGB") for png in pictures]
    began = time.process_time()
    for image in images:
        image.save(BytesIO(), "PNG")
    return time.process_time() - began


def measure(config: str, rows: int, warm: int, level: str = "1-5") -> tuple[float, float, float]:
    """Milliseconds a row, milliseconds a Pillow save, and KB a picture, on rows that follow the warm-up's."""
    stream = warmed(config, rows, warm, level=parse_flag("level", level))
    ours = pillow = size = 0.0
    # Batches take turns, so that a change in the machine's load falls on both sides.
    for _ in range(rows // BATCH):
        seconds, pictures = batch(stream)
        ours += seconds
        pillow += saving(pictures)
        size += sum(map(len, pictures))
    count = rows // BATCH * BATCH
    return ours * 1000 / count, pillow * 1000 / count, size / 1024 / count


def measure_added(config: str, rows: int, warm: int, level: str, **effects: Any) -> tuple[float, float, float]:
    """The same for what some options add to a row, with its PNG. Pillow saves the picture that has none of them."""
    levels = parse_flag("level", level)
    # The first stream puts each row's shapes in the caches, so that neither of the timed ones pays for them.
    first, clean, changed = (warmed(config, rows, warm, level=levels, **options) for options in ({}, {}, effects))
    added = pillow = size = 0.0
    for _ in range(rows // BATCH):
        pillow += saving(batch(first)[1])
        seconds, pictures = batch(changed)
        added += seconds - batch(clean)[0]
        size += sum(map(len, pictures))
    count = rows // BATCH * BATCH
    return added * 1000 / count, pillow * 1000 / count, size / 1024 / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", nargs="?", default="founding_v1")
    parser.add_argument("--mixture", action="store_true", help="time the config as one stream, not task by task")
    parser.add_argument("--level", default="1-5")
    parser.add_argument("--rows", type=int, default=100)
    parser.add_argument("--warm", type=int, default=200)
    add_dataset_flags(parser, EFFECTS)
    args = parser.parse_args()
    effects = dataset_options(argparse.Namespace(**{name: getattr(args, name) for name in EFFECTS}))
    warnings.simplefilter("ignore", tt.SmallTextWarning)
    if args.rows < BATCH:
        parser.error(f"--rows must be {BATCH} or more, as rows are timed in batches of that size")
    print(f"{'task':<72} {'added' if effects else 'ms/row':>7} {'Pillow':>7} {'ratio':>6} {'KB':>5}")
    ratios, times = [], []
    for name in [args.config] if args.mixture else get_config(args.config).task_ids:
        ours, pillow, size = (measure_added if effects else measure)(name, args.rows, args.warm, args.level, **effects)
        ratios.append(ours / pillow)
        times.append(ours)
        print(f"{name:<72} {ours:7.2f} {pillow:7.2f} {ours / pillow:6.2f} {size:5.0f}", flush=True)
    if not args.mixture:
        print(f"median {median(times):.2f} ms a row, median ratio {median(ratios):.2f}, worst ratio {max(ratios):.2f}")


if __name__ == "__main__":
    main()
