"""The pictures of a run's rows: stored in its folder, or else drawn again."""

from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from trace_tasks_core.errors import TraceTasksError
from trace_tasks_core.framing import framed, look_of
from trace_tasks_core.rows import annotation_items

from .questions import Questions
from .runs import Record, picture_path

_DECIDING = ("params", "degradation", "max_pixels")


class RunPictures:
    """Gives WebP bytes, or None. It writes nothing, since the run may be in progress or read-only."""

    def __init__(self, folder: Path, settings: Mapping[str, Any]) -> None:
        self._folder, self._settings, self._questions = folder, settings, Questions(settings)

    def look(self, record: Record) -> str:
        """What is equal for two runs' records of one question if they have the same picture."""
        truth, options = record.truth, [self._settings.get(name) or None for name in _DECIDING]
        return repr((options, record.axes, truth["width"], truth["height"], truth["annotation"]["items"]))

    def stored(self, record: Record) -> bytes | None:
        """The copy that the run kept."""
        path = picture_path(self._folder, record.position)
        return path.read_bytes() if path.is_file() else None

    def drawn(self, record: Record) -> bytes | None:
        """The installed task's picture, if its size and the places of its evidence are those in the ground truth."""
        if not (question := self._questions.of(record)):
            return None
        with suppress(TraceTasksError):
            page = question.task.draw(question.state, look_of(question))
            canvas, truth = framed(question, page, self._settings.get("max_pixels")), record.truth
            same_size = (canvas.width, canvas.height) == (truth["width"], truth["height"])
            if same_size and annotation_items(question, canvas) == truth["annotation"]["items"]:
                canvas.image().save(webp := BytesIO(), "webp", quality=75, method=1)
                return webp.getvalue()
        return None
