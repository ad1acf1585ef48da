"""Tells the user which tasks' text a pixel budget makes too small to read."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from .draw.captures import ROOMIEST
from .draw.view import SIDE_STEP, Sides, shrunk_view
from .phrases import listing
from .question import Question
from .task import Task
from .text_sizes import Smallest, measured, recorded, smallest_in

LEGIBLE_SIZE = 8
"""In pixels. At 7 the digits 5, 6 and 8 begin to look alike, and at 6 they are guesswork."""

_MOST_LAYOUTS = 400
"""For all the levels and tasks that the record lacks, which keeps opening a dataset to a few seconds."""
_MOST_SEEDS = 16
_LARGEST_SIDE = 2912
"""Of a budget that holds any picture whole, even the largest canvas with a photo's surroundings."""
_NAMED = 8

_is_quiet = ContextVar("is_quiet", default=False)


class SmallTextWarning(UserWarning):
    """`max_pixels` makes some text smaller than `LEGIBLE_SIZE`."""


@dataclass(frozen=True)
class SmallText:
    """A task, the size that its smallest text falls to, and the side of the square budget that keeps it legible."""

    task_id: str
    text_size: float
    legible_side: int

    @property
    def legible_at(self) -> int:
        """That budget, in pixels."""
        return self.legible_side**2


@contextmanager
def without_notice() -> Iterator[None]:
    """For rows and plans that repeat what the user has already asked for."""
    token = _is_quiet.set(True)
    try:
        yield
    finally:
        _is_quiet.reset(token)


def small_texts(pins: Mapping[Task[Any], Mapping[str, Any]], levels: Sequence[int], max_pixels: int) -> list[SmallText]:
    """Those of the tasks, each with its pins, whose text falls under the legible size at some level. Smallest first."""
    cases = [(task, level) for task in pins for level in levels if level <= task.top_level]
    known = {(task, level): recorded(task, level, pins[task]) for task, level in cases}
    unknown = [case for case in cases if known[case] is None]
    if len(unknown) > _MOST_LAYOUTS:  # pages grow with the level, so each task's highest speaks for the rest
        unknown = list({task: (task, level) for task, level in sorted(unknown, key=lambda case: case[1])}.values())
    for task, level in unknown:
        seeds = min(max(_MOST_LAYOUTS // len(unknown), 1), _MOST_SEEDS)
        known[task, level] = _measured(task, level, seeds, tuple(pins[task].items()))
    found = []
    for task in pins:
        pages = [known.get((task, level)) or {} for level in levels]
        found += _small_text(task.task_id, pages, pins[task].get("degradation"), max_pixels)
    return sorted(found, key=lambda small: (small.text_size, small.task_id))


def warn_of_dataset(pins: Mapping[Task[Any], Mapping[str, Any]], levels: Sequence[int], max_pixels: int) -> None:
    """Name the tasks that a dataset's budget makes illegible."""
    if _is_quiet.get() or not (found := small_texts(pins, levels, max_pixels)):
        return
    named = [f"{small.task_id} ({small.text_size} px)" for small in found[:_NAMED]]
    rest = [f"{len(found) - _NAMED} more"] if len(found) > _NAMED else []
    warnings.warn(
        f"max_pixels={max_pixels} takes text under the legible {LEGIBLE_SIZE} px in {len(found)} of {len(pins)} tasks "
        f"at these levels: {listing(named + rest)}. {_advice(found)} Or leave them out: "
        "exclude=tt.illegible_tasks(...), given the same options, does. "
        f"`trace-tasks list --max-pixels {max_pixels}` lists each with the budget that it needs.",
        SmallTextWarning,
        stacklevel=4,
    )


def warn_of_row(question: Question, max_pixels: int) -> None:
    """Say so if a budget makes one question's text illegible."""
    if _is_quiet.get():
        return
    task_id = question.task.task_id
    if found := _small_text(task_id, [smallest_in(question)], question.params.get("degradation"), max_pixels):
        warnings.warn(
            f"max_pixels={max_pixels} takes text under the legible {LEGIBLE_SIZE} px in this row of {task_id}. "
            f"{_advice(found)}",
            SmallTextWarning,
            stacklevel=3,
        )


def _advice(found: Sequence[SmallText]) -> str:
    side = max(small.legible_side for small in found)
    return f"max_pixels={side * side} ({side}*{side}) keeps it legible."


@lru_cache(maxsize=4096)
def _measured(task: Task[Any], level: int, seeds: int, pins: tuple[tuple[str, Any], ...]) -> Smallest:
    return measured(task, level, range(seeds), dict(pins))


def _small_text(task_id: str, pages: Sequence[Smallest], kind: str | None, max_pixels: int) -> list[SmallText]:
    """The task's entry, or none if it stays legible."""
    texts = {(sides, size) for smallest in pages for sides, size in smallest.items()}
    small = [(sides, size) for sides, size in texts if _is_too_small(sides, size, kind, max_pixels)]
    if not small:
        return []
    least = min(size * _least_scale(sides, kind, max_pixels) for sides, size in small)
    side = max(_legible_side(sides, size, kind) for sides, size in texts)
    return [SmallText(task_id, int(10 * least) / 10, side)]


def _is_too_small(page: Sides, size: int, kind: str | None, max_pixels: int) -> bool:
    """Text that is too small without any budget is not the budget's doing."""
    scale = _least_scale(page, kind, max_pixels)
    return round(size * scale, 6) < LEGIBLE_SIZE and scale < _least_scale(page, kind, _LARGEST_SIDE**2)


@lru_cache(maxsize=8192)
def _least_scale(page: Sides, kind: str | None, max_pixels: int) -> float:
    if kind in ROOMIEST:
        return ROOMIEST[kind].views(page, max_pixels)[1].least_scale
    return shrunk_view(page, max_pixels).least_scale


def _legible_side(page: Sides, size: int, kind: str | None) -> int:
    """The least side from which on every square budget will do."""
    side = _LARGEST_SIDE
    while side > 4 * SIDE_STEP and not _is_too_small(page, size, kind, (side - SIDE_STEP) ** 2):
        side -= SIDE_STEP
    return side
