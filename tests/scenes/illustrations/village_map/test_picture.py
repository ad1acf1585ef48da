"""What the map solvers cannot see: objects clear of each other, the roads and the water, and a truthful rose."""

from dataclasses import replace
from functools import cache

import pytest
from samples import questions
from scenes.illustrations.village_map.reader import published, read
from scenes.illustrations.village_map.solvers import river
from scenes.read_back import assert_reads_back
from shapely import LineString, MultiPoint, STRtree, box
from shapely.affinity import translate

from trace_tasks_generators.illustrations.village_map import ground, sprites
from trace_tasks_generators.illustrations.village_map.scene import VILLAGE_MAP
from trace_tasks_generators.illustrations.village_map.village import Thing

TASK = "task_illustrations__village_map__"
OBJECTIVES = ("bank_count", "nearest_landmark", "compass_direction", "follow_directions")


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, read, published, (2, 5), **VILLAGE_MAP.axes | {"legend_side": ["left"]})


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
    for question in questions(TASK + objective, 10):
        assert faults(question.state) == set(), question.instance_seed


def test_the_check_finds_misplaced_objects():
    village = next(questions(TASK + "follow_directions", 1)).state
    land = village.land
    spots = (land.stream(400), land.junction((1, 1)), (5, 5), land.fields[0])
    misplaced = replace(village, scenery=tuple(Thing("oak", spot) for spot in spots))
    assert faults(misplaced) == {"on each other", "on a road", "in the river", "off the map"}
