"""Checks that a twin differs from its question in the picture and the answer, and in nothing else."""

from collections.abc import Sequence
from io import BytesIO
from statistics import fmean

from PIL import Image, ImageChops

from trace_tasks_core.rows import Row, look_of, make_row
from trace_tasks_core.sampling import twin_of
from trace_tasks_core.scoring import score

from .findings import Faults, TaskAudit
from .limits import ceiling
from .sample import MAX_FAULTS, Case

MIN_INSIDE = 0.9


def check_twins(result: TaskAudit, drawn: Sequence[tuple[Case, Row]]) -> None:
    """Make each row's twin and compare the two."""
    faults, inside, changed = Faults(), [], []
    for case, row in drawn:
        with faults.catching(case.where):
            twin = twin_of(case.question)
            other = make_row(twin)
            inside.append(twin.split == case.split)
            kept = {
                "prompt": other["prompts"] == row["prompts"],
                "options": twin.task.options(twin.state) == case.options,
                "look": look_of(twin).axes == case.look,
                "canvas size": other["image"].size == (row["width"], row["height"]),
            }
            for name in (name for name, same in kept.items() if not same):
                faults.add(name, case.where, f"the twin's {name} changed; take it from draws.setup or the look")
            if other["answer_gt"] == row["answer_gt"]:
                faults.add("answer", case.where, "the twin's answer is written the same; round answers in solve()")
            elif score(row["target"], other).answer_correct or score(other["target"], row).answer_correct:
                faults.add("answer", case.where, "one reply is right for the twin too; make their answers differ more")
            if kept["canvas size"]:
                changed.append(_share_changed(Image.open(BytesIO(row["image"]["bytes"])), other["image"]))
                if not changed[-1]:
                    faults.add("pixels", case.where, "the twin has the same picture; draw what decides the answer")
        if len(faults) >= MAX_FAULTS:
            break
    faults.report(result, "twins")
    if changed:
        result.measures |= {"twins_inside": fmean(inside), "twin_pixels": fmean(changed)}
        limit = 1 - ceiling(len(inside), 1 - MIN_INSIDE)
        if fmean(inside) < limit - 1e-6:
            result.fail(
                "twins",
                f"{fmean(inside):.0%} of {len(inside)} twins lie inside the split, limit {limit:.0%}. "
                "Give each setup several answers that belong to the split (draws.fair), or coarsen family().",
            )


def _share_changed(first: Image.Image, second: Image.Image) -> float:
    red, green, blue = ImageChops.difference(first, second).split()
    unchanged = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[0]
    return 1 - unchanged / (first.width * first.height)
