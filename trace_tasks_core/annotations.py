"""Annotation types and coordinate frames. Nothing here needs NumPy, so the scorer can share it."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict, get_args

AnnotationType = Literal[
    "bbox", "bbox_set", "bbox_sequence", "bbox_map",
    "point", "point_set", "point_sequence", "point_map",
    "segment", "segment_set", "segment_sequence", "segment_map",
]  # fmt: skip
ANNOTATION_TYPES: tuple[str, ...] = get_args(AnnotationType)
FRAMES = ("pixel", "norm1000", "norm1000_yx")
MODES = ("answer_only", "answer_and_annotation")


class Item(TypedDict):
    """One box or segment `[x0, y0, x1, y1]`, or one point `[x, y]`, in pixels. `role` is empty outside maps."""

    role: str
    coords: list[int]


def split_type(annotation_type: str) -> tuple[str, str]:
    """The shape (`bbox`, `point`, `segment`) and the container (`set`, `sequence`, `map`, or empty for one alone)."""
    shape, _, container = annotation_type.partition("_")
    return shape, container


def to_frame(coords: Sequence[float], frame: str, width: int, height: int) -> list[int]:
    """Pixel coordinates as whole numbers in a frame."""
    if frame == "pixel":
        return [round(value) for value in coords]
    scaled = [round(value * 1000 / (height if axis % 2 else width)) for axis, value in enumerate(coords)]
    return [scaled[axis ^ 1] for axis in range(len(scaled))] if frame == "norm1000_yx" else scaled


def to_pixels(coords: Sequence[float], frame: str, width: int, height: int) -> list[float]:
    """Coordinates in a frame as pixels, x first."""
    if frame == "pixel":
        return list(coords)
    ordered = [coords[axis ^ 1] for axis in range(len(coords))] if frame == "norm1000_yx" else coords
    return [value * (height if axis % 2 else width) / 1000 for axis, value in enumerate(ordered)]


def project(annotation_type: str, items: Sequence[Item], frame: str, width: int, height: int) -> Any:
    """The annotation as it stands in a perfect reply. A segment is written as its two end points."""
    shape, container = split_type(annotation_type)
    flat = [to_frame(item["coords"], frame, width, height) for item in items]
    shapes: Sequence[object] = [[ends[:2], ends[2:]] for ends in flat] if shape == "segment" else flat
    if container == "map":
        return {item["role"]: value for item, value in zip(items, shapes, strict=True)}
    return shapes if container else shapes[0]
