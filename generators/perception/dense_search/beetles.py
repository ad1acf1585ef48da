"""A beetle from above."""

from trace_tasks_core.draw.paths import both_sides, curve, ellipse, symmetric

from .parts import COUNTS, Feature, Kind, filled, solid, stroked

_SPOT_PLACES = ((-8, 1), (8.5, 12), (-8.5, 12), (7.5, 0), (5, 22))
_SPOT_DISCS = [ellipse(x, y, 3.6) for x, y in _SPOT_PLACES]
_SHELL = symmetric(curve((0, -9), (15, -10), (19, 8), (14, 26), (0, 29)))
_NECK = symmetric(curve((0, -21), (9, -21), (13, -13), (12, -9), (0, -9)))
_LEGS = both_sides([(11, -13), (19, -16), (22, -23)], [(15, 2), (23, 1), (28, 7)], [(14, 15), (22, 19), (23, 28)])

_SPOTS = Feature("number of spots", {f"{count} spots": [filled("black", *_SPOT_DISCS[:count])] for count in COUNTS})
_ANTENNAE = Feature(
    "antennae",
    {
        "plain antennae": [stroked("edge", 2, *both_sides(curve((2, -27), (5, -35), (14, -36))))],
        "ball-tipped antennae": [
            stroked("edge", 2, *both_sides([(2, -27), (10, -34)])),
            filled("edge", *both_sides(ellipse(10.5, -34, 4))),
        ],
        "forked antennae": [stroked("edge", 2, *both_sides([(2, -27), (8, -31), (8, -38)], [(8, -31), (16, -31)]))],
    },
)
_COLLAR = Feature(
    "collar",
    {
        "a black collar": solid("black", _NECK),
        "a white collar": solid("white", _NECK),
        "a striped collar": [
            *solid("black", _NECK),
            filled("white", *both_sides([(2.2, -19.5), (6.6, -18.8), (6.6, -9), (2.2, -9)])),
        ],
    },
)
_TAIL = Feature(
    "tail",
    {
        "no tail": [],
        "a single tail spike": [filled("edge", [(-4, 27), (4, 27), (1, 39.5), (-1, 39.5)])],
        "tail pincers": [stroked("edge", 2.8, *both_sides(curve((5, 27), (11, 33), (4.5, 38))))],
    },
)

BEETLE = Kind(
    "beetle",
    "beetles",
    front="head",
    features=(_SPOTS, _ANTENNAE, _COLLAR, _TAIL),
    stack=(
        stroked("edge", 2, *_LEGS),
        _TAIL,
        _ANTENNAE,
        *solid("shade", ellipse(0, -24, 5.5, 4.5)),
        _COLLAR,
        *solid("body", _SHELL, casts_shadow=True),
        filled("gleam", curve((-2, -7), (-13, -8), (-16, 7), (-12, 21), (-7, 8), (-2, -7))),
        stroked("shade", 1.5, [(0, -8), (0, 28)]),
        _SPOTS,
    ),
)
