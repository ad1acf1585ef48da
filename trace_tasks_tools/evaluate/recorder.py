"""Writes a run, so that a kill at any moment loses no reply that had arrived."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import Any, BinaryIO

from filelock import FileLock, Timeout
from PIL import Image

from trace_tasks_core.chance import chance
from trace_tasks_core.draw.look import look_axes
from trace_tasks_core.errors import OptionError
from trace_tasks_core.question import Question
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import Row

from ..report import write_whole
from ..report.comparison import changed_settings, changed_tasks
from ..report.questions import posed_again, with_shortcuts
from ..report.runs import (
    HEADER,
    PICTURES,
    REPLIES,
    RUN_FORMAT,
    RUN_VERSION,
    Record,
    Run,
    RunError,
    picture_path,
    with_editions,
)
from ..report.tables import revisions
from .resizing import Resizing

_LOCK = ".lock"
_OF_THE_RELEASE = ("task_versions", "editions", "order")
_COPIED = ("id", "task_id", "task_version", "query_id", "domain", "level", "content_key", "prompt", "ground_truth")


def unanswered(position: int, row: Row, resizing: Resizing | None = None) -> Record:
    """All that a report needs of a row. Chance, axes and shortcuts need its task to be still installed."""
    axes, odds = {}, None
    try:
        task = get_task(row["task_id"])
    except OptionError:
        task = None
    if task:
        trace = (
            json.loads(row["execution_trace"]) if isinstance(row["execution_trace"], str) else row["execution_trace"]
        )
        # Two scenes may each have a "style", with different meanings.
        names = {axis: f"{row['scene_id']}." * (axis in task.scene.axes) + axis for axis in look_axes(task.scene)}
        axes = {name: str(trace[axis]) for axis, name in names.items() if axis in trace}
    if choices := json.loads(row["ground_truth"])["answer"]["choices"]:
        odds = 1 / len(choices)
    elif task and task.version == row["task_version"]:
        odds = chance(task, row["query_id"], row["level"])
    record = Record(
        position=position,
        axes=axes,
        chance=odds,
        families=list(row["reasoning_families"]),
        rationale=row["rationale"],
        resized=resizing.size_of(row["width"], row["height"]) if resizing else None,
        **{name: row[name] for name in _COPIED},
    )
    return with_shortcuts(record, question, row.get("max_pixels")) if (question := question_of(row)) else record


def question_of(row: Row) -> Question | None:
    """A row's question, if the installed tasks still ask that very one."""
    bare = Record(position=0, axes={}, chance=None, **{name: row[name] for name in _COPIED})
    return posed_again(bare, json.loads(row["params"]))


class Recorder:
    """Appends to a run from any thread. `before` is the run as it was found."""

    def __init__(self, before: Run, replies: BinaryIO, pictures: int) -> None:
        self.before, self._replies, self._pictures = before, replies, pictures
        self._lock = Lock()

    def add(self, record: Record, *others: Record) -> None:
        """Store a reply or a failure, and the others that came with it."""
        lines = "".join(json.dumps(asdict(one)) + "\n" for one in (record, *others)).encode()
        with self._lock:
            self._replies.write(lines)
            self._replies.flush()

    def amend(self, **settings: Any) -> None:
        """Correct some settings of a run that has no reply yet."""
        _write_header(self.before.folder, self.before.header | {"settings": self.before.settings | settings})

    def keep_picture(self, position: int, row: Row, rank: int) -> None:
        """Store a small copy of the picture for the page, if its `rank` puts it among the run's first rows."""
        if rank < self._pictures:
            keep_picture(self.before.folder, position, row)


def keep_picture(folder: Path, position: int, row: Row) -> None:
    """Store a small copy of a row's picture in a run."""
    with Image.open(BytesIO(row["image"]["bytes"])) as image:
        image.save(picture_path(folder, position), quality=75, method=1)


@contextmanager
def recording(
    folder: Path, settings: Mapping[str, Any], rows: int, pictures: int, *, samples: int = 1, **extra: Any
) -> Iterator[Recorder]:
    """Start a run, or resume one that has the same settings. `extra` goes into its header."""
    if folder.exists() and not (folder / HEADER).exists():
        foreign = not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir())
        if foreign:
            raise RunError(f"{folder} holds other files and no run; choose a new or empty folder for --out.")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise RunError(f"Another process is writing to {folder}; wait for it, or choose another --out.") from None
    try:
        header = {"format": RUN_FORMAT, "version": RUN_VERSION, "rows": rows, "samples": samples, "settings": settings}
        if (folder / HEADER).exists():
            _make_way(Run(folder), with_editions(json.loads(json.dumps(settings))), rows, samples)
        _write_header(folder, header | extra)
        (folder / PICTURES).mkdir(exist_ok=True)
        before = Run(folder)
        with (folder / REPLIES).open("a+b") as replies:
            replies.truncate(before.length)
            replies.seek(max(before.length - 1, 0))
            if replies.read(1) not in (b"", b"\n"):
                replies.write(b"\n")
            yield Recorder(before, replies, pictures)
    finally:
        lock.release()


def _write_header(folder: Path, header: Mapping[str, Any]) -> None:
    write_whole(folder / HEADER, [json.dumps(header, indent=1), "\n"])


def _make_way(run: Run, settings: Mapping[str, Any], rows: int, samples: int) -> None:
    changes = changed_settings(run.settings, settings)
    changes.pop("request.n", None)  # older runs hold it, though it only says how many replies come at once
    if samples < run.samples:
        changes["samples"] = (run.samples, samples)
    if rows < run.rows:
        changes["num_examples"] = (run.rows, rows)
    if changes and (run.answered or run.damaged):
        raise RunError(f"{run.folder} {_why_not(changes)}")
    if changes:  # it holds no reply, as after a mistyped model name, so there is nothing to lose
        for stale in [run.folder / REPLIES, *(run.folder / PICTURES).glob("*.webp")]:
            stale.unlink(missing_ok=True)


def _why_not(changes: Mapping[str, tuple[Any, Any]]) -> str:
    """Why a run cannot go on. What the user changed comes first, then what a release did."""
    if "samples" in changes and "predictions_digest" not in changes:
        held, asked = changes["samples"]
        return (
            f"holds a run with {held} samples a row, which cannot shrink to {asked}. Give --samples {held} "
            f"(samples={held}) or more to resume it, or choose another --out."
        )
    chosen = {name: both for name, both in changes.items() if not name.startswith(_OF_THE_RELEASE)}
    fix = (
        "Finish it with the release that began it, or with --data and a folder which that release built; or choose "
        "another --out. `trace-tasks report` and `compare` read it as it is."
    )
    if chosen:
        return (
            f"holds a run with other settings: {_listed(chosen)}. Restore them to resume it, or choose another --out."
        )
    if versions := {name: both for name, both in changes.items() if name.startswith("task_versions")}:
        return f"holds a run of other tasks or task versions: {_listed(versions)}. {fix}"
    if editions := changed_tasks(changes, "editions"):
        return (
            f"holds another edition of the rows, and a run never mixes two: {revisions(editions, 'there', 'here')}. "
            f"The questions are the same, and their wording, trace or ground truth is not. {fix}"
        )
    return f"holds a run whose tasks take turns in another order: {_listed(changes)}. {fix}"


def _listed(changes: Mapping[str, tuple[Any, Any]]) -> str:
    return "; ".join(f"{name} was {old!r} and is now {new!r}"[:200] for name, (old, new) in [*changes.items()][:6])
