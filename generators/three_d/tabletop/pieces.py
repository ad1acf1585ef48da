"""The things on the board, and the solids that they are made of."""

from collections.abc import Sequence
from typing import NamedTuple

from trace_tasks_core import Stream, mention
from trace_tasks_core.draw import BLACK, WHITE, Colour, Point, cos, mix, polar, rgb
from trace_tasks_core.draw.solids import (
    CONE,
    CYLINDER,
    SPHERE,
    Solid,
    extruded,
    prism,
    pyramid,
    tapered,
)
from trace_tasks_core.draw.space import UP, Rotation, Vector

STAR = "★"
STEEL = rgb("#30343c")
GEM_TOP = 0.36
SHAPES = {
    "ball": SPHERE,
    "block": prism(4),
    "bucket": tapered(0.45),
    "cone": CONE,
    "cup": tapered(1, 0.42),
    "cylinder": CYLINDER,
    "prism": prism(6),
    "pyramid": pyramid(4),
    "stack": CYLINDER,
    "weight": tapered(0.5),
}
EVERYDAY = ("ball", "block", "cone", "cylinder", "prism", "pyramid", "cup", "bucket")
TAPERS = {"cone": (0.16, 1.0), "cup": (1.0, 0.16)}  # the radii of a tower's parts, at the top and the bottom

_PARTS = {"ball": SPHERE} | {part: tapered(*radii) for part, radii in TAPERS.items()}
_GEM_SLOPE = 0.45
_FACET_TINTS = ((WHITE, 0.12), (WHITE, 0.42), (BLACK, 0.06), (WHITE, 0.27))


class Piece(NamedTuple):
    """A solid that fits in a circle `width` across. It stands at (x, y).

    A stack has `chips`, a gem has `corners` at these bearings, and a tower has `parts` from the bottom up.
    """

    shape: str
    x: float
    y: float
    width: float
    height: float
    turn: int = 0
    label: str = ""
    chips: int = 0
    corners: tuple[int, ...] = ()
    parts: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """The name under which it is placed."""
        if self.label:
            return "solid_star" if self.label == STAR else f"solid_{self.label}"
        return f"solid_{round(10 * self.x)}_{round(10 * self.y)}"

    @property
    def spot(self) -> Point:
        """Where it stands."""
        return self.x, self.y

    @property
    def foot(self) -> Vector:
        """Where it stands, in space."""
        return self.x, self.y, 0.0

    @property
    def middle(self) -> Vector:
        """The middle of the solid."""
        return self.x, self.y, self.height / 2

    @property
    def tile(self) -> str:
        """The tile under it, in words."""
        return f"column {round(self.x)}, row {round(self.y)}"

    @property
    def cited(self) -> str:
        """Its name in the working."""
        if self.label:
            return mention(f"the starred {self.shape}" if self.label == STAR else self.label, self.id)
        return mention(f"the {self.shape} in {self.tile}", self.id)


def any_piece(rng: Stream, x: float, y: float, shapes: Sequence[str] = EVERYDAY, label: str = "") -> Piece:
    """A solid that fits on one tile."""
    shape, width, height, turn = rng.pick(shapes), rng.integer(72, 86) / 100, rng.integer(8, 13) / 10, rng.below(90)
    return Piece(shape, x, y, width, width if shape == "ball" else height, turn, label)


def gem(x: float, y: float, width: float, corners: Sequence[int], label: str) -> Piece:
    """A cut-off pyramid, so flat that a camera above it sees every face."""
    widest = max((corner - corners[at - 1]) % 360 for at, corner in enumerate(corners))
    height = _GEM_SLOPE * (1 - GEM_TOP) * width / 2 * cos(widest / 2)
    return Piece("gem", x, y, width, round(height, 2), label=label, corners=tuple(corners))


def solids_of(piece: Piece, colour: Colour, gloss: float = 0.3) -> list[Solid]:
    """What the renderer draws for a piece."""
    if piece.parts:
        size = piece.width, piece.width, piece.height / len(piece.parts)
        centres = [(piece.x, piece.y, (at + 0.5) * size[2]) for at in range(len(piece.parts))]
        return [
            Solid(_PARTS[part], size, at, colour, gloss=gloss) for part, at in zip(piece.parts, centres, strict=True)
        ]
    shape = SHAPES.get(piece.shape) or extruded([polar((0, 0), 1, corner) for corner in piece.corners], GEM_TOP)
    size, turn = (piece.width, piece.width, piece.height), Rotation.about(UP, piece.turn)
    return [Solid(shape, size, piece.middle, colour, turn, _facets(piece, colour), gloss)]


def _facets(piece: Piece, colour: Colour) -> tuple[tuple[int, Colour], ...]:
    """A gem's sloping faces follow its top and bottom. Their tints keep no rhythm, and no two neighbours share one."""
    tints: list[int] = []
    for at, corner in enumerate(piece.corners):
        beside = tints[-1:] + (tints[:1] if at == len(piece.corners) - 1 else [])
        free = [tint for tint in range(len(_FACET_TINTS)) if tint not in beside]
        tints.append(free[corner % len(free)])
    return tuple((face, mix(colour, *_FACET_TINTS[tint])) for face, tint in enumerate(tints, 2))
