"""The 24 turns of the lattice, clear views, and painted cubes."""

import numpy as np
import pytest

from trace_tasks_core.draw import Canvas
from trace_tasks_core.draw.themes import get_theme
from trace_tasks_core.draw.voxel_sprites import MATERIALS, RED, Sprite
from trace_tasks_core.draw.voxel_views import Figure, Shown, View, is_clear
from trace_tasks_core.draw.voxels import TURNS, Face


def test_the_turns_are_the_24_rotations_and_no_reflection():
    assert len(set(TURNS)) == 24
    assert {round(np.linalg.det(turn)) for turn in TURNS} == {1}


def test_a_view_is_refused_if_a_cube_is_covered_or_only_seems_joined():
    view = View(225, 35)  # along the diagonal
    assert is_clear([(0, 0, 0), (1, 0, 0)], view)
    assert not is_clear([(0, 0, 0), (2, 2, 2)], view)
    assert not is_clear([(0, 0, 0), (3, 2, 2)], view)


@pytest.mark.parametrize("material", MATERIALS)
def test_each_front_face_is_painted_where_it_is_said_to_be(material):
    canvas, view, cube = Canvas(224, 224, get_theme("paper"), "modern"), View(216, 30, 70), (0, 0, 0)
    shown = Shown(Figure((cube,), view), canvas.box, 80)
    colours = (RED, (40, 200, 40), (40, 40, 200))
    Sprite(view, shown.edge, MATERIALS[material]).paint(canvas.pixels, shown.pixel(cube), colours, (True,) * 3)
    for channel, way in enumerate(view.fronts):
        x, y = map(round, shown.middle(Face(cube, way)))
        assert np.argmax(list(int(canvas.pixels[y, x]).to_bytes(4, "little")[:3])) == channel
