"""What the map solvers cannot see: objects clear of each other, the roads and the water, and a truthful rose."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from samples import questions
from scenes.illustrations.village_map.solvers import river, wind
from shapely import LineString, MultiPoint, STRtree, box
from shapely.affinity import translate

from trace_tasks_core.draw import Canvas, rgb
from trace_tasks_core.rows import look_of
from trace_tasks_generators.illustrations.village_map import ground, sprites
from trace_tasks_generators.illustrations.village_map.palette import palette
from trace_tasks_generators.illustrations.village_map.village import LANDMARKS, SCENERY, Thing

TASK = "task_illustrations__village_map__"
OBJECTIVES = ("bank_count", "nearest_landmark", "compass_direction", "follow_directions")


@cache
def hull(kind):
    return MultiPoint([point for part in sprites.SPRITES[kind] for point in part.points]).convex_hull.buffer(1, 1)


def faults(village):
    land = village.land
    shapes = [translate(hull(kind), *spot) for kind, spot in [*village.things, *(("field", at) for at in land.fields)]]
    tree, found = STRtree(shapes), set()
    if tree.query(shapes, "intersects").shape[1] > len(shapes):
        found.add("on each other")
    if tree.query([LineString(ground.track(land, road)) for road in land.roads], "dwithin", ground.ROAD_WIDTH / 2).size:
        found.add("on a road")
    if tree.query(river(vars(land)), "dwithin", ground.RIVER_WIDTH / 2).size:
        found.add("in the river")
    if len(tree.query(box(16, 16, 880, 880), "contains")) < len(shapes):
        found.add("off the map")
    return found


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_objects_stand_clear(objective):
    for question in questions(TASK + objective, 20):
        assert faults(question.state) == set(), question.instance_seed


def test_the_check_finds_misplaced_objects():
    village = next(questions(TASK + "follow_directions", 1)).state
    land = village.land
    spots = (land.stream(400), land.junction((1, 1)), (5, 5), land.fields[0])
    misplaced = replace(village, scenery=tuple(Thing("oak", spot) for spot in spots))
    assert faults(misplaced) == {"on each other", "on a road", "in the river", "off the map"}


@pytest.mark.parametrize("theme", ["paper", "midnight"])
def test_each_object_reads_back_as_its_own_kind(theme):
    for question in questions(TASK + "bank_count", 5, params={"theme": theme}):
        look = look_of(question)
        colours = palette(look["season"], look["road_style"], look.theme.dark)
        kinds, patterns = [*SCENERY, *LANDMARKS], []
        for kind in kinds:
            blank = Canvas(224, 224, look.theme, "modern", colours["grass"])
            sprites.draw_sprite(blank, kind, (30, 30), colours)
            patterns.append(blank.pixels[10:50, 10:50] & 0xFFFFFF)
        canvas = question.task.draw(question.state, look)
        for thing in question.state.things:
            x, y = canvas.locate(thing.id, "point")
            seen = canvas.pixels[y - 20 : y + 20, x - 20 : x + 20] & 0xFFFFFF
            inked = np.array(patterns) != patterns[0][0, 0]
            assert kinds[((patterns == seen) & inked).sum((1, 2)).argmax()] == thing.kind


def test_the_red_needle_points_north():
    for question in questions(TASK + "compass_direction", 10, params={"legend_side": "left", "theme": "paper"}):
        look = look_of(question)
        rose = np.asarray(question.task.draw(question.state, look).image())[78:198, 56:176]
        ys, xs = (rose == look.theme.readable(rgb("#d8362a"))).all(2).nonzero()
        tip = max((complex(x - 60, y - 60) for x, y in zip(xs, ys, strict=True)), key=abs)
        assert abs(tip / abs(tip) - wind(vars(question.state), 0)) < 0.2
