"""Grids read back from their pixels."""

from itertools import chain
from string import ascii_uppercase

import numpy as np
import pytest
from samples import questions
from scenes.icons.pattern_grid.reader import published, read
from scenes.icons.silhouettes import colour_of
from scenes.read_back import assert_reads_back, within

from trace_tasks_core.draw import BLACK, NAMED, WHITE, Box, Canvas
from trace_tasks_core.draw.icons import COLOURS, draw_icon
from trace_tasks_core.draw.themes import get_theme
from trace_tasks_core.rows import look_of
from trace_tasks_generators.icons.pattern_grid.scene import GRID
from trace_tasks_generators.icons.pattern_grid.tiles import SHAPES

SCENE = "task_icons__pattern_grid__"


@pytest.mark.parametrize(
    ("objective", "levels"), [("pattern_break", (1, 2, 3, 5)), ("symmetry_breaks", (2,)), ("motif_count", (1,))]
)
def test_the_state_reads_back_from_the_pixels(objective, levels):
    assert_reads_back(SCENE + objective, read, published, levels, **GRID.axes)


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


def test_each_lettered_card_holds_its_own_grid():
    for question in questions(SCENE + "transformed_grid", 2, params={"cells": "glazed", "theme": "cream"}):
        pixels, places = drawn(question)
        for letter, grid in zip(ascii_uppercase, question.state.options, strict=False):
            card = within(pixels, places[f"option_{letter}"])
            ys, xs = np.any([(card == NAMED[name]).all(2) for name in COLOURS], axis=0).nonzero()
            cells = Box(xs.min(), ys.min(), xs.max(), ys.max()).grid(len(grid), len(grid))
            assert [colour_of(within(card, cell)) for cell in cells] == [tile.split()[0] for tile in chain(*grid)]
