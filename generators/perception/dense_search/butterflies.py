"""A butterfly from above, with its wings spread."""

from trace_tasks_core.draw.paths import Path, both_sides, curve, ellipse

from .parts import COUNTS, Feature, Kind, Layer, filled, solid, stroked

_FOREWING = curve((2, -8), (14, -23), (33, -25), (36, -11), (28, 3), (2, 3))
_DOT_PLACES = ((27.5, -17), (22, -3.5), (19, -15.5), (28.5, -8.5), (13, -7.5))
_DOT_DISCS = [ellipse(x, y, 2.9) for x, y in _DOT_PLACES]


def _hind_wings(right: Path) -> tuple[Layer, Layer]:
    return solid("gleam", *both_sides(right), casts_shadow=True)


_DOTS = Feature(
    "number of dots on each front wing",
    {f"{count} dots on each front wing": [filled("black", *both_sides(*_DOT_DISCS[:count]))] for count in COUNTS},
)
_HIND_WINGS = Feature(
    "hind wings",
    {
        "rounded hind wings": _hind_wings(curve((2, 1), (25, 0), (27, 18), (15, 28), (4, 22), (2, 1))),
        "long-tailed hind wings": _hind_wings(
            [*curve((2, 1), (25, 0), (26, 15), (17, 23)), (19, 33.5), (15.5, 35), *curve((12, 24), (4, 21), (2, 1))]
        ),
        "jagged hind wings": _hind_wings(
            [(2, 1), (22, 2), (30, 9), (22, 12), (27, 20), (18, 19), (18, 29), (12, 22), (6, 28)]
        ),
    },
)
_MARKS = Feature(
    "hind-wing marks",
    {
        "no hind-wing marks": [],
        "rings on the hind wings": [
            filled("black", *both_sides(ellipse(13, 12.5, 5.4))),
            filled("white", *both_sides(ellipse(13, 12.5, 3))),
        ],
        "bars on the hind wings": [stroked("black", 3.4, *both_sides([(9, 17), (17, 8.5)]))],
    },
)
_ANTENNAE = Feature(
    "antennae",
    {
        "plain antennae": [stroked("edge", 2, *both_sides(curve((1, -18), (3, -30), (10, -36))))],
        "ball-tipped antennae": [
            stroked("edge", 2, *both_sides(curve((1, -18), (3, -27), (8, -33)))),
            filled("edge", *both_sides(ellipse(8, -33.5, 4))),
        ],
        "forked antennae": [stroked("edge", 2, *both_sides([(1, -18), (6.5, -30), (5, -38)], [(6.5, -30), (14, -33)]))],
    },
)

BUTTERFLY = Kind(
    "butterfly",
    "butterflies",
    front="head",
    features=(_DOTS, _HIND_WINGS, _MARKS, _ANTENNAE),
    stack=(
        _ANTENNAE,
        _HIND_WINGS,
        _MARKS,
        *solid("body", *both_sides(_FOREWING), casts_shadow=True),
        _DOTS,
        *solid("shade", ellipse(0, 2, 2.8, 16), ellipse(0, -17.5, 3)),
    ),
)
