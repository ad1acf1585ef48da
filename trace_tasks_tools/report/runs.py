"""Reads a run: a folder with its settings, one JSON line for each reply, and pictures for its page.

A run keeps what was asked, the truth and the reply, and no score. It is scored when it is read, so a report needs no
generator, and two runs are always compared under the same scorer.
"""

import json
import os
from array import array
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any, Protocol, cast

from trace_tasks_core.answers import ABSENT
from trace_tasks_core.editions import FIRST_EDITION
from trace_tasks_core.errors import TraceTasksError
from trace_tasks_core.mixture import ORDERS
from trace_tasks_core.reply_formats import JSON, rejoined
from trace_tasks_core.scoring import Score, read_ground_truth, score
from trace_tasks_core.scoring.clicks import ClickKey
from trace_tasks_core.scoring.values import AnswerKey

RUN_FORMAT = "trace-tasks-run"
RUN_VERSION = 3
MAX_SAMPLES = 1024
HEADER, REPLIES, PICTURES = "run.json", "replies.jsonl", "pictures"


class RunError(TraceTasksError):
    """A run cannot be read, resumed or carried on."""


@dataclass(frozen=True)
class Record:
    """One row and one reply to it. `response` is None, and `error` says why, if the request failed.

    `reasoning` is the thinking that came apart from the response, and `sample` numbers a row's replies from 0.
    `shortcuts` holds the wrong answers that each partial solver leads to, and `offered` counts the answers that this
    very picture allows. Records older than version 3 have None for these, `families` and `rationale`.
    For a point, a shortcut's wrong answer is the region of the thing that it clicks, as JSON.
    `shortcut_steps` puts into words the step that a solver such as `filter 1 skipped` gets wrong.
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
    sample: int = 0
    families: list[str] | None = None
    rationale: str | None = None
    shortcuts: dict[str, list[str]] | None = None
    offered: int | None = None
    shortcut_steps: dict[str, str] = field(default_factory=dict)

    @property
    def scene(self) -> str:
        """The config name of the row's scene."""
        return self.task_id.removeprefix("task_").rpartition("__")[0]

    @property
    def pair(self) -> str:
        """The id that a row shares with its twin."""
        return self.id.removesuffix(".twin")

    @cached_property
    def truth(self) -> dict[str, Any]:
        """The ground truth, parsed."""
        return dict(json.loads(self.ground_truth))

    @cached_property
    def key(self) -> AnswerKey:
        """What judges this reply's answer."""
        key = read_ground_truth(self.ground_truth).key
        return key.resized(self.resized) if self.resized else key

    @property
    def click(self) -> list[float] | None:
        """Where the reply clicks, in pixels of the picture, if its answer is a point."""
        if self.truth["answer"]["type"] != "point" or not self.score or self.score.answer in (None, ABSENT):
            return None
        return cast(ClickKey, self.key).pixels(str(self.score.answer))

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
        if not 1 <= (samples := int(header.get("samples", 1))) <= MAX_SAMPLES:
            raise ValueError(f"it has {samples} samples a row")
        settings = with_editions(dict(header["settings"]))
        return {**header, "settings": settings, "rows": int(header["rows"]), "samples": samples}
    except (ValueError, KeyError, TypeError) as error:
        raise RunError(f"{path} is not a run's header ({error!r}). Restore it, or choose another folder.") from error


class Reader(Protocol):
    """Gives a sample's reply, or else its last failure. The sample must have been asked."""

    def __call__(self, position: int, sample: int = 0) -> Record: ...


class Run:
    """A run as it stood when it was opened. It holds nine bytes for each sample, and reads the records on demand."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self.header = read_header(self.folder)
        self.settings: dict[str, Any] = self.header["settings"]
        self.rows: int = self.header["rows"]
        self.samples: int = self.header["samples"]
        """How many replies each row is to have."""
        self.damaged = 0
        """How many whole lines could not be read. Their samples count as not asked."""
        self.length = 0
        """The size of the replies, less a torn last line."""
        self._offsets, self._replied = array("q"), bytearray()
        if (self.folder / REPLIES).exists():
            self._index()

    def _slot(self, position: int, sample: int) -> int:
        return position * self.samples + sample

    def _index(self) -> None:
        with (self.folder / REPLIES).open("rb") as lines:
            for line in lines:
                if (record := _parse(line)) and 0 <= record.position < self.rows and 0 <= record.sample < self.samples:
                    slot = self._slot(record.position, record.sample)
                    growth = slot + 1 - len(self._offsets)
                    self._offsets.extend([-1] * growth)
                    self._replied.extend(bytes(max(growth, 0)))
                    if not self._replied[slot]:
                        self._offsets[slot] = self.length
                        self._replied[slot] = record.response is not None
                elif not line.endswith(b"\n"):
                    break
                elif line.strip():
                    self.damaged += 1
                self.length += len(line)

    def asked(self, position: int, sample: int = 0) -> bool:
        """Whether a row's sample has a record, even that of a failure."""
        slot = self._slot(position, sample)
        return slot < len(self._offsets) and self._offsets[slot] >= 0

    def replied(self, position: int, sample: int = 0) -> bool:
        """Whether a row's sample has a reply."""
        return self.asked(position, sample) and bool(self._replied[self._slot(position, sample)])

    def _asked(self) -> Iterator[tuple[int, int]]:
        return (divmod(slot, self.samples) for slot, offset in enumerate(self._offsets) if offset >= 0)

    def failed(self) -> list[int]:
        """The rows with a sample that was asked and has no reply."""
        return sorted({position for position, sample in self._asked() if not self.replied(position, sample)})

    @property
    def answered(self) -> int:
        """How many rows have a reply."""
        return len({slot // self.samples for slot, replied in enumerate(self._replied) if replied})

    @property
    def replies(self) -> int:
        """How many replies there are, over all rows and samples."""
        return self._replied.count(1)

    @contextmanager
    def reader(self) -> Iterator[Reader]:
        """A function from a row's position, and a sample's number, to its record."""
        with (self.folder / REPLIES).open("rb") if self._offsets else BytesIO() as lines:

            def read(position: int, sample: int = 0) -> Record:
                lines.seek(self._offsets[self._slot(position, sample)])
                return Record(**json.loads(lines.readline()))

            yield read

    def __iter__(self) -> Iterator[Record]:
        """The samples that were asked, in the dataset's order. So a twin follows its original."""
        with self.reader() as read:
            yield from (read(position, sample) for position, sample in self._asked())

    def by_row(self) -> Iterator[list[Record]]:
        """The same records, with each row's samples together."""
        return map(list, (samples for _, samples in groupby(self, key=lambda record: record.position)))


def picture_path(folder: Path, position: int) -> Path:
    """Where a row's picture is, if it was kept."""
    return folder / PICTURES / f"{position}.webp"


def _parse(line: bytes) -> Record | None:
    try:
        record = Record(**json.loads(line))
    except (ValueError, TypeError):
        return None
    texts = isinstance(record.response, str | None) and isinstance(record.reasoning, str)
    return record if isinstance(record.position, int) and isinstance(record.sample, int) and texts else None
