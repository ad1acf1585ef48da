"""Reads the `ground_truth` column. What cannot be read raises, since a silent zero would look like a bad model."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from ..annotations import ANNOTATION_TYPES, FRAMES, MODES, Item, split_type
from ..answers import LETTERS, AnswerType
from ..errors import TraceTasksError
from ..reply_formats import JSON, REPLY_FORMATS
from .clicks import ClickKey
from .labels import LabelKey, OrderedListKey
from .plans import PlanKey
from .sets import SetKey
from .tokens import LetterKey, NearNumberKey, NumberKey, TimeKey
from .tolerance import Tolerance
from .values import AnswerKey

NEWEST_VERSION = 4
RULED_TYPES = ("set", "point", "plan")
"""The answer types that came with version 4."""

_ANSWER_TYPES = get_args(AnswerType)
_FIX = "Pass a row, or the string in its ground_truth column, unchanged."


class GroundTruthError(TraceTasksError, ValueError):
    """A ground truth is missing, damaged or from a later release."""


@dataclass(frozen=True, slots=True)
class GroundTruth:
    """All that the scorer knows of a row. `items` are in pixels; `coords` is the frame that replies use.

    From version 2 on, `tolerances` has one entry for each point, or for each end of each segment. Version 3 states the
    `reply_format`. From version 4 on, `key` may accept other answers than `answer`.
    """

    task_id: str
    mode: str
    coords: str
    width: int
    height: int
    answer_type: str
    answer: str
    choices: tuple[str, ...]
    annotation_type: str
    items: list[Item]
    key: AnswerKey
    version: int = 1
    tolerances: tuple[Tolerance, ...] = ()
    reply_format: str = JSON


def read_ground_truth(source: Any) -> GroundTruth:
    """The ground truth of a row (a mapping, a pandas row, a named tuple), or of its `ground_truth` string."""
    if isinstance(source, GroundTruth):
        return source
    stored = _stored(source)
    try:
        return _checked(json.loads(stored) if isinstance(stored, str | bytes) else stored)
    except GroundTruthError:
        raise
    except KeyError as error:
        raise GroundTruthError(f"The ground truth {stored!r:.80} lacks the key {error}. {_FIX}") from error
    except (ValueError, TypeError, RecursionError) as error:
        raise GroundTruthError(f"Cannot read the ground truth {stored!r:.80}: {error}. {_FIX}") from error


def _stored(source: Any) -> Any:
    if isinstance(source, str | bytes) or (isinstance(source, Mapping) and "version" in source):
        return source
    try:
        return source.ground_truth if isinstance(source, tuple) else source["ground_truth"]  # type: ignore[attr-defined]
    except (LookupError, TypeError, AttributeError) as error:
        raise GroundTruthError(f"This {type(source).__name__} has no ground_truth column. {_FIX}") from error


def _one_of(name: str, value: Any, valid: Sequence[str]) -> str:
    if value not in valid:
        raise ValueError(f"its {name} {value!r:.40} is not one of {', '.join(valid)}")
    return str(value)


def _positive(name: str, value: Any) -> int:
    if type(value) is not int or not 0 < value < 10**9:
        raise ValueError(f"its {name} {value!r:.40} is not a positive whole number")
    return value


def _items(annotation_type: str, stored: Any) -> list[Item]:
    shape, container = split_type(annotation_type)
    size = 2 if shape == "point" else 4
    if not isinstance(stored, list) or (not container and len(stored) != 1):
        raise ValueError(f"its items do not make a {annotation_type}")
    for item in stored:
        if len(item["coords"]) != size or not all(-1e9 < value < 1e9 for value in item["coords"]):
            raise ValueError(f"{item['coords']!r:.40} is not a {shape}")
        if not isinstance(item["role"], str) or bool(item["role"]) != (container == "map"):
            raise ValueError(f"the role {item['role']!r:.40} does not suit a {annotation_type}")
    return stored


def _tolerances(annotation_type: str, annotation: Any) -> tuple[Tolerance, ...]:
    shape, _ = split_type(annotation_type)
    if shape == "bbox":
        return ()
    stored, due = annotation["tolerances"], len(annotation["items"]) * (2 if shape == "segment" else 1)
    if len(stored) != due:
        raise ValueError(f"it has {len(stored)} tolerances for {due} points")
    for one in stored:
        if len(one) != 4 or not all(0 <= length < 1e9 for length in one) or min(one[2:]) < 1:
            raise ValueError(f"{one!r:.40} is not a tolerance")
    return tuple(map(Tolerance._make, stored))


def _answer_key(task_id: str, answer_type: str, truth: str, choices: Sequence[str]) -> AnswerKey:
    """The key for a true answer. It raises `ValueError` if the answer is not of its type."""
    if answer_type == "option_letter" or (answer_type == "string" and choices):
        return LetterKey(truth, choices)
    if answer_type in ("integer", "number", "fraction"):
        return NumberKey(truth, as_fraction=answer_type == "fraction")
    if answer_type == "time":
        return TimeKey(truth, dial="__clock__" in task_id)
    return OrderedListKey(truth) if answer_type == "ordered_list" else LabelKey(truth)


def _key(stored: Any, frame: str, size: tuple[int, int]) -> AnswerKey:
    answer = stored["answer"]
    answer_type, truth = answer["type"], answer["value"]
    if stored["version"] < 4:
        if answer_type in RULED_TYPES:
            raise ValueError(f"its answer type {answer_type!r} needs version 4")
    elif answer_type == "set":
        return SetKey(truth)
    elif answer_type == "point":
        return ClickKey(truth, answer["region"], frame, size)
    elif answer_type == "plan":
        return PlanKey(truth, answer["machine"])
    elif answer_type == "number":
        return NearNumberKey(truth, answer["tolerance"])
    return _answer_key(str(stored["task_id"]), answer_type, truth, tuple(answer["choices"]))


def _checked(stored: Any) -> GroundTruth:
    if not isinstance(stored, Mapping):
        raise ValueError("it is not one JSON object")
    if _positive("version", stored["version"]) > NEWEST_VERSION:
        raise GroundTruthError(
            f"This ground truth has format version {stored['version']}, and this release reads up to version "
            f"{NEWEST_VERSION}. Install a newer trace-tasks-dataset."
        )
    answer, annotation = stored["answer"], stored["annotation"]
    answer_type = _one_of("answer type", answer["type"], _ANSWER_TYPES)
    annotation_type = _one_of("annotation type", annotation["type"], ANNOTATION_TYPES)
    choices = tuple(answer["choices"])
    if not isinstance(answer["value"], str) or not LETTERS.startswith("".join(choices)):
        raise ValueError("its answer is not text with lettered choices")
    frame = _one_of("frame", stored["coords"], FRAMES)
    width, height = _positive("width", stored["width"]), _positive("height", stored["height"])
    return GroundTruth(
        task_id=str(stored["task_id"]),
        mode=_one_of("mode", stored["mode"], MODES),
        coords=frame,
        width=width,
        height=height,
        answer_type=answer_type,
        answer=answer["value"],
        choices=choices,
        annotation_type=annotation_type,
        items=_items(annotation_type, annotation["items"]),
        key=_key(stored, frame, (width, height)),
        version=stored["version"],
        tolerances=_tolerances(annotation_type, annotation) if stored["version"] > 1 else (),
        reply_format=_one_of("reply format", stored["reply_format"], REPLY_FORMATS) if stored["version"] > 2 else JSON,
    )
