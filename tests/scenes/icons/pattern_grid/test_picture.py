"""Grids read back from their pixels."""

import re
from itertools import chain
from string import ascii_uppercase

import numpy as np
import pytest
from samples import questions
from scenes.icons.pattern_grid.reader import published, read, read_cards
from scenes.icons.pattern_grid.solvers import symmetry_breaks
from scenes.icons.silhouettes import colour_of
from scenes.read_back import Picture, assert_reads_back, within

from trace_tasks_core.draw import BLACK, WHITE, Canvas
from trace_tasks_core.draw.icons import draw_icon
from trace_tasks_core.draw.themes import get_theme
from trace_tasks_core.rows import generate, look_of
from trace_tasks_generators.icons.pattern_grid.scene import GRID
from trace_tasks_generators.icons.pattern_grid.tiles import SHAPES

SCENE = "task_icons__pattern_grid__"


@pytest.mark.parametrize(
    ("objective", "levels"), [("pattern_break", (1, 2, 3, 5)), ("symmetry_breaks", (2,)), ("motif_count", (1,))]
)
def test_the_state_reads_back_from_the_pixels(objective, levels):
    assert_reads_back(SCENE + objective, read, published, levels, **GRID.axes)


@pytest.mark.parametrize(
    ("objective", "level", "cells", "theme"),
    [
        ("symmetry_breaks", 6, "ceramic", "cream"),
        ("symmetry_breaks", 9, "beads", "midnight"),
        ("motif_count", 6, "quilt", "paper"),
        ("pattern_break", 6, "stickers", "plum"),
        ("pattern_break", 9, "ruled", "textbook"),
        ("cell_shape", 4, "ruled", "textbook"),
    ],
)
def test_poses_and_real_looks_read_back(objective, level, cells, theme):
    assert_reads_back(SCENE + objective, read, published, [level], cells=[cells], theme=[theme])


@pytest.mark.parametrize("level", [2, 6, 10])
def test_option_cards_read_back(level):
    row = generate(
        SCENE + "transformed_grid", 0, level=level, params={"cells": "glazed", "frame": "bold", "theme": "cream"}
    )
    assert read_cards(Picture(row)) == row["execution_trace"]["options"]


def test_the_solver_notices_an_icon_that_was_not_mirrored():
    assert symmetry_breaks({"grid": [["red boot up-right", "red boot up-left"]]}, "left_right")[0] == 0
    assert symmetry_breaks({"grid": [["red boot up-right", "red boot up-right"]]}, "left_right")[0] == 1


def test_the_description_tells_every_tile_of_every_grid():
    for question in questions(SCENE + "transformed_grid", 10):
        state, words = question.state, question.task.in_words(question.state)
        told = chain(*(row.split(", ") for row in re.findall(r"Row \d+: (.*)\.", words)))
        pairs = set(zip(told, chain(*state.original, *chain(*state.options)), strict=True))
        assert len(pairs) == len(dict(pairs)) == len({tile for _, tile in pairs})


def drawn(question):
    canvas = question.task.draw(question.state, look_of(question))
    return np.asarray(canvas.image()), canvas.places


@pytest.mark.parametrize("cells", GRID.axes["cells"])
def test_named_cells_look_alike_exactly_when_their_tiles_match(cells):
    for question in questions(SCENE + "pattern_break", 1, params={"cells": cells}):
        (pixels, places), seen = drawn(question), set()
        for row, tiles in enumerate(question.state.grid, 1):
            for letter, tile in zip(ascii_uppercase, tiles, strict=False):
                cell = within(pixels, places[f"{letter}{row}"].inset(3))
                assert colour_of(cell) == tile.split()[0]
                seen.add((tile, cell.tobytes()))
        assert len(seen) == len({tile for tile, _ in seen}) == len({look for _, look in seen})


@pytest.mark.parametrize("shape", SHAPES)
def test_a_tile_is_its_own_mirror_image(shape):
    canvas = Canvas(224, 224, get_theme("snow"), "open", WHITE)
    draw_icon(canvas, shape, (112, 112), 80, BLACK)
    ink = np.asarray(canvas.image())[..., 0] < 128
    assert (ink != np.fliplr(ink)).sum() < 0.01 * ink.sum()


def test_each_marked_block_shows_the_motif():
    for question in questions(SCENE + "motif_count", 5):
        (pixels, places), motif = drawn(question), question.state.motif
        for name in question.solution.proof:
            cells = places[name].grid(len(motif[0]), len(motif))
            assert [colour_of(within(pixels, cell)) for cell in cells] == [tile.split()[0] for tile in chain(*motif)]
