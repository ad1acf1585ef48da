"""What specimens are built from. Each is drawn facing up, inside a circle of radius `REACH` around the origin."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from trace_tasks_core.draw.paths import Path

REACH = 40
COUNTS = (2, 3, 4, 5)
"""How many spots, stripes or teeth a specimen may have."""

Paint = Literal["edge", "body", "shade", "gleam", "black", "white"]

_EDGE_WIDTH = 3


@dataclass(frozen=True, eq=False)
class Layer:
    """Paths in one paint: lines if they have a `width`, and else filled."""

    paint: Paint
    paths: Sequence[Path]
    width: float = 0
    casts_shadow: bool = False


@dataclass(frozen=True, eq=False)
class Feature:
    """A part that varies. Each form has the words that follow "with", and its layers."""

    name: str
    forms: Mapping[str, Sequence[Layer]]


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of specimen. `stack` is its painting order, and the first of its `features` is a count."""

    name: str
    plural: str
    front: str
    features: tuple[Feature, ...]
    stack: tuple[Layer | Feature, ...]
    resting_heading: int = 0


def filled(paint: Paint, *paths: Path) -> Layer:
    return Layer(paint, paths)


def stroked(paint: Paint, width: float, *paths: Path) -> Layer:
    return Layer(paint, paths, width)


def solid(paint: Paint, *paths: Path, casts_shadow: bool = False) -> tuple[Layer, Layer]:
    """Filled shapes with an edge around them."""
    edge = Layer("edge", [[*path, path[0]] for path in paths], _EDGE_WIDTH)
    return edge, Layer(paint, paths, casts_shadow=casts_shadow)
