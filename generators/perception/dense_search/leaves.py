"""A leaf, with its tip at the top."""

from trace_tasks_core.draw import Point
from trace_tasks_core.draw.paths import Path, both_sides, curve, mirrored, symmetric

from .parts import COUNTS, Feature, Kind, Layer, filled, solid, stroked

_TIP, _SHOULDER, _BASE = (0, -38), (8, -25), (0, 24)
_LOWEST_VEIN, _VEIN_GAP = 17, 7.6
_CAP = symmetric([_TIP, _SHOULDER])

_SMOOTH = curve(_SHOULDER, (19, -8), (20, 10), (10, 22), _BASE)
_TOOTHED: list[Point] = [
    *(_SHOULDER, (10, -21), (17, -24), (14, -13), (22, -15), (16.5, -4)),
    *((24, -5), (17, 5), (23, 6), (14, 14), (18, 17), _BASE),
]
_WAVY = curve(_SHOULDER, (21, -23), (20, -14), (11, -9), (25, -7), (24, 3), (11, 6), (22, 11), (16, 22), _BASE)


def _blade(side: Path) -> list[Layer]:
    """Its left half catches the light."""
    half = [_TIP, *side]
    return [*solid("body", symmetric(half), casts_shadow=True), filled("gleam", mirrored(half))]


def _veins(count: int) -> list[Path]:
    feet = [_LOWEST_VEIN - _VEIN_GAP * at for at in range(count)]
    return both_sides(*([(0, y), (10, y - 6)] for y in feet))


_VEINS = Feature(
    "number of pairs of side veins",
    {f"{count} pairs of side veins": [stroked("black", 2.2, *_veins(count))] for count in COUNTS},
)
_EDGE = Feature(
    "edge", {"a smooth edge": _blade(_SMOOTH), "a saw-toothed edge": _blade(_TOOTHED), "a wavy edge": _blade(_WAVY)}
)
_POINT = Feature(
    "tip",
    {"an unmarked tip": [], "a white tip": solid("white", _CAP), "a black tip": [filled("black", _CAP)]},
)
_STALK = Feature(
    "stalk",
    {
        "a straight stalk": [stroked("edge", 3, [_BASE, (0, 38)])],
        "a hooked stalk": [stroked("edge", 3, curve(_BASE, (-1, 37), (9, 38), (11, 30)))],
        "a forked stalk": [stroked("edge", 3, [_BASE, (0, 30)], [(-7, 37), (0, 30), (7, 37)])],
    },
)

LEAF = Kind(
    "leaf",
    "leaves",
    front="tip",
    features=(_VEINS, _EDGE, _POINT, _STALK),
    stack=(_STALK, _EDGE, stroked("black", 2, [(0, -19), _BASE]), _VEINS, _POINT),
)
