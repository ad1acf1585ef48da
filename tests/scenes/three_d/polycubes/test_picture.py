"""Figures, marks and holes read back from their pixels, and views in which a shape is certain."""

from itertools import islice, product
from string import ascii_uppercase

import numpy as np
import pytest
from samples import questions, trace_of
from scenes.read_back import Picture, box_of, within
from scenes.three_d.polycubes.reader import BLUEPRINT, Drawing, cards, is_red, laid_over, letter_at
from scenes.three_d.polycubes.solvers import motions, voxels

from trace_tasks_core.draw import Box
from trace_tasks_core.rows import generate
from trace_tasks_generators.three_d.polycubes.arms import LEFT, RIGHT, Arm, arm_of

SCENE = "task_three_d__polycubes__"


def studded(figure):
    studs = [np.add(stud["cube"], stud["outwards"]).tolist() for stud in figure["studs"]]
    return {"cubes": figure["arm"] + studs, "view": figure["view"]}


def block(trace):
    cubes = [list(cube) for cube in product(range(trace["side"]), repeat=3) if list(cube) not in trace["gap"]]
    return {"cubes": cubes, "view": trace["view"]}


FIGURES = {
    "cube_count": lambda trace: [trace["arm"]],
    "true_copies": lambda trace: [trace["original"], *trace["figures"]],
    "turn_sequence": lambda trace: [{"cubes": cubes, "view": trace["view"]} for cubes in trace["panels"]],
    "marked_face": lambda trace: [trace["original"], trace["copy"]],
    "moved_cube": lambda trace: [studded(trace["original"]), studded(trace["copy"])],
    "missing_piece": lambda trace: [block(trace), *trace["pieces"]],
    "fitting_hole": lambda trace: [trace["arm"]],
}


def hole_in(picture, room):
    lit = within(picture.pixels, room).min(-1) > 235
    box = box_of(lit)
    pitch = int(np.argmin(np.r_[lit[box.y0, box.x0 + lit[box.y0, box.x0 :].argmax() :], False])) + 2
    rows, columns = np.nonzero(within(lit, box)[pitch // 2 :: pitch, pitch // 2 :: pitch])
    return set(zip(columns.tolist(), rows.tolist(), strict=True))


def shows(picture, trace):
    """Whether the picture holds just what the trace says."""
    objective = picture.objective
    rooms = cards(picture)[objective == "turn_sequence" :]
    if lead := picture.places.get("lead"):
        rooms.sort(key=lambda room: not lead.holds(room))
    stray = 40 if objective == "marked_face" else 2  # the red sticker has a white rim
    figures = zip(rooms, FIGURES[objective](trace), strict=False)
    drawings = [laid_over(picture, room, **figure, stray=stray) for room, figure in figures]
    if not all(drawings):
        return False
    if objective == "marked_face":
        spots = map(drawings[1].middle, trace["lettered"])
        letters = "".join(letter_at(picture, spot) for spot in spots)
        return (
            is_red(picture, drawings[0].middle(trace["marked"]))
            and letters == ascii_uppercase[: len(trace["lettered"])]
        )
    if objective == "moved_cube":
        for drawing, figure in zip(drawings, (trace["original"], trace["copy"]), strict=True):
            middles = drawing.cubes + drawing.fronts[drawing.shares().argmax(1)] / 2
            red = [is_red(picture, point) for point in drawing.pixel(middles)]
            if red != [False] * len(figure["arm"]) + [True] * len(figure["studs"]):
                return False
    if objective == "fitting_hole":
        return [hole_in(picture, room) for room in rooms[1:]] == list(map(voxels, trace["holes"]))
    return True


@pytest.mark.parametrize("level", [2, 8])
@pytest.mark.parametrize("objective", FIGURES)
def test_the_state_reads_back_from_the_pixels(objective, level):
    row = generate(SCENE + objective, 0, level=level, params=BLUEPRINT)
    picture = Picture(row)
    assert shows(picture, row["execution_trace"])
    if level == 2:
        twin = generate(SCENE + objective, 0, level=level, params=BLUEPRINT, twin=True)
        assert not shows(picture, twin["execution_trace"])


@pytest.mark.parametrize("objective", ["cube_count", "moved_cube", "fitting_hole"])
def test_each_cube_shows_most_of_a_face(objective):
    for question in islice(questions(SCENE + objective, 10), 4):
        for figure in FIGURES[objective](trace_of(question)):
            assert Drawing(**figure, box=Box(0, 0, 400, 400)).shares().max(1).min() > 0.68


def test_a_right_handed_twist_winds_like_a_screw_and_no_turn_makes_it_left_handed():
    right = Arm((1, 2, 3), (RIGHT,))
    assert right.cells()[-1] == (1, 2, 3)
    assert arm_of(right.cells()[::-1]).twists == (RIGHT,)
    assert not motions(right.cells(), right._replace(twists=(LEFT,)).cells())
