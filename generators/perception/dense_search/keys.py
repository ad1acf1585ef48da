"""An enamelled key, with its tip at the top and its teeth on the right."""

from trace_tasks_core.draw import arc_points
from trace_tasks_core.draw.paths import Path, curve, ellipse, symmetric

from .parts import COUNTS, Feature, Kind, filled, solid, stroked

_BOW_Y = 21
_FIRST_TOOTH, _TOOTH_GAP = -34, 7
_SHAFT = symmetric([*curve((0, -38.5), (3.6, -38.5), (3.6, -33)), (3.6, 8)])
_TEETH_LINES = [[(4, y), (14, y)] for y in range(_FIRST_TOOTH, 0, _TOOTH_GAP)]
_SQUARE = symmetric([(12, 7), (14, 9), (14, 33), (12, 35)])
_CLOVER = symmetric(
    [(3.6, 7), *arc_points((9.5, 17), 9, -20, 175), *arc_points((0, 29.5), 9, 70, 180)],
)
_BAND: Path = [(-9, -0.5), (9, -0.5), (9, 6.5), (-9, 6.5)]

_TEETH = Feature(
    "number of teeth", {f"{count} teeth": [stroked("edge", 3.6, *_TEETH_LINES[:count])] for count in COUNTS}
)
_HEAD = Feature(
    "head",
    {
        "a round head": solid("body", ellipse(0, _BOW_Y + 1, 16), casts_shadow=True),
        "a square head": solid("body", _SQUARE, casts_shadow=True),
        "a clover-shaped head": solid("body", _CLOVER, casts_shadow=True),
    },
)
_EMBLEM = Feature(
    "emblem",
    {
        "a ring emblem": [stroked("black", 2.8, arc_points((0, _BOW_Y), 6.2, 0, 360))],
        "a cross emblem": [stroked("black", 3.2, [(-6.5, _BOW_Y), (6.5, _BOW_Y)], [(0, 14.5), (0, 27.5)])],
        "a triangle emblem": [filled("black", [(0, 13), (8, 26.5), (-8, 26.5)])],
    },
)
_NECK = Feature(
    "neck band",
    {"no neck band": [], "a white neck band": solid("white", _BAND), "a black neck band": solid("black", _BAND)},
)

KEY = Kind(
    "key",
    "keys",
    front="tip",
    features=(_TEETH, _HEAD, _EMBLEM, _NECK),
    stack=(
        _TEETH,
        *solid("body", _SHAFT, casts_shadow=True),
        stroked("gleam", 2, [(-1.2, -35), (-1.2, 4)]),
        _HEAD,
        filled("gleam", ellipse(0, _BOW_Y, 10.5)),
        _EMBLEM,
        _NECK,
    ),
    resting_heading=90,
)
