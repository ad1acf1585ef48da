"""Reads a run: a folder with its settings, one JSON line for each reply, and the first rows' pictures.

A run keeps what was asked, the truth and the reply, and no score. It is scored when it is read, so a report needs no
generator, and two runs are always compared under the same scorer.
"""

import json
import os
from array import array
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

from trace_tasks_core.editions import FIRST_EDITION
from trace_tasks_core.errors import TraceTasksError
from trace_tasks_core.mixture import ORDERS
from trace_tasks_core.reply_formats import JSON, rejoined
from trace_tasks_core.scoring import Score, score

RUN_FORMAT = "trace-tasks-run"
RUN_VERSION = 2
HEADER, REPLIES, PICTURES = "run.json", "replies.jsonl", "pictures"


class RunError(TraceTasksError):
    """A run cannot be read, resumed or carried on."""


@dataclass(frozen=True)
class Record:
    """One row and its reply. `response` is None, and `error` says why, if the request failed.

    `reasoning` is the thinking that came apart from the response.
    """

    position: int
    id: str
    task_id: str
    task_version: int
    query_id: str
    domain: str
    level: int
    content_key: str
    axes: dict[str, str]
    chance: float | None
    prompt: str
    ground_truth: str
    response: str | None = None
    truncated: bool = False
    resized: tuple[int, int] | None = None
    error: str | None = None
    usage: dict[str, float] = field(default_factory=dict)
    reasoning: str = ""

    @property
    def pair(self) -> str:
        """The id that a row shares with its twin."""
        return self.id.removesuffix(".twin")

    @cached_property
    def truth(self) -> dict[str, Any]:
        """The ground truth, parsed."""
        return dict(json.loads(self.ground_truth))

    @cached_property
    def score(self) -> Score | None:
        """The reply's score. A failed request has none."""
        return self._thinking_score or self._response_score

    @property
    def from_reasoning(self) -> bool:
        """Whether the answer stands only in the thinking."""
        return self._thinking_score is not None

    @cached_property
    def _response_score(self) -> Score | None:
        if self.response is None:
            return None
        reply = rejoined(self.response, self.reasoning, self.truth.get("reply_format", JSON))
        return score(reply, self.ground_truth, resized=self.resized, truncated=self.truncated)

    @cached_property
    def _thinking_score(self) -> Score | None:
        """The score of finished thinking that has an answer, where the response has none."""
        said = self._response_score
        if not self.reasoning or self.truncated or said is None or said.status != "no_answer":
            return None
        # A server may file the whole reply under thinking. But a model that went on to speak may have dropped what it
        # thought, and the scorer reads an open block only if that ends in its answer.
        text = f"<think>{self.reasoning}" if self.response and self.response.strip() else self.reasoning
        thought = score(text, self.ground_truth, resized=self.resized)
        return None if thought.answer is None else replace(thought, format_ok=False)

    @property
    def status(self) -> str:
        """The score's status, or `failed`."""
        return self.score.status if self.score else "failed"


def with_editions(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings, with the editions and the order that those of a version 1 run leave unsaid."""
    unsaid = {"editions": dict.fromkeys(settings.get("task_versions", ()), FIRST_EDITION), "order": ORDERS[0]}
    return {**settings, **{name: value for name, value in unsaid.items() if name not in settings}}


def read_header(folder: Path) -> dict[str, Any]:
    """The checked contents of `run.json`."""
    path = folder / HEADER
    if not path.is_file():
        raise RunError(f"{folder} is not a run: it has no {HEADER}. Give the --out folder of `eval` or `score`.")
    try:
        header = json.loads(path.read_bytes())
        if header["format"] != RUN_FORMAT:
            raise ValueError(f"its format is {header['format']!r}")
        if header["version"] > RUN_VERSION:
            raise RunError(
                f"{folder} is a version {header['version']} run, and this release reads up to version {RUN_VERSION}. "
                "Upgrade trace-tasks-dataset."
            )
        return {**header, "settings": with_editions(dict(header["settings"])), "rows": int(header["rows"])}
    except (ValueError, KeyError, TypeError) as error:
        raise RunError(f"{path} is not a run's header ({error!r}). Restore it, or choose another folder.") from error


class Run:
    """A run as it stood when it was opened. It holds nine bytes for each row, and reads the records on demand."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self.header = read_header(self.folder)
        self.settings: dict[str, Any] = self.header["settings"]
        self.rows: int = self.header["rows"]
        self.damaged = 0
        """How many whole lines could not be read. Their rows count as not asked."""
        self.length = 0
        """The size of the replies, less a torn last line."""
        self._offsets, self._answered = array("q"), bytearray()
        if (self.folder / REPLIES).exists():
            self._index()

    def _index(self) -> None:
        with (self.folder / REPLIES).open("rb") as lines:
            for line in lines:
                if (record := _parse(line)) and 0 <= record.position < self.rows:
                    growth = record.position + 1 - len(self._offsets)
                    self._offsets.extend([-1] * growth)
                    self._answered.extend(bytes(max(growth, 0)))
                    if not self._answered[record.position]:
                        self._offsets[record.position] = self.length
                        self._answered[record.position] = record.response is not None
                elif not line.endswith(b"\n"):
                    break
                elif line.strip():
                    self.damaged += 1
                self.length += len(line)

    def asked(self, position: int) -> bool:
        """Whether a row has a record, even that of a failure."""
        return position < len(self._offsets) and self._offsets[position] >= 0

    def failed(self) -> list[int]:
        """The rows that were asked and have no reply."""
        return [position for position, done in enumerate(self._answered) if not done and self.asked(position)]

    @property
    def answered(self) -> int:
        """How many rows have a reply."""
        return self._answered.count(1)

    @contextmanager
    def reader(self) -> Iterator[Callable[[int], Record]]:
        """A function from the position of a row that was asked to its reply, or else its last failure."""
        with (self.folder / REPLIES).open("rb") if self._offsets else BytesIO() as lines:

            def read(position: int) -> Record:
                lines.seek(self._offsets[position])
                return Record(**json.loads(lines.readline()))

            yield read

    def __iter__(self) -> Iterator[Record]:
        """The rows that were asked, in the dataset's order. So a twin follows its original."""
        with self.reader() as read:
            yield from map(read, filter(self.asked, range(len(self._offsets))))


def picture_path(folder: Path, position: int) -> Path:
    """Where a row's picture is, if it was kept."""
    return folder / PICTURES / f"{position}.webp"


def _parse(line: bytes) -> Record | None:
    try:
        record = Record(**json.loads(line))
    except (ValueError, TypeError):
        return None
    texts = isinstance(record.response, str | None) and isinstance(record.reasoning, str)
    return record if isinstance(record.position, int) and texts else None
