"""A fish from the side, with its back on the left."""

from trace_tasks_core.draw.paths import Path, curve, ellipse, symmetric

from .parts import COUNTS, Feature, Kind, filled, solid, stroked

_FLANK = symmetric(curve((0, -30), (10, -27), (18, -10), (14, 11), (3.5, 23)))
_STRIPE_GAP = 6.4
_MIDDLE = 0.5


def _stripes(count: int) -> list[Path]:
    """Bowed stripes around the middle of the flank, shorter towards the tail."""
    heights = [_MIDDLE + _STRIPE_GAP * (at - (count - 1) / 2) for at in range(count)]
    halves = [12.5 - max(0, y) * 0.42 for y in heights]
    return [curve((-half, y - 1), (0, y + 2), (half, y - 1)) for y, half in zip(heights, halves, strict=True)]


_STRIPES = Feature(
    "number of stripes", {f"{count} stripes": [stroked("black", 2.8, *_stripes(count))] for count in COUNTS}
)
_TAIL = Feature(
    "tail",
    {
        "a forked tail": solid("shade", symmetric([*curve((2, 19), (11, 24), (14, 36)), (0, 27)])),
        "a round tail": solid("shade", ellipse(0, 29, 9.5, 9)),
        "a triangular tail": solid("shade", symmetric([(1.5, 20), (13, 35)])),
    },
)
_FIN = Feature(
    "back fin",
    {
        "no back fin": [],
        "a smooth back fin": solid("gleam", curve((-12, -17), (-27, -12), (-27, 6), (-10, 12))),
        "a spiky back fin": solid(
            "gleam", [(-12, -17), (-28, -14), (-19, -7), (-29, -2), (-18, 2), (-26, 10), (-10, 12)]
        ),
    },
)
_SNOUT = Feature(
    "snout",
    {
        "a plain snout": [],
        "a sword snout": [filled("edge", [(-3.4, -28), (3.4, -28), (0.9, -40), (-0.9, -40)])],
        "a whiskered snout": [
            stroked("edge", 2, curve((2, -29), (8, -37), (17, -32)), curve((-2, -29), (-8, -37), (-17, -32)))
        ],
    },
)

FISH = Kind(
    "fish",
    "fish",
    front="head",
    features=(_STRIPES, _TAIL, _FIN, _SNOUT),
    stack=(
        _SNOUT,
        _FIN,
        _TAIL,
        *solid("body", _FLANK, casts_shadow=True),
        filled("gleam", curve((2, -28), (9, -25), (16.5, -10), (13, 10), (4, 20), (7, -6), (2, -28))),
        _STRIPES,
        filled("white", ellipse(-2.5, -21, 4.2)),
        filled("black", ellipse(-2.5, -21.6, 2.3)),
    ),
    resting_heading=90,
)
