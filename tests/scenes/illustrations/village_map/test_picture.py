"""What the map solvers cannot see: objects clear of each other, the roads and the water, and a truthful rose."""

from dataclasses import replace
from functools import cache
from itertools import product

import pytest
from samples import questions
from scenes.illustrations.village_map import sheet_reader
from scenes.illustrations.village_map.reader import published, read
from scenes.illustrations.village_map.solvers import river
from scenes.read_back import assert_reads_back
from shapely import LineString, MultiPoint, STRtree, box
from shapely.affinity import scale, translate

from trace_tasks_generators.illustrations.village_map import ground, scene, sprites
from trace_tasks_generators.illustrations.village_map.scene import VILLAGE_MAP
from trace_tasks_generators.illustrations.village_map.sheet import rounded
from trace_tasks_generators.illustrations.village_map.village import Thing

TASK = "task_illustrations__village_map__"
OBJECTIVES = ("bank_count", "nearest_landmark", "compass_direction", "follow_directions")


@pytest.mark.parametrize("objective", [*OBJECTIVES, "ringed_landmark"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, read, published, (2, 5), **VILLAGE_MAP.axes | {"legend_side": ["left"]})


def assert_sheet_reads_back(objective, levels=(6, 8, 10)):
    looks = {"theme": ("paper", "midnight", "textbook"), "map_style": ("pictorial", "survey"), "legend_side": ["left"]}
    assert_reads_back(TASK + objective, sheet_reader.read, sheet_reader.published, levels, **looks)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_sheet_reads_back_from_the_pixels(objective):
    assert_sheet_reads_back(objective)


@pytest.mark.parametrize(
    ("objective", "part", "damage"),
    [
        ("bank_count", "river", lambda river: river[:20] + river[40:]),
        ("follow_directions", "paths", lambda paths: paths[1:]),
    ],
)
def test_the_reader_notices_a_river_or_a_path_that_is_drawn_wrong(monkeypatch, objective, part, damage):
    def draw_damaged(canvas, look, sheet, *others):
        ground.draw_sheet(canvas, look, replace(sheet, **{part: damage(getattr(sheet, part))}), *others)

    monkeypatch.setattr(scene, "draw_sheet", draw_damaged)
    with pytest.raises(AssertionError):
        assert_sheet_reads_back(objective, [10])


@cache
def hull(kind, *, sign=False):
    parts = (sprites.SIGNS if sign else sprites.SPRITES)[kind]
    return MultiPoint([point for part in parts for point in part.points]).convex_hull.buffer(1, 1)


@cache
def small_hull(kind):
    return scale(hull(kind) | hull(kind, sign=True), 0.6, 0.6, origin=(0, 0))


def sheet_faults(village):
    sheet = village.sheet
    tree = STRtree([translate(small_hull(kind), *spot) for kind, spot in village.things])
    lines = [rounded(tuple(map(sheet.junction, path))) for path in sheet.paths] or [sheet.course]
    half = (ground.PATH_WIDTH if sheet.paths else ground.BROOK_WIDTH) / 2
    return {"on a line"} if tree.query([LineString(line) for line in lines], "dwithin", half).size else set()


def faults(village):
    if village.sheet:
        return sheet_faults(village)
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
    for question in questions(TASK + objective, 30):
        assert faults(question.state) == set(), question.instance_seed


def test_the_check_finds_misplaced_objects():
    village = next(questions(TASK + "follow_directions", 1)).state
    land = village.land
    spots = (land.stream(400), land.junction((1, 1)), (5, 5), land.fields[0])
    misplaced = replace(village, scenery=tuple(Thing("oak", spot) for spot in spots))
    assert faults(misplaced) == {"on each other", "on a road", "in the river", "off the map"}
    village = next(questions(TASK + "bank_count", 1, level=10)).state
    assert faults(village.planted("oak", [village.sheet.river[9]])) == {"on a line"}


def test_the_working_finds_the_same_bank_as_the_answer():
    for question in questions(TASK + "bank_count", 10, level=10):
        sheet = question.state.sheet
        for plot, beyond in product(sheet.plots, (False, True)):
            assert (sheet.crossings(plot, beyond) % 2 == 0) == (sheet.beyond(plot) == beyond)
