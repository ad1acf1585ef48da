"""Folds and marks read back from their pixels, and the drawn flaps held against the folds."""

from itertools import islice
from unittest.mock import patch

import numpy as np
import pytest
from samples import questions, trace_of
from scenes.puzzles.paper_folding.reader import published, read
from scenes.puzzles.paper_folding.solvers import folded, piece_count
from scenes.read_back import Picture
from shapely import Polygon, contains_xy

from trace_tasks_core import Stream
from trace_tasks_core.rows import generate
from trace_tasks_generators.puzzles.paper_folding.facets import facets
from trace_tasks_generators.puzzles.paper_folding.holes import Hole
from trace_tasks_generators.puzzles.paper_folding.ripples import Glass
from trace_tasks_generators.puzzles.paper_folding.table import View

SCENE = "task_puzzles__paper_folding__"


def seen_and_published(objective, level, twin=False, **look):
    with patch.object(View, "paper", autospec=True, side_effect=View.paper) as paper:
        row = generate(SCENE + objective, 0, level=level, params=look, twin=twin)
    views = [call.args[0] for call in paper.call_args_list]
    views = [view for view in views if view.canvas is views[-1].canvas]
    trace = row["execution_trace"]
    punch = trace.get("punches", [trace.get("punch")])[0]
    shape = punch["shape"] if isinstance(punch, dict) else "round"
    return read(Picture(row), views, len(trace["sheet"]["folds"]), shape), published(objective, trace)


@pytest.mark.parametrize(
    ("objective", "level", "surface", "paper"),
    [
        ("punch_square", 7, "felt", "kami"),
        ("spot_landing", 10, "terrazzo", "duo"),
        ("layer_count", 1, "wood", "kraft"),
        ("punched_spots", 2, "slate", "washi"),
        ("piece_count", 8, "cutting_mat", "duo"),
        ("unfolded_sheet", 4, "wood", "kami"),
        ("wrong_hole", 10, "cutting_mat", "washi"),
    ],
)
def test_the_state_reads_back_from_the_pixels(objective, level, surface, paper):
    seen, stated = seen_and_published(objective, level, surface=surface, paper=paper)
    assert seen == stated


def test_the_reader_tells_a_row_from_its_twin():
    (seen, _), (twin, stated) = (seen_and_published("wrong_hole", 1, twin) for twin in (False, True))
    assert seen != twin == stated


def test_the_reader_notices_flags_that_are_drawn_mirrored(monkeypatch):
    outline = Hole.outline
    monkeypatch.setattr(Hole, "outline", lambda hole: outline(hole.reversed(ahead=False, aside=True)))
    seen, stated = seen_and_published("wrong_hole", 5)
    assert seen != stated


def test_rippled_glass_never_squeezes_a_square_below_its_marks():
    side, strength = 40, 32
    for glass in Glass.panes(Stream(0), strength, 12):
        seen = np.array([[glass.seen((x, y), side) for y in range(0, side + 1, 2)] for x in range(0, side + 1, 2)])
        steps = np.diff(seen[..., 0], axis=0), np.diff(seen[..., 1], axis=1)
        assert min(step.min() for step in steps) >= 2 * (1 - strength / 100)


def test_the_drawn_flaps_are_the_whole_sheet_where_the_folds_take_it():
    for question in islice(questions(SCENE + "layer_count", 10), 5):
        sheet = question.state.sheet
        pieces = [Polygon(np.array(facet.corners) / 2) for facet in facets(sheet.size, sheet.folds)]
        assert sum(piece.area for piece in pieces) == sheet.size**2
        points = np.mgrid[0 : sheet.size, 0 : sheet.size].reshape(2, -1).T + np.array([0.3, 0.6])
        landed = folded(trace_of(question)["sheet"], points)
        assert np.any([contains_xy(piece, *landed.T) for piece in pieces], axis=0).all()
        assert 0 < landed.min() < landed.max() < sheet.size


@pytest.mark.parametrize(("along", "pieces"), [("column", 3), ("row", 2)])
def test_the_solver_cuts_a_sheet_that_is_folded_in_half(along, pieces):
    sheet = {"size": 4, "folds": [{"across": 1, "down": 0, "at": 2}]}
    assert piece_count({"sheet": sheet, "along": along, "number": 3}, "single")[0] == pieces
