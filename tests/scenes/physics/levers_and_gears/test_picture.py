"""Levers and gears are to scale, teeth really interlock, and belts and numbers keep off other gears."""

import math
from itertools import combinations, pairwise

import numpy as np
import pytest
from samples import questions
from scenes.physics.levers_and_gears.reader import READERS
from scenes.read_back import Picture, assert_reads_back
from shapely import LineString, Point, Polygon, affinity, box

from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import generate, look_of
from trace_tasks_generators.physics.levers_and_gears import gears as drawing
from trace_tasks_generators.physics.levers_and_gears import lever as levers
from trace_tasks_generators.physics.levers_and_gears.wheels import outline

SCENE = "task_physics__levers_and_gears__"


@pytest.mark.parametrize("objective", READERS)
def test_the_state_reads_back_from_the_pixels(objective):
    task = get_task(SCENE + objective)
    assert_reads_back(task.task_id, *READERS[objective], **task.scene.axes)
    higher = {**task.scene.higher_axes, "backdrop": ("plate", "open"), "theme": ("textbook", "midnight", "cream")}
    assert_reads_back(task.task_id, *READERS[objective], (6, 7, 8, 10), **higher)


def a_tooth_short(draw_wheel):
    return lambda canvas, build, teeth, *rest: draw_wheel(canvas, build, teeth - 1, *rest)


def a_piece_short(draw_pieces):
    return lambda canvas, rng, name, hook, count, fills: draw_pieces(canvas, rng, name, hook, count - 1, fills)


def never_crossed(belt):
    return lambda *arguments: belt(*arguments[:-1], False)


@pytest.mark.parametrize(
    ("objective", "level", "module", "name", "broken"),
    [
        ("tooth_count", 10, drawing, "draw_wheel", a_tooth_short),
        ("output_speed", 10, drawing, "draw_wheel", a_tooth_short),
        ("turning_gear_count", 9, drawing, "_belt", never_crossed),
        ("balancing_weight", 7, levers, "draw_stack", a_piece_short),
        ("balancing_weight", 10, levers, "draw_jar", a_piece_short),
    ],
)
def test_a_broken_drawing_does_not_read_back(monkeypatch, objective, level, module, name, broken):
    read, published = READERS[objective]

    def reads_back():
        row = generate(SCENE + objective, 0, level=level, params={"theme": "paper", "backdrop": "open"})
        return read(Picture(row)) == published(row["execution_trace"])

    assert reads_back()
    monkeypatch.setattr(module, name, broken(getattr(module, name)))
    assert not reads_back()


def drawn(objective, count=10):
    for question in questions(SCENE + objective, count):
        yield question.state, question.task.draw(question.state, look_of(question))


def centers_and_module(gears, canvas):
    centers = [canvas.places[f"gear_{at}"] for at in range(len(gears))]
    far = max(range(len(gears)), key=lambda at: math.dist(centers[0], centers[at]))
    return centers, round(4 * math.dist(centers[0], centers[far]) / math.dist(gears[0].center, gears[far].center)) / 4


def outlines(gears, canvas, phases):
    centers, module = centers_and_module(gears, canvas)
    return module, [
        affinity.translate(Polygon(outline(gear.teeth, phase, module, 0)), *center)
        for gear, phase, center in zip(gears, phases, centers, strict=True)
    ]


@pytest.mark.parametrize("objective", ["turning_gear_count", "output_speed", "tooth_count", "drive_path"])
def test_meshing_teeth_interlock_and_other_gears_are_well_apart(objective):
    for train, canvas in drawn(objective):
        module, shapes = outlines(train.gears, canvas, drawing._phases(train.gears))
        for (i, first), (j, second) in combinations(enumerate(train.gears), 2):
            if second.link == "mesh" and second.parent == i:
                assert shapes[i].convex_hull.intersection(shapes[j]).area > module * module
                assert shapes[i].intersection(shapes[j]).area < 0.5 * module * module
            elif first.layer == second.layer:
                assert shapes[i].convex_hull.distance(shapes[j].convex_hull) >= (4 if len(shapes) > 18 else 12)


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
    for gearbox, canvas in drawn("output_speed", 20):
        centers, module = centers_and_module(gearbox.gears, canvas)
        for at, gear in enumerate(gearbox.gears):
            if at in gearbox.unnumbered:
                continue
            number = box(*canvas.places[f"teeth_{at}"].inset(0, 4))
            assert Point(centers[at]).buffer((gear.teeth / 2 - 1) * module).contains(number)
            for other, center in zip(gearbox.gears, centers, strict=True):
                assert other.layer <= gear.layer or number.distance(Point(center)) > other.tip_radius * module


def test_no_gear_hides_a_tooth_that_must_be_counted():
    for question in questions(SCENE + "output_speed", 60, level=10):
        gears = question.state.gears
        for gear in (gears[at] for at in question.state.unnumbered):
            for front in (other for other in gears if other.layer > gear.layer):
                assert math.dist(gear.center, front.center) > gear.tip_radius + front.tip_radius


@pytest.mark.parametrize("level", [6, 10])
def test_one_tooth_more_on_any_gear_changes_the_rounded_speed(level):
    for question in questions(SCENE + "output_speed", 40, level=level):
        most = max(question.state.gears[at].teeth for at in question.state.unnumbered)
        assert question.solution.answer / (most + 1) > 1


def test_loads_hang_to_scale_and_clear_of_each_other():
    for lever, canvas in drawn("balancing_weight", 15):
        x, y = canvas.places["pivot"]
        forces = {lever.unknown_mark: 1, **dict(lever.loads)}
        labels = {mark: canvas.places[f"load_{mark}"] for mark in sorted(forces)}
        assert len({(label[0] - x) / mark for mark, label in labels.items()}) == 1
        assert all(right[0] - left[0] >= 58 for left, right in pairwise(labels.values()))
        assert all((label[1] > y) == (forces[mark] > 0) for mark, label in labels.items())
