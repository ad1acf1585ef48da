"""Blind rules for a point answer: click the same spot in every picture, or always say that the thing is absent."""

from itertools import product

import numpy as np

from trace_tasks_core.answers import ABSENT
from trace_tasks_core.draw import Box, Point
from trace_tasks_core.regions import laid_out, region_of, spot_of
from trace_tasks_core.scoring.polygons import holds

from .rules import Rules
from .sample import Floats, Sample

# Laying a picture out costs far more than posing its question.
_SHARE_LAID_OUT = 3
_MOST_LAID_OUT = 4_000

_GRID = 20
_SPOTS_TRIED = 200


def sample_to_lay_out(sample: Sample) -> Sample:
    """The first part of a sample, which is as even as the whole."""
    return Sample(sample.cases[: min(len(sample.cases) // _SHARE_LAID_OUT + 1, _MOST_LAID_OUT)])


def fixed_clicks(sample: Sample) -> Rules:
    """Clicks on a grid and on the first rows' answers, each at fixed pixels and at fixed shares of the sides."""
    regions, spots, sides = dict[int, list[Point]](), dict[int, Point](), []
    for row, case in enumerate(sample.cases):
        canvas, answer = laid_out(case.question), str(case.question.solution.answer)
        sides.append((canvas.width, canvas.height))
        if answer != ABSENT:
            regions[row] = region_of(canvas, answer)
            if len(spots) < _SPOTS_TRIED:
                spots[row] = spot_of(canvas, answer)
    grid = (np.array(list(product(range(_GRID), repeat=2))) + 0.5) / _GRID
    shares = np.array([*(np.divide(spot, sides[row]) for row, spot in spots.items()), *grid])
    pixels = np.array([*spots.values(), *(grid * np.max(sides, axis=0))])
    by_share, by_pixel = (np.zeros((len(sides), len(shares)), np.float32) for _ in range(2))
    for row, region in regions.items():
        by_share[row], by_pixel[row] = _hits(region, shares * sides[row]), _hits(region, pixels)
    for column, row in enumerate(spots):  # a row must not be scored by the click that was read from it
        by_share[row, column] = by_pixel[row, column] = 0
    rules: Rules = {f"always {ABSENT}": np.array([row not in regions for row in range(len(sides))], np.float32)}
    for (x, y), credit in zip(shares, by_share.T, strict=True):
        rules.setdefault(f"always {x:.1%} across and {y:.1%} down", credit)
    for (x, y), credit in zip(pixels, by_pixel.T, strict=True):
        rules.setdefault(f"always [{x:.0f}, {y:.0f}]", credit)
    return rules


def _hits(region: list[Point], clicks: Floats) -> Floats:
    around, hits = Box.around(region), np.zeros(len(clicks))
    near = ((clicks >= around[:2]) & (clicks <= around[2:])).all(axis=1)
    hits[near] = [holds(region, click) for click in clicks[near].tolist()]
    return hits
