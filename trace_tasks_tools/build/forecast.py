"""What can be known before a build starts: its size, and whether its tasks have enough questions."""

import math
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from trace_tasks_core.plan import Plan

from .folder import Folder

# Beside its picture, a row holds about this much text and trace once compressed.
_OTHER_BYTES = 600
_FREE_QUESTIONS = 200
_SUSPECT_REPEATS, _PLENTY_REPEATS = 3, 200


def size_text(size: float) -> str:
    """`950 kB`, `4.1 TB`."""
    power = min(max(int(math.log10(max(size, 1)) // 3), 1), 5)
    value = size / 1000**power
    return f"{value:.{1 if value < 10 else 0}f} {'kMGTP'[power - 1]}B"


def row_bytes(plan: Plan, rows: int) -> float:
    """The mean stored size of a row, from a sample that is small beside the `rows` to be built."""
    split, sample = next(iter(plan.options.num_examples)), min(math.isqrt(rows) // 2 + 1, 240)
    return sum(len(plan.row(split, index)["image"]["bytes"]) for index in range(sample)) / sample + _OTHER_BYTES


def free_bytes(folder: Folder) -> int | None:
    """The free space where the folder is or will be, if its file system has such a thing."""
    if not folder.local:
        return None
    path = Path(folder.root or "/")
    return shutil.disk_usage(next(place for place in (path, *path.parents) if place.exists())).free


def shortages(plan: Plan) -> Iterator[str]:
    """A sentence for each split in which some task's rows would be more than half repeats."""
    per_question = 2 if plan.options.twins else 1
    untwinned = plan.options.as_dict() | {"twins": False}
    single = Plan.stored(plan.name, untwinned, plan.task_ids, plan.top_levels, plan.order)
    for split, count in plan.options.num_examples.items():
        short = []
        for task_id, distinct in distinct_questions(single, split, count // per_question).items():
            rows = count * plan.schedule.share(task_id)
            if 2 * distinct * per_question < rows:
                short.append((distinct * per_question / rows, task_id, rows))
        if short:
            share, task_id, rows = min(short)
            others = f" So it is with {len(short) - 1} more of its tasks." if len(short) > 1 else ""
            yield (
                f"{plan.name}/{split} asks for far more rows than there are questions: its {rows:,.0f} rows of "
                f"{task_id} will hold only about {share * rows:,.0f} different questions, repeated in other looks and "
                f"wordings.{others} Ask for fewer rows, or for more levels or tasks."
            )


def distinct_questions(plan: Plan, split: str, rows: int) -> dict[str, float]:
    """For each task that repeats itself, an estimate of the different questions in the split's first `rows` rows.

    Nothing is drawn. By the birthday bound, a task with too few questions for n rows repeats within about 4 sqrt(n)
    of them, so the cost shrinks beside that of the build. Such a task is then sampled further.
    """
    first = 4 * math.isqrt(rows * len(plan.task_ids))
    if first > max(rows // 4, _FREE_QUESTIONS):  # a wide mixture with too few rows a task to be worth the time
        return {}
    seen: dict[str, dict[int, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    repeats = Counter[str]()
    for index in range(min(rows, 4 * first)):
        task_id = plan.schedule.locate(index).task_id
        if repeats[task_id] < _PLENTY_REPEATS and (index < first or repeats[task_id] >= _SUSPECT_REPEATS):
            question = plan.question(split, index)
            keys, key = seen[task_id][question.level], question.content_key
            repeats[task_id] += key in keys
            keys[key] += 1
    return {
        task_id: sum(_extrapolated(keys, rows * plan.schedule.share(task_id) / len(levels)) for keys in levels.values())
        for task_id, levels in seen.items()
        if repeats[task_id] >= _SUSPECT_REPEATS
    }


def _extrapolated(keys: Counter[str], rows: float) -> float:
    """Chao's estimate of the different keys in a larger sample, from those seen once and twice."""
    times, size = Counter(keys.values()), keys.total()
    once, twice = times[1], times[2]
    if once < 2 or rows <= size:
        return len(keys)
    if once == size:
        return rows
    unseen = once * (once - 1) / (2 * (twice + 1))
    return len(keys) + unseen * -math.expm1(-(rows - size) * once / (size * unseen))
