"""Facets, chips and lines counted in the pixels, strings followed, and shadows and bases found on the board.

The trace says where to look. Each reader must agree with its own row, and not with the picture of its twin.
"""

from itertools import groupby, pairwise

import numpy as np
import pytest
from scenes.read_back import Picture, runs
from scenes.three_d.tabletop.solvers import labelled, spot

from trace_tasks_core.rows import generate
from trace_tasks_generators.three_d.tabletop.board import Board

# This board is grey, so whatever has a color is a solid.
LOOK = {"setting": "marble", "finish": "glazed", "theme": "paper"}


class View(Picture):
    def __init__(self, row, trace):
        super().__init__(row)
        self.trace, self.board = trace, Board(**trace["board"])

    def at(self, x, y, z=0):
        return self.colour_at(self.board.camera.project((x, y, z)))

    def coloured(self, *point):
        colour = self.at(*point)
        return max(colour) - min(colour) > 0.3 * max(colour)

    def shaded(self, *point):
        return not self.coloured(*point) and max(self.at(*point)) < 115

    def stands(self, piece):
        """Whether a solid rises from the board where the piece is said to."""
        return self.coloured(*spot(piece))

    def letter(self, point):
        return self.characters_on_disc(point, 10, "ABCDEFGHIJK")


def facet_count(view):
    gem = labelled(view.trace)[view.trace["asked"]]
    reach = gem["width"] * (0.25 if view.board.rows < 7 else 0.35)
    turns = np.linspace(0, 2 * np.pi, 720)
    ring = [view.at(gem["x"] + reach * np.sin(a), gem["y"] + reach * np.cos(a), 0.7 * gem["height"]) for a in turns]
    flats = [colour for colour, same in groupby(ring) if len(list(same)) > 5]
    return sum(colour != flats[at - 1] for at, colour in enumerate(flats)) == len(gem["corners"])


def equal_stacks(view):
    def chips(stack):
        way = np.array(view.board.camera.eye[:2]) - spot(stack)
        front = spot(stack) + way / np.linalg.norm(way) * stack["width"] / 2
        side = np.array([max(view.at(*front, z)) for z in np.linspace(0.07, stack["height"] - 0.07, 400)])
        return len(runs(side < 0.7 * np.median(side))) + 1

    return all(chips(stack) == stack["chips"] for stack in view.trace["pieces"])


def followed(view, x, y):
    """The tile at which a string ends, for an eye that always goes on as smoothly as the ink allows."""
    weights = [box for box in view.placed("solid") if np.ptp(view.colour_at(box.point(0.3, 0.7))) < 30]
    turns, bends = np.radians(np.mgrid[-30:31:6, -9:10:1.5]).reshape(2, -1)
    arcs, heading = turns + bends * np.arange(11)[:, None], 0.0
    for _ in range(400):
        xs, ys = x + np.sin(heading + arcs).cumsum(axis=0), y + np.cos(heading + arcs).cumsum(axis=0)
        ink = (255 - view.pixels[ys.astype(int), xs.astype(int), 2]).sum(axis=0)
        best = (ink - 200 * np.abs(turns) - 1000 * np.abs(bends)).argmax()
        x, y, heading = xs[3, best], ys[3, best], heading + arcs[3, best]
        for box in weights:
            if box.x0 < x < box.x1 and box.y0 - 4 < y < box.y1:
                return tuple(np.round(view.board.camera.on_level(box.point(0.5, 0.65))[:2]))
    return None


def depth_order(view):
    balloons = sorted(view.placed("balloon"))
    ends = [spot(piece) for piece in view.trace["pieces"]]
    for order in view.trace["weave"]:
        ends = [ends[at] for at in order]
    if [view.letter(np.round(box.center)) for box in balloons] != list(view.trace["letters"]):
        return False
    return [followed(view, box.center[0], box.y1 + 8) for box in balloons] == list(map(tuple, ends))


def step_count(view):
    def ruled(lines, others, way):
        """Whether the board is dark along each line, and pale between each two."""

        def dark(line):
            return np.median([max(view.at(*(line, (a + b) / 2)[::way])) for a, b in pairwise(others)]) < 205

        return all(map(dark, lines[1:-1])) and not any(dark((a + b) / 2) for a, b in pairwise(lines))

    across, back = view.trace["grid"]["across"], view.trace["grid"]["back"]
    ends = [labelled(view.trace)[label] for label in view.trace["route"]]
    tags = [np.round(view.board.camera.project((*spot(end), end["height"] / 2))) for end in ends]
    if not (ruled(across, back, 1) and ruled(back, across, -1) and all(map(view.stands, ends))):
        return False
    return [view.letter(tag) for tag in tags] == [end["label"] for end in ends]


def wrong_shadow_count(view):
    shapes = {(True, True): "ball", (True, False): "cone", (False, True): "cup"}

    def parts(tower, is_wide):
        height = tower["height"] / len(tower["parts"])
        widths = [[is_wide(height * (at + share)) for share in (0.33, 0.67)] for at in range(len(tower["parts"]))]
        return [shapes.get(tuple(wide)) for wide in widths]

    def shadow(tower, slant):
        def is_wide(z):
            reach = z / np.tan(np.radians(25))
            x, y = tower["x"] - reach * np.sin(slant), tower["y"] - reach * np.cos(slant)
            return all(view.shaded(x + side * tower["width"], y) for side in (-0.29, 0.29))

        return parts(tower, is_wide)

    def solid(tower):
        sides = [tower["x"] + side * tower["width"] for side in (-0.3, 0.3)]
        return parts(tower, lambda z: all(view.coloured(x, tower["y"], z) for x in sides))

    towers, shadows = view.trace["pieces"], list(map(list, view.trace["shadows"]))
    slants = np.radians(np.arange(-3, 3.1, 0.2))
    cast = any([shadow(tower, slant) for tower in towers] == shadows for slant in slants)
    return cast and all(solid(tower) == list(tower["parts"]) for tower in towers)


def rolling_ball(view):
    ball, *solids = view.trace["pieces"]
    steps = [(x, y) for x in (-1, 1) for y in (-1, 1)]
    arrows = [step for step in steps if view.at(*spot(ball) + 0.8 * np.array(step)) == (22, 24, 29)]
    return arrows == [tuple(view.trace["step"])] and all(map(view.stands, solids))


@pytest.mark.parametrize(
    "agrees", [facet_count, depth_order, equal_stacks, step_count, wrong_shadow_count, rolling_ball]
)
def test_the_state_reads_back_from_the_pixels(agrees):
    task_id = f"task_three_d__tabletop__{agrees.__name__}"
    for level in (8, 2):
        row = generate(task_id, 0, level=level, params=LOOK)
        assert agrees(View(row, row["execution_trace"])), row["id"]
    twin = generate(task_id, 0, level=2, params=LOOK, twin=True)
    assert agrees(View(twin, twin["execution_trace"])) and not agrees(View(twin, row["execution_trace"]))
