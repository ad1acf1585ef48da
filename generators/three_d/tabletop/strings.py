"""Strings that rise from weights on the board, cross each other in a bunch, and end at balloons.

A weave has one order for each tier of the bunch: the string in place `order[n]` below the tier is in place n above it.
"""

from collections.abc import Sequence
from itertools import pairwise

from trace_tasks_core import Stream
from trace_tasks_core.draw import Box, Canvas, Look, Point, sin
from trace_tasks_core.draw.camera import Camera
from trace_tasks_core.draw.solids import CONE, SPHERE, Solid, standing
from trace_tasks_core.draw.space import ORIGIN, UP, heading, plus
from trace_tasks_core.draw.stage import Light, draw_view

from .scene import draw_tag
from .settings import FINISHES

Weave = tuple[tuple[int, ...], ...]

BALLOON = 30  # its radius in pixels, as are the lengths below
_TIER, _FAN, _SPACING, _STAGGER = 50, 44, 33, 26
_FAN_PER_STRING, _STRAIGHT = 5, 14
_WEAVES = ((0,), (1, 0), (1, 0), (1, 2, 0), (2, 0, 1))  # no three strings meet in one point
_STEP = 6


def any_weave(rng: Stream, strings: int, tiers: int) -> Weave:
    """In each tier, strings change places in twos and threes."""
    weave = []
    for _ in range(tiers):
        order: list[int] = []
        while left := strings - len(order):
            order += [len(order) + place for place in rng.pick([part for part in _WEAVES if len(part) <= left])]
        weave.append(tuple(order))
    return tuple(weave)


def followed(weave: Weave, place: int) -> list[int]:
    """The places that a string has, from its balloon down to its weight."""
    places = [place]
    for order in reversed(weave):
        places.append(order[places[-1]])
    return places


def sky_for(strings: int, tiers: int) -> int:
    """How many pixels the balloons and the bunch take above the board."""
    return 3 * BALLOON + _STAGGER + _TIER * tiers + _fan(strings) * (1 + bool(tiers))


def _fan(strings: int) -> int:
    return _FAN + _FAN_PER_STRING * strings


def routes(rng: Stream, frame: Box, weights: Sequence[Point], weave: Weave) -> list[list[Point]]:
    """Each string from its balloon to its weight. Both are in order from the left."""
    count, fan = len(weights), _fan(len(weights))
    middle = (weights[0][0] + weights[-1][0] + frame.width) / 4
    spread = min(2.5 * BALLOON + 240 / count, 2 * (min(middle, frame.width - middle) - 2 * BALLOON) / (count - 1))
    top, phase, sway = 3 * BALLOON + _STAGGER, rng.uniform(0, 360), rng.uniform(8, 14)
    bottom = min(y for _, y in weights) - _STRAIGHT

    def across(place: int, spacing: float) -> float:
        return middle + (place - (count - 1) / 2) * spacing

    tiers = range(len(weave) + 1 if weave else 0)
    knots = [[across(place, _SPACING) + rng.uniform(-4, 4) for place in range(count)] for _ in tiers]
    found = []
    for start in range(count):
        places = followed(weave, start)
        x, (end_x, end_y) = across(start, spread), weights[places[-1]]
        bunch = [(knots[tier][places[tier]], top + fan + _TIER * tier) for tier in tiers]
        stops = [(x, top), *bunch, (end_x, bottom)]
        curve = [point for a, b in pairwise(stops) for point in _eased(a, b)]
        # One smooth bend of the whole bunch keeps its crossings, and leaves them in no rows or columns.
        bent = [_bent(point, top, bottom, phase, sway) for point in curve]
        found.append([(x, top - _STAGGER * (start % 2)), *bent, stops[-1], (end_x, end_y)])
    return found


def _eased(a: Point, b: Point) -> list[Point]:
    """From one point to just short of another, upright at both."""
    steps = round((b[1] - a[1]) / _STEP)
    shares = [step / steps for step in range(steps)]
    return [(a[0] + (b[0] - a[0]) * s * s * (3 - 2 * s), a[1] + (b[1] - a[1]) * s) for s in shares]


def _bent(point: Point, top: float, bottom: float, phase: float, sway: float) -> Point:
    (x, y), share = point, (point[1] - top) / (bottom - top)
    strength = 4 * share * (1 - share) * min(1, (bottom - top) / 400)
    y += 0.8 * sway * strength * sin(phase + 1.2 * x)
    return x + 1.6 * sway * strength * sin(2 * phase + 0.8 * y), y


def draw_balloons(canvas: Canvas, look: Look, rng: Stream, knots: Sequence[Point], letters: Sequence[str]) -> None:
    """They have a camera of their own, from afar, so that neither size nor shadow tells where one is tied."""
    camera, bodies = Camera.looking((0, -4 * canvas.width, 0), ORIGIN, canvas.box, 14), {}
    for pixel, letter in zip(knots, letters, strict=True):
        colour, width = rng.pick(FINISHES[look["finish"]].colours), BALLOON * rng.uniform(1.7, 2)
        knot = plus(camera.eye, camera.ray(pixel), -camera.eye[1])
        ball = Solid(SPHERE, (width, width, 1.18 * width), plus(knot, UP, 0.59 * width + 4), colour, gloss=0.7)
        bodies[f"balloon_{letter}"] = [ball, standing(CONE, (12, 12, 14), plus(knot, UP, -3), colour)]
    sight = draw_view(canvas, camera, bodies, light=Light(heading(225, 35), ambient=0.56, on_solids=False))
    for name, letter in zip(bodies, letters, strict=True):
        if seen := sight.of(name, 0):
            canvas.place(name, seen.box)
            draw_tag(canvas, letter, seen.box.center, 14)
