"""From a drawn page to the picture that a row shows: degraded, photographed or scanned, and within a pixel budget."""

from collections.abc import Iterable, Iterator
from math import isclose
from typing import Any

import numpy as np

from .draw import Canvas, Look
from .draw.captures import CAPTURES
from .draw.degradations import degrade
from .draw.moved import MovedCanvas
from .draw.pictures import Picture
from .draw.resampling import shrunk
from .draw.view import Perspective, View, shrunk_view
from .errors import OptionError
from .question import Question
from .sampling import pose
from .schema import task_codecs
from .task import Task

_PROBE_SCALE = 16
_PROBE_SLACK = 1.25 * _PROBE_SCALE  # a length between two rounded places may be off by a pixel


def look_of(question: Question, canvas_type: type[Canvas] = Canvas) -> Look:
    """The question's look. It has its own stream, so it never changes the question."""
    return Look(question.task.scene, question.stream("look"), question.params, canvas_type, question.level)


def framed(question: Question, page: Canvas, max_pixels: int | None) -> Canvas:
    """The page itself if nothing moves, and otherwise a `MovedCanvas`."""
    kind, sides = question.params.get("degradation"), (page.width, page.height)
    if kind in CAPTURES:
        rng = question.stream("degradation")
        capture = CAPTURES[kind](rng, page.theme.dark, not question.task.scene.textbook)
        view, picture = capture.taken(page.pixels, max_pixels, rng)
    else:
        if kind:
            degrade(page, kind, question.stream("degradation"))
        if max_pixels is None or page.width * page.height <= max_pixels:
            return page
        view = shrunk_view(sides, max_pixels)
        picture = _shrunk_page(page, view)
    _check_map_follows(question, page)
    return MovedCanvas(page, view, picture)


def check_can_move(task: Task[Any]) -> None:
    """Refuse a task whose render map cannot follow its picture now, and not when a stream gets to it."""
    if _has_own_map(task) and not task.built_in:
        question = pose(task, 0)
        _check_map_follows(question, task.draw(question.state, look_of(question)))


def _shrunk_page(page: Canvas, view: View) -> Picture:
    """Where the page does not fill its frame, the rest has the colour of its last corner."""
    width, height = map(round, view.onto.point(view.page))
    pixels = np.full(view.frame[::-1], page.pixels[-1, -1], "<u4")
    pixels[:height, :width] = shrunk(page.image(), (width, height))
    return Picture(pixels)


def _has_own_map(task: Task[Any]) -> bool:
    return type(task).render_map is not Task.render_map


def _check_map_follows(question: Question, page: Canvas) -> None:
    """Refuse a task's own render map, unless each of its numbers grows when the canvas's places do."""
    task = question.task
    if not _has_own_map(task):
        return
    larger = page.width * _PROBE_SCALE, page.height * _PROBE_SCALE
    view = View((page.width, page.height), larger, Perspective().scaled(_PROBE_SCALE, _PROBE_SCALE))
    _, codec = task_codecs(type(task))
    plain, grown = (
        list(_numbers(codec.encode(task.render_map(question.state, question.solution, canvas)).items()))
        for canvas in (page, MovedCanvas(page, view, Picture(page.pixels)))
    )
    for (field, before), (_, after) in zip(plain, grown, strict=False):
        if len(plain) != len(grown) or not isclose(after, before * _PROBE_SCALE, abs_tol=_PROBE_SLACK):
            raise OptionError(
                f'{task.task_id} cannot go with max_pixels, or the degradations "photo" and "scan": `{field}` in its '
                "render map would not follow the picture. Leave the task out, or have its render_map() work every "
                "number out from canvas.places, and keep other numbers in its trace."
            )


def _numbers(fields: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, float]]:
    """Each number in plain values, after the name of its field."""
    for name, value in fields:
        if isinstance(value, dict):
            yield from _numbers((f"{name}.{key}", inner) for key, inner in value.items())
        elif isinstance(value, list):
            yield from _numbers((name, inner) for inner in value)
        elif type(value) in (int, float):
            yield name, value
