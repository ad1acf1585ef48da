"""Levers and gears are to scale, teeth really interlock, and belts and numbers keep off other gears."""

import math
from itertools import combinations, pairwise

import numpy as np
import pytest
from samples import questions
from scenes.physics.levers_and_gears.reader import READERS
from scenes.read_back import assert_reads_back
from shapely import LineString, Point, Polygon, affinity, box

from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import look_of
from trace_tasks_generators.physics.levers_and_gears import gears as drawing

TRAINS = ("turning_gear_count", "output_speed")


@pytest.mark.parametrize("objective", READERS)
def test_the_state_reads_back_from_the_pixels(objective):
    task = get_task(f"task_physics__levers_and_gears__{objective}")
    assert_reads_back(task.task_id, *READERS[objective], **task.scene.axes)


def drawn(objective, count=5):
    for question in questions(f"task_physics__levers_and_gears__{objective}", count):
        yield question.state, question.task.draw(question.state, look_of(question))


def centers_and_module(gears, canvas):
    centers = [canvas.places[f"gear_{at}"] for at in range(len(gears))]
    return centers, round(math.dist(centers[0], centers[1]) / math.dist(gears[0].center, gears[1].center))


def outlines(gears, canvas, phases):
    centers, module = centers_and_module(gears, canvas)
    return module, [
        affinity.translate(Polygon(drawing._outline(gear.teeth, phase, module, 0)), *center)
        for gear, phase, center in zip(gears, phases, centers, strict=True)
    ]


@pytest.mark.parametrize("objective", TRAINS)
def test_meshing_teeth_interlock_and_other_gears_are_well_apart(objective):
    for train, canvas in drawn(objective):
        module, shapes = outlines(train.gears, canvas, drawing._phases(train.gears))
        for (i, first), (j, second) in combinations(enumerate(train.gears), 2):
            if second.link == "mesh" and second.parent == i:
                assert shapes[i].convex_hull.intersection(shapes[j]).area > module * module
                assert shapes[i].intersection(shapes[j]).area < 0.5 * module * module
            elif first.layer == second.layer:
                assert shapes[i].distance(shapes[j]) >= 16


def test_teeth_that_are_out_of_step_collide():
    ((train, canvas),) = drawn("turning_gear_count", 1)
    first, second, *rest = drawing._phases(train.gears)
    module, shapes = outlines(train.gears, canvas, [first, second + 4, *rest])
    assert shapes[0].intersection(shapes[1]).area > 0.5 * module * module


def test_a_belt_passes_over_no_third_gear_and_crosses_only_if_it_should():
    belts = []
    for train, canvas in drawn("turning_gear_count", 15):
        centers, module = centers_and_module(train.gears, canvas)
        for at, gear in enumerate(train.gears):
            if gear.link.endswith("belt"):
                ends, radii = (at, gear.parent), (gear.pulley_radius, train.gears[gear.parent].pulley_radius)
                run = LineString([centers[end] for end in ends])
                for other in set(range(len(centers))) - set(ends):
                    assert run.distance(Point(centers[other])) > (train.gears[other].tip_radius + max(radii)) * module
                crossing = run.interpolate(radii[0] / sum(radii), normalized=True)
                x, y = round(crossing.x), round(crossing.y)
                inked = canvas.pixels[y - 1 : y + 1, x - 1 : x + 1] & 0xFFFFFF
                belts.append(bool(np.all(inked == int.from_bytes(bytes(canvas.theme.ink), "little"))))
                assert belts[-1] == (gear.link == "crossed_belt")
    assert set(belts) == {False, True}


def test_each_number_of_teeth_lies_on_the_visible_face_of_its_own_gear():
    for gearbox, canvas in drawn("output_speed", 10):
        centers, module = centers_and_module(gearbox.gears, canvas)
        for at, gear in enumerate(gearbox.gears):
            number = box(*canvas.places[f"teeth_{at}"].inset(0, 4))
            assert Point(centers[at]).buffer((gear.teeth / 2 - 1) * module).contains(number)
            for other, center in zip(gearbox.gears, centers, strict=True):
                assert other.layer <= gear.layer or number.distance(Point(center)) > other.tip_radius * module


def test_loads_hang_to_scale_and_clear_of_each_other():
    for lever, canvas in drawn("balancing_weight", 15):
        x, y = canvas.places["pivot"]
        forces = {lever.unknown_mark: 1, **dict(lever.loads)}
        labels = {mark: canvas.places[f"load_{mark}"] for mark in sorted(forces)}
        assert len({(label[0] - x) / mark for mark, label in labels.items()}) == 1
        assert all(right[0] - left[0] >= 60 for left, right in pairwise(labels.values()))
        assert all((label[1] > y) == (forces[mark] > 0) for mark, label in labels.items())
