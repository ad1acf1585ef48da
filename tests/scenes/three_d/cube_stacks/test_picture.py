"""The picture alone fixes every column's height."""

from itertools import product

import numpy as np
import pytest
from samples import questions
from scenes.read_back import assert_reads_back
from shapely import Polygon, contains_xy, union_all

from trace_tasks_core.draw import WHITE, contrast
from trace_tasks_core.rows import look_of
from trace_tasks_generators.three_d.cube_stacks import scene, stacks

TASKS = [
    f"task_three_d__cube_stacks__{name}" for name in ("cube_count", "painted_faces", "view_match", "rotation_match")
]
PLAIN = {"finish": "matte", "material": "concrete", "theme": "midnight"}
SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))
EDGES = np.array([at for t in (0.2, 0.4, 0.6, 0.8) for at in ((t, 0), (t, 1), (0, t), (1, t))])
INSIDE = 0.12 + 0.76 * EDGES  # a ring of places that misses the white dot of a marked column


@pytest.mark.parametrize("task_id", TASKS[:3])
def test_the_state_reads_back_from_the_pixels(task_id, stages):
    """The stage only says where on the page each point of space is."""

    def read(picture):
        return stacks_that_fit(stages[-1], np.asarray(picture.image)), painted_columns(stages[-1], picture)

    def published(trace):
        return [[[height] for height in row] for row in trace["heights"]], sorted(trace.get("painted", []))

    assert_reads_back(task_id, read, published, (2, 5), **{axis: [value] for axis, value in PLAIN.items()})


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
        kind: [scene._lit(scene.cube_colour(stage.look, painted), light) for painted in (False, True)]
        for kind, (_, light, _) in zip(("right", "front", "top"), scene._FACES, strict=True)
    }

    def colours(points, covered):
        xs, ys = points[~contains_xy(covered, *points.T)].astype(int).T
        return set(map(tuple, pixels[ys.clip(0), xs].tolist()))

    def shows(x, y, height, covered):
        """Whether some of the top shows, and all uncovered faces have their shade inside and dark edges around."""
        for kind, face in column_faces(stage, x, y, height):
            origin, across, _, down = np.array(face.exterior.coords[:4])
            inside, edges = (colours(origin + at @ [across - origin, down - origin], covered) for at in (INSIDE, EDGES))
            if not (inside or kind != "top") or not inside <= {*shades[kind]} or any(max(edge) > 130 for edge in edges):
                return False
        return True

    found, covered = {}, Polygon()
    for y, x in product(reversed(range(stage.depth)), reversed(range(stage.width))):
        found[x, y] = [height for height in range(1, 7) if shows(x, y, height, covered)] or [0]
        if height := found[x, y][0]:
            covered = union_all([covered, *(face.buffer(3) for _, face in column_faces(stage, x, y, height))])
    return [[found[x, y] for x in range(stage.width)] for y in range(stage.depth)]


@pytest.fixture
def stages(monkeypatch):
    drawn, draw = [], scene.Stage.draw
    monkeypatch.setattr(scene.Stage, "draw", lambda stage, *painted: (drawn.append(stage), draw(stage, *painted)))
    return drawn


@pytest.mark.parametrize("level", [2, 5])
def test_no_other_stack_has_the_picture_of_a_rotated_one(level, stages):
    (question,) = questions(TASKS[3], 1, level=level, params=PLAIN)
    pixels = np.asarray(question.task.draw(question.state, look_of(question)).image())
    assert stages
    for stage in stages[:2]:
        assert stacks_that_fit(stage, pixels) == [[[height] for height in row] for row in stage.stack]


def test_a_hidden_column_is_refused_and_the_search_misses_it(stages):
    hiding = ((1, 0, 0), (3, 3, 0), (3, 3, 0))
    (question,) = questions(TASKS[0], 1, params=PLAIN)
    pixels = np.asarray(scene.draw_alone(hiding, 3, look_of(question)).image())
    assert stacks_that_fit(stages[0], pixels)[0][0] == [0]
    assert not stacks.in_plain_view(hiding)


@pytest.mark.parametrize("task_id", TASKS[:3])
def test_a_fair_share_of_every_top_shows(task_id):
    for question in questions(task_id, 5):
        look, stack = look_of(question), question.state.heights
        canvas = look.canvas(896, 896)
        stage, covered = scene.Stage(canvas, look, canvas.box, stack, 5), Polygon()
        for y, x in product(reversed(range(stage.depth)), reversed(range(stage.width))):
            faces = [face for _, face in column_faces(stage, x, y, max(1, stack[y][x]))]
            assert faces[0].difference(covered).area >= 0.25 * faces[0].area, (stack, x, y)
            covered = union_all([covered, *faces]) if stack[y][x] else covered


def test_no_two_corners_fall_together():
    steps = np.array([step for step in product(range(-5, 6), repeat=3) if any(step)])
    assert np.hypot(*(steps @ [stacks.ACROSS, stacks.FORWARD, stacks.UP]).T).min() >= 1


@pytest.mark.parametrize("material", scene.CUBE_STACKS.axes["material"])
def test_edges_stand_out_from_every_face(material):
    (question,) = questions(TASKS[0], 1, params={**PLAIN, "material": material})
    look = look_of(question)
    for _, light, _ in scene._FACES:
        assert contrast(scene._lit(scene.cube_colour(look), light), scene.edge_colour(look)) >= 3
