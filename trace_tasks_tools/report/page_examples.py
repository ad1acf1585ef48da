"""A row as the data from which the page's script makes its card."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from trace_tasks_core.answers import for_people

from .census import Census
from .examples import ranked_replies
from .habits import agreeing
from .outcomes import Answers, mostly_right
from .questions import Questions
from .run_pictures import RunPictures
from .runs import Record

_MAX_SHAPES = 200
_VERDICT = ("sample", "part", "status", "from_reasoning", "answer", "grounding")
"""What a card keeps of a reply that there is no room for, so that its counts and the filters still hold."""


class Outline(NamedTuple):
    """An example with verdicts for replies. `order` has their runs and samples, as they get room on the page.

    `sizes` are the example's with one whole reply, with two, and so on.
    """

    example: dict[str, Any]
    order: list[tuple[int, int]]
    sizes: list[int]


def embedded(value: Any) -> str:
    """JSON for a script element, inside which "<" is the only character that could end it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


class Examples:
    """Encodes the rows of the runs that have these folders and settings."""

    def __init__(self, folders: Sequence[Path], settings: Sequence[Mapping[str, Any]], census: Census) -> None:
        self._pictures = [RunPictures(*run) for run in zip(folders, settings, strict=True)]
        self._questions, self._census = Questions(settings[0]), census

    def completed(self, row: Answers) -> Answers:
        """The row with the rationale and the shortcuts that old records lack. Its question is posed only once."""
        if all(samples[0].rationale is not None for samples in row):
            return row
        known = self._questions.completed(row[0][0])
        lacking = {name: getattr(known, name) for name in ("rationale", "shortcuts", "shortcut_steps", "offered")}
        return [[replace(one, **lacking) if one.rationale is None else one for one in samples] for samples in row]

    def outline(self, row: Answers, kind: str) -> Outline:
        """The row without its replies' texts. The page can order its examples by `kind`."""
        row = self.completed(row)
        example, ranked = self._example(row) | {"kind": kind}, ranked_replies(row)
        replies = (self._reply(record) for _, record in ranked)
        growths = (len(embedded(reply)) - len(embedded(_verdict(reply))) for reply in replies)
        _, *sizes = accumulate(growths, initial=len(embedded(example)))
        return Outline(example, [(run, record.sample) for run, record in ranked], sizes)

    def encoded(self, outline: Outline, row: Answers, replies: int) -> str:
        """The example with so many of the row's replies, each of them whole."""
        shown, runs = set(outline.order[:replies]), []
        for number, (run, samples) in enumerate(zip(outline.example["runs"], self.completed(row), strict=True)):
            whole = {record.sample: self._reply(record) for record in samples if (number, record.sample) in shown}
            runs.append(run | {"replies": [whole.get(verdict["sample"], verdict) for verdict in run["replies"]]})
        return embedded(outline.example | {"runs": runs})

    def _example(self, row: Answers) -> dict[str, Any]:
        """A picture or a prompt that several runs share is stored once."""
        firsts = [samples[0] for samples in row]
        first, prompts = firsts[0], list(dict.fromkeys(record.prompt for record in firsts))
        looks = [pictures.look(record) for pictures, record in zip(self._pictures, firsts, strict=True)]
        sharing: dict[str, list[tuple[RunPictures, Record]]] = {}
        for look, pictures, record in zip(looks, self._pictures, firsts, strict=True):
            sharing.setdefault(look, []).append((pictures, record))
        runs = [
            {
                "picture": list(sharing).index(look),
                "prompt": prompts.index(samples[0].prompt),
                "right": mostly_right(samples),
                "replies": [_verdict(self._reply(record)) for record in samples],
            }
            for look, samples in zip(looks, row, strict=True)
        ]
        return {
            "id": first.id,
            "task": first.task_id.removeprefix("task_"),
            "query": first.query_id,
            "level": first.level,
            "tags": self._census.of_row(row),
            "answer": for_people(first.truth["answer"]),
            "rationale": next((record.rationale for record in firsts if record.rationale), None),
            "pictures": [_picture(sources) for sources in sharing.values()],
            "prompts": prompts,
            "runs": runs,
        }

    def _reply(self, record: Record) -> dict[str, Any]:
        score = record.score
        return {
            "sample": record.sample,
            "part": self._census.of_reply(record),
            "status": record.status,
            "text": record.error or "" if record.response is None else record.response,
            "reasoning": record.reasoning,
            "from_reasoning": record.from_reasoning,
            "answer": score.answer[:200] if score and score.answer else None,
            "grounding": score.annotation_score if score and record.truth["mode"] != "answer_only" else None,
            "annotation": [_drawable(item) for item in (score and score.annotation) or ()][:_MAX_SHAPES],
            # A solver that could give many answers agrees with many, so it tells least.
            "solvers": sorted(agreeing(record), key=lambda solver: len((record.shortcuts or {})[solver])),
            "steps": record.shortcut_steps,
            **({"click": _drawable({"role": "", "coords": click})["coords"]} if (click := record.click) else {}),
        }


def _verdict(reply: Mapping[str, Any]) -> dict[str, Any]:
    return {name: reply[name] for name in _VERDICT}


def _picture(sources: Sequence[tuple[RunPictures, Record]]) -> dict[str, Any]:
    stored = (pictures.stored(record) for pictures, record in sources)
    pictures, record = sources[0]
    webp, truth = next(filter(None, stored), None) or pictures.drawn(record), record.truth
    return {
        "webp": b64encode(webp).decode() if webp else None,
        "size": [truth["width"], truth["height"]],
        "truth": {name: truth["annotation"][name] for name in ("type", "items")},
        **({"region": region} if (region := truth["answer"].get("region")) else {}),
    }


def _drawable(item: Mapping[str, Any]) -> dict[str, Any]:
    # JSON has no infinity, and a browser draws nothing for a shape that is too far out.
    return {"role": str(item["role"])[:40], "coords": [round(min(1e5, max(-1e5, c)), 1) for c in item["coords"]]}
