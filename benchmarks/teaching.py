"""Whether a small pretrained model learns from the live stream. Run: python benchmarks/teaching.py

It needs `pip install torch torchvision timm`, and downloads ResNet-18. For each task, one model (pointing_model.py)
trains on rows that it sees once. It answers held-out rows and their twins before training, after it, and with the
pictures blanked. The tasks run side by side, each on one core.
"""

import argparse
import json
import multiprocessing
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from typing import Any

from PIL import Image

import trace_tasks_dataset as tt

# Chosen on the validation split, as tasks that this model can learn. The slowest to draw starts first.
TASKS = {
    "ringed_landmark": "task_illustrations__village_map__ringed_landmark",
    "icon_color": "task_icons__shape_field__icon_color",
    "top_face": "task_symbolic__dice_and_spinners__top_face",
    "open_side_count": "task_puzzles__maze__open_side_count",
}
LEVELS = (1, 2, 3, 4, 5)
_BATCH_ROWS = 16
_ROWS_TO_LIST_ANSWERS = 200
_PAIR_AT_EACH_LEVEL = 2 * len(LEVELS)
_PROGRESS_STEPS = 50


@dataclass(frozen=True)
class Result:
    task: str
    rows_seen: int
    cpu_seconds: float
    commonest_share: float
    before: dict[str, Any]
    after: dict[str, Any]
    blanked: dict[str, Any]


def held_out(split: str, rows: int, seed: int) -> dict[str, Any]:
    return {"split": split, "num_examples": rows, "seed": seed, "twins": True, "mode": "answer_only"}


def commonest_share(task: str, options: dict[str, Any]) -> float:
    """What the best constant reply scores. It can beat chance: a twin's answer tends to lie next to its row's."""
    rows = tt.load_dataset(TASKS[task], streaming=True, **options).decode(False)
    counts = Counter(row["answer_gt"]["value"] for row in rows)
    return max(counts.values()) / counts.total()


def examine(model: Any, task: str, options: dict[str, Any], blind: bool = False) -> dict[str, Any]:
    """The report on a model that is shown each row's picture, or a white one, and its prompt."""

    def predict(row: dict[str, Any]) -> str:
        picture = Image.new("RGB", (row["width"], row["height"]), "white") if blind else row["image"]
        return json.dumps({"answer": model.answer(picture, row["prompt"])})

    report = tt.evaluate(predict, TASKS[task], blind=blind, progress=False, **options)
    if report["rows"]["failed"]:  # the report would leave them out of its figures
        raise RuntimeError(f"The model failed on {report['rows']['failed']} rows of {task}: {report['errors']}")
    return dict(report)


def teach(task: str, steps: int, split: str, rows: int, seed: int) -> Result:
    began = time.process_time()
    stream = tt.load_dataset(TASKS[task], split="train", streaming=True, num_examples=10**9, seed=seed)
    answers = sorted({row["answer_gt"]["value"] for row in stream.take(_ROWS_TO_LIST_ANSWERS)})
    model = import_module("pointing_model").PointingModel(answers, steps, seed)
    options = held_out(split, rows, seed)
    before = examine(model, task, options)

    fresh_rows = iter(stream)
    seen: set[str] = set()
    for step in range(1, steps + 1):
        batch = list(islice(fresh_rows, _BATCH_ROWS))
        model.learn(batch)
        seen.update(row["id"] for row in batch)
        if step % _PROGRESS_STEPS == 0:
            print(f"{task}: step {step} of {steps}, {time.process_time() - began:.0f} CPU s", file=sys.stderr)

    after = examine(model, task, options)
    blanked = examine(model, task, options, blind=True)
    commonest = commonest_share(task, options)
    return Result(task, len(seen), time.process_time() - began, commonest, before, after, blanked)


def figures(report: dict[str, Any]) -> dict[str, str]:
    """A report's cells in the table, by heading. A heading gives the number of rows, or of pairs."""
    shares = {f"Level {level}": report["by"]["level"][str(level)]["accuracy"] for level in LEVELS}
    shares["All"] = report["overall"]["accuracy"]
    shares["Pairs"] = report["overall"]["pair_accuracy"]
    return {f"{name} (n={share['n']})": f"{share['mean']:.1%}" for name, share in shares.items()}


def table(results: Sequence[Result]) -> str:
    headings = ["Task", "Chance", "Commonest answer", "Model", *figures(results[0].after)]
    lines = [headings, ["---"] * len(headings)]
    for result in results:
        chance = f"{result.after['overall']['chance']:.1%}"
        commonest = f"{result.commonest_share:.1%}"
        lines.append([f"`{result.task}`", chance, commonest, "before training", *figures(result.before).values()])
        lines.append(["", "", "", "trained", *figures(result.after).values()])
        lines.append(["", "", "", "trained, picture blanked", *figures(result.blanked).values()])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def read_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS), help="default: all")
    parser.add_argument("--steps", type=int, default=250, help=f"of {_BATCH_ROWS} rows, for each task (default 250)")
    parser.add_argument("--split", choices=("validation", "test"), default="test", help="default test")
    parser.add_argument("--rows", type=int, default=600, help="held-out rows a task, twins included (default 600)")
    parser.add_argument("--seed", type=int, default=0, help="of the rows and the model (default 0)")
    args = parser.parse_args()
    if args.steps < 1:
        parser.error("--steps must be 1 or more")
    if args.rows < 1 or args.rows % _PAIR_AT_EACH_LEVEL:
        parser.error(f"--rows must be a positive multiple of {_PAIR_AT_EACH_LEVEL}, to give each level as many pairs")
    if args.seed < 0:
        parser.error("--seed must be 0 or more")
    if not find_spec("timm"):
        parser.error("the model needs: pip install torch torchvision timm")
    return args


def main() -> None:
    args = read_flags()
    began = time.perf_counter()
    teach_one = partial(teach, steps=args.steps, split=args.split, rows=args.rows, seed=args.seed)
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        results = list(pool.map(teach_one, args.tasks))
    print(table(results), end="\n\n")
    for result in results:
        print(f"{result.task}: {result.rows_seen:,} training rows, {result.cpu_seconds:.0f} CPU s")
    print(f"Split {args.split}, seed {args.seed}. Wall time: {(time.perf_counter() - began) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
