"""The picture alone fixes every column's height."""

from itertools import product

import numpy as np
import pytest
from samples import questions
from scenes.read_back import assert_reads_back
from scipy import ndimage
from shapely import LineString, Polygon, contains_xy, union_all

from trace_tasks_core.draw import BLACK, WHITE, contrast
from trace_tasks_core.draw.look import look_axes
from trace_tasks_core.rows import look_of
from trace_tasks_generators.three_d.cube_stacks import blocks, cameras, scene, stacks

COUNT, FACES, VIEW, HEIGHT, ROTATION = (
    f"task_three_d__cube_stacks__{name}"
    for name in ("cube_count", "painted_faces", "view_match", "column_height", "rotation_match")
)
PLAIN = {"finish": "matte", "material": "concrete", "theme": "midnight"}
SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))
EDGES = np.array([at for t in (0.2, 0.4, 0.6, 0.8) for at in ((t, 0), (t, 1), (0, t), (1, t))])
INSIDE = 0.12 + 0.76 * EDGES  # a ring of places that misses the white dot of a marked column
WELL_INSIDE = 0.25 + 0.5 * EDGES  # for small cubes, whose edges take up more of a face


@pytest.mark.parametrize(
    ("task_id", "levels"), [(COUNT, (2, 5, 10)), (FACES, (2, 6, 10)), (VIEW, (1, 5, 10)), (HEIGHT, (1, 5))]
)
def test_the_state_reads_back_from_the_pixels(task_id, levels, stages):
    """The stage only says where on the page each point of space is."""

    def read(picture):
        return stacks_that_fit(stages[-1], np.asarray(picture.image)), painted_columns(stages[-1], picture)

    def published(trace):
        marked = [trace["marked"]] if "marked" in trace else trace.get("painted", [])
        return [[[height] for height in row] for row in trace["heights"]], sorted(marked)

    assert_reads_back(task_id, read, published, levels, **{axis: [value] for axis, value in PLAIN.items()})


def painted_columns(stage, picture):
    """The columns with a white dot on top."""
    tops = product(range(stage.width), range(stage.depth))
    return [[x, y] for x, y in tops if picture.colour_at(stage.pixel(x + 0.5, y + 0.5, stage.stack[y][x])) == WHITE]


def column_faces(stage, x, y, height):
    """The top first, then each cube's front and right faces."""
    faces = [("top", [(x + u, y + v, height) for u, v in SQUARE])]
    for z in range(height):
        faces.append(("front", [(x + u, y + 1, z + v) for u, v in SQUARE]))
        faces.append(("right", [(x + 1, y + u, z + v) for u, v in SQUARE]))
    return [(kind, Polygon([stage.pixel(*corner) for corner in corners])) for kind, corners in faces]


def stacks_that_fit(stage, pixels):
    """Search from the front, where nothing can hide a column, for the heights whose faces the pixels show."""
    shades = {
        kind: [blocks.lit(scene.cube_colour(stage.look), light), blocks.marked_shade(stage.look, light)]
        for kind, (_, light, _) in zip(("right", "front", "top"), scene.FACES, strict=True)
    }

    ring = INSIDE if stage.unit > 6 else WELL_INSIDE

    def colours(points, covered):
        xs, ys = points[~contains_xy(covered, *points.T)].astype(int).T
        return set(map(tuple, pixels[ys.clip(0), xs].tolist()))

    def shows(x, y, height, covered):
        """Whether some of the top shows, and all uncovered faces have their shade inside and dark edges around."""
        for kind, face in column_faces(stage, x, y, height):
            origin, across, _, down = np.array(face.exterior.coords[:4])
            inside, edges = (colours(origin + at @ [across - origin, down - origin], covered) for at in (ring, EDGES))
            if not (inside or kind != "top") or not inside <= {*shades[kind]} or any(max(edge) > 130 for edge in edges):
                return False
        return True

    found, covered = {}, Polygon()
    for y, x in product(reversed(range(stage.depth)), reversed(range(stage.width))):
        found[x, y] = [height for height in range(1, 8) if shows(x, y, height, covered)] or [0]
        if height := found[x, y][0]:
            covered = union_all([covered, *(face.buffer(3) for _, face in column_faces(stage, x, y, height))])
    return [[found[x, y] for x in range(stage.width)] for y in range(stage.depth)]


@pytest.fixture
def stages(monkeypatch):
    drawn, draw = [], scene.Stage.draw

    def noted(stage, *arguments, **named):
        drawn.append(stage)
        draw(stage, *arguments, **named)

    monkeypatch.setattr(scene.Stage, "draw", noted)
    return drawn


@pytest.mark.parametrize("level", [1, 5, 10])
def test_no_other_stack_has_the_picture_of_a_rotated_one(level, stages):
    (question,) = questions(ROTATION, 1, level=level, params=PLAIN)
    pixels = np.asarray(question.task.draw(question.state, look_of(question)).image())
    assert stages
    for stage in stages[:2]:
        assert stacks_that_fit(stage, pixels) == [[[height] for height in row] for row in stage.stack]


def test_a_hidden_column_is_refused_and_the_search_misses_it(stages):
    hiding = ((1, 0, 0), (3, 3, 0), (3, 3, 0))
    (question,) = questions(COUNT, 1, params=PLAIN)
    pixels = np.asarray(scene.draw_alone(hiding, 3, look_of(question)).image())
    assert stacks_that_fit(stages[0], pixels)[0][0] == [0]
    assert not stacks.in_plain_view(hiding)


@pytest.mark.parametrize("level", [3, 10])
def test_the_flat_views_read_back_from_the_pixels(level):
    (question,) = questions(VIEW, 1, level=level, params=PLAIN)
    look = look_of(question)
    canvas = question.task.draw(question.state, look)
    for letter, view in zip("ABCDEFGHIJKL", question.state.options, strict=False):
        card = np.asarray(canvas.image().crop(canvas.places[f"option_{letter}"]))
        pieces, _ = ndimage.label((card == blocks.cube_colour(look)).all(axis=2))
        lefts = [across.start for _, across in ndimage.find_objects(pieces)]
        assert tuple(np.unique(lefts, return_counts=True)[1]) == view


def seen_from(stack, camera):
    """A stage for the stack, and for each square all that is drawn in front of it."""
    (question,) = questions(COUNT, 1)
    look = look_of(question)
    canvas = look.canvas(1120, 1120)
    stage, covered, covers = scene.Stage(canvas, look, canvas.box, stack, 7, camera=camera), Polygon(), {}
    for y, x in product(reversed(range(stage.depth)), reversed(range(stage.width))):
        covers[x, y] = covered
        if stack[y][x]:
            covered = union_all([covered, *(face for _, face in column_faces(stage, x, y, stack[y][x]))])
    return stage, covers


def countable(stage, covers):
    """Whether steps with a foot in sight join every column to the board."""
    stack, links = stage.stack, []
    for (x, y), covered in covers.items():
        height = stack[y][x]
        for (u, v), end in (((x, y - 1), (x + 1, y)), ((x - 1, y), (x, y + 1))):
            foot = LineString([stage.pixel(x, y, height), stage.pixel(*end, height)])
            if min(u, v) >= 0 and stack[v][u] >= height and foot.difference(covered).length >= 0.15 * foot.length:
                links.append({(x, y), (u, v)})
    known = {(x, y) for x, y in covers if x == stage.width - 1 or y == stage.depth - 1 or not stack[y][x]}
    while more := [link for link in links if len(link & known) == 1]:
        known = known.union(*more)
    return known == set(covers)


@pytest.mark.parametrize("task_id", [COUNT, FACES, VIEW, HEIGHT, ROTATION])
def test_a_fair_share_of_every_top_shows_and_its_height_can_be_counted(task_id):
    for question in questions(task_id, 10):
        state = question.state
        stack = state.options[0] if task_id == ROTATION else state.heights
        stage, covers = seen_from(stack, state.camera)
        for (x, y), covered in covers.items():
            _, top = column_faces(stage, x, y, max(1, stack[y][x]))[0]
            assert top.difference(covered).area >= 0.25 * top.area, (stack, x, y)
        assert countable(stage, covers) or (task_id == COUNT and state.camera == "low"), stack


def test_a_hollow_that_no_step_leads_to_is_refused():
    sunken_corner = ((1, 2, 2), (2, 2, 2), (2, 2, 2))
    assert stacks.in_plain_view(sunken_corner, "high_front")
    assert not countable(*seen_from(sunken_corner, "high_front"))
    assert stacks.unreadable(sunken_corner, "high_front") == (0, 0)


@pytest.mark.parametrize("camera", cameras.CAMERAS.values(), ids=cameras.CAMERAS)
def test_no_two_corners_fall_together(camera):
    steps = np.array([step for step in product(range(-7, 8), repeat=3) if any(step)])
    assert np.hypot(*(steps @ np.array(camera)).T).min() >= 1


@pytest.mark.parametrize("material", look_axes(scene.CUBE_STACKS)["material"])
def test_edges_stand_out_from_every_face(material):
    (question,) = questions(COUNT, 1, params={**PLAIN, "material": material})
    look = look_of(question)
    box = blocks.Blocks(look.canvas(224, 224), look, 10, mixed=True)
    for colour, (_, light, _) in product(box.colours, scene.FACES):
        assert contrast(blocks.lit(colour, light), box.edge) >= 3
        assert contrast(blocks.marked_shade(look, light), BLACK) >= 3


@pytest.mark.parametrize(
    "pins", [{"material": "oak"}, {"material": "assorted", "finish": "linking"}, {"finish": "beveled"}], ids=str
)
def test_grain_sockets_and_bevels_neither_add_nor_hide_an_edge(pins):
    def edges(params):
        (question,) = questions(COUNT, 1, level=10, params=params)
        look = look_of(question)
        return (np.asarray(question.task.draw(question.state, look).image()) == blocks.edge_colour(look)).all(axis=2)

    plain, decorated = edges(PLAIN), edges(PLAIN | pins)
    assert (plain ^ decorated).sum() < 0.1 * plain.sum()
