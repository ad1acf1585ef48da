"""CPU time of a whole streamed row, divided by that of Pillow's default PNG save of the same picture.

python benchmarks/rows.py [CONFIG] [--mixture] [--level 6-10] [--rows N] [--warm N]
"""

import argparse
import time
from io import BytesIO
from statistics import median

from PIL import Image

import trace_tasks_dataset as tt
from trace_tasks_core.configs import get_config
from trace_tasks_tools.flags import parse_flag

BATCH = 10


def measure(config: str, rows: int, warm: int, level: str = "1-5") -> tuple[float, float, float]:
    """Milliseconds a row, milliseconds a Pillow save, and KB a picture, on rows that follow the warm-up's."""
    options = {"num_examples": warm + rows, "level": parse_flag("level", level)}
    stream = iter(tt.load_dataset(config, split="train", streaming=True, **options).decode(False))
    for _ in range(warm):
        next(stream)
    ours = pillow = size = 0.0
    # Batches take turns, so that a change in the machine's load falls on both sides.
    for _ in range(rows // BATCH):
        began = time.process_time()
        pictures = [next(stream)["image"]["bytes"] for _ in range(BATCH)]
        ours += time.process_time() - began
        for png in pictures:
            image = Image.open(BytesIO(png)).convert("RGB")
            began = time.process_time()
            image.save(BytesIO(), "PNG")
            pillow += time.process_time() - began
            size += len(png)
    count = rows // BATCH * BATCH
    return ours * 1000 / count, pillow * 1000 / count, size / 1024 / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", nargs="?", default="founding_v1")
    parser.add_argument("--mixture", action="store_true", help="time the config as one stream, not task by task")
    parser.add_argument("--level", default="1-5")
    parser.add_argument("--rows", type=int, default=100)
    parser.add_argument("--warm", type=int, default=200)
    args = parser.parse_args()
    if args.rows < BATCH:
        parser.error(f"--rows must be {BATCH} or more, as rows are timed in batches of that size")
    print(f"{'task':<72} {'ms/row':>7} {'Pillow':>7} {'ratio':>6} {'KB':>5}")
    ratios, times = [], []
    for name in [args.config] if args.mixture else get_config(args.config).task_ids:
        ours, pillow, size = measure(name, args.rows, args.warm, args.level)
        ratios.append(ours / pillow)
        times.append(ours)
        print(f"{name:<72} {ours:7.2f} {pillow:7.2f} {ours / pillow:6.2f} {size:5.0f}", flush=True)
    if not args.mixture:
        print(f"median {median(times):.2f} ms a row, median ratio {median(ratios):.2f}, worst ratio {max(ratios):.2f}")


if __name__ == "__main__":
    main()
