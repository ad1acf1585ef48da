"""Turns the annotation that a reply gives, in any of its usual forms, into a list of marks."""

import re
from contextlib import suppress
from typing import Any, TypedDict

from ..annotations import split_type
from .literals import Bare, Fields, NotALiteral, Parser

COORD_KEYS = (
    "bbox_2d",
    "box_2d",
    "point_2d",
    "bbox",
    "bounding_box",
    "box",
    "point",
    "segment",
    "line",
    "coords",
    "coordinates",
)
_ROLE_KEYS = ("role", "label", "name")
_NAMED_AXES = (("x", "y"), ("x0", "y0", "x1", "y1"), ("x1", "y1", "x2", "y2"))

_TAG_OR_AXIS = re.compile(r"</?\|?\w+\|?>|\b[xy]\d?=")
_SPACE_BETWEEN_NUMBERS = re.compile(r"(?<=\d) ++(?=\d)")
TAGGED_BOX = re.compile(
    r"(?:<\|object_ref_start\|>([^<]*+)<\|object_ref_end\|>\s*+)?(?:<\|box_start\|>|<box>)([^<]*+)(?:<\|box_end\|>|</box>)"
)
"""A box as Qwen2-VL writes it, after the name of what it marks."""


class Mark(TypedDict):
    """A predicted box, point or segment, laid out like an item of `annotation_gt`."""

    role: str
    coords: list[float]


def _numbers(values: list[Any]) -> list[float]:
    try:
        numbers = [float(value) for value in values]
    except (TypeError, ValueError):
        return []
    return numbers if all(-1e9 < number < 1e9 for number in numbers) else []


def tagged_boxes(text: str) -> list[Fields]:
    """Each tagged box of a text, as the object that later Qwen models would write."""
    return [Fields([("label", box[1] or ""), ("box", box[2])], *box.span()) for box in TAGGED_BOX.finditer(text)]


def _unquoted(value: Any) -> Any:
    """Shapes that were written inside a string, as the values that they are without the quotes."""
    if type(value) is not str:
        return value
    if boxes := tagged_boxes(value):
        return boxes
    value = _SPACE_BETWEEN_NUMBERS.sub(",", _TAG_OR_AXIS.sub("", value))
    with suppress(NotALiteral):
        values, end = Parser(f"[{value}]").value(0)
        if values and end == len(value) + 2 and all(type(one) is not str for one in values):
            return values[0] if len(values) == 1 else values
    return None


def _coords(value: Any, size: int, y_first: bool) -> list[float]:
    """The numbers of one shape, in the frame's own order, or none if the value is not one shape."""
    value = _unquoted(value)
    if isinstance(value, Fields):
        if len(given := value.named(COORD_KEYS)) == 1:
            return _coords(given[0], size, y_first)
        named = dict(value.pairs)
        for axes in _NAMED_AXES:
            if len(axes) == size and all(axis in named for axis in axes):
                return _numbers([named[axes[position ^ y_first]] for position in range(size)])
    elif isinstance(value, list):
        if len(value) == size:
            return _numbers(value)
        if len(value) == 1:
            return _coords(value[0], size, y_first)
        if len(value) == 2:
            ends = _coords(value[0], 2, y_first) + _coords(value[1], 2, y_first)
            return ends if len(ends) == size else []
    return []


def _role(entry: Any) -> str:
    names = entry.named(_ROLE_KEYS) if isinstance(entry, Fields) else []
    return names[0].strip().casefold() if names and isinstance(names[0], str) else ""


def read_marks(value: Any, annotation_type: str, frame: str) -> list[Mark] | None:
    """The marks, still in the reply's frame, or `None` if there is no annotation.

    An entry that is not a shape becomes a mark without coords: it scores nothing, and still counts as a guess.
    """
    if not isinstance(value := _unquoted(value), list | Fields):
        return None
    shape, container = split_type(annotation_type)
    size, y_first = 2 if shape == "point" else 4, frame == "norm1000_yx"
    entries: list[tuple[str, Any]]
    if isinstance(value, Fields):
        entries = value.pairs if container == "map" and not _role(value) else [(_role(value), value)]
    elif container == "map":
        entries = [(_role(entry), entry) for entry in value]
    else:
        entries = [("", entry) for entry in ([value] if _coords(value, size, y_first) else value)]
    return [Mark(role=role if container == "map" else "", coords=_coords(one, size, y_first)) for role, one in entries]


def _is_flat(value: Any, size: int) -> bool:
    return type(value) is list and len(value) == size and all(type(number) is Bare for number in value)


def _is_shape(value: Any, shape: str) -> bool:
    if shape == "segment":
        return type(value) is list and len(value) == 2 and all(_is_flat(end, 2) for end in value)
    return _is_flat(value, 2 if shape == "point" else 4)


def is_as_asked(value: Any, annotation_type: str, roles: list[str]) -> bool:
    """Whether the annotation is nested just as the prompt asks."""
    shape, container = split_type(annotation_type)
    if container == "map":
        named = isinstance(value, Fields) and sorted(name for name, _ in value.pairs) == sorted(
            map(str.casefold, roles)
        )
        return named and all(_is_shape(one, shape) for _, one in value.pairs)
    if container:
        return type(value) is list and all(_is_shape(one, shape) for one in value)
    return _is_shape(value, shape)
