"""Looks that begin at level 6, and the black-on-white theme."""

from collections import Counter

import numpy as np
import pytest

from trace_tasks_core import Scene
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.errors import DefinitionError, OptionError
from trace_tasks_core.rows import generate, replay
from trace_tasks_core.seeding import Stream

TABLE = "task_charts__table__cell_value"
PLAIN = Scene("tests", "trays", {"tray": ("flat", "deep")})
RICH = Scene("tests", "trays", PLAIN.axes, higher_axes={"tray": ("felt", "felt", "wood")}, textbook=True)


def looks(scene, level):
    return [Look(scene, Stream(seed), {}, Canvas, level).axes for seed in range(900)]


def test_higher_looks_leave_the_first_five_levels_alone():
    assert looks(RICH, 5) == looks(PLAIN, 5) == looks(PLAIN, 10)


def test_from_level_6_the_higher_values_are_drawn_by_their_shares():
    counts = Counter(value for axes in looks(RICH, 6) for value in axes.values())
    assert (counts["flat"], counts["deep"]) == (0, 0)
    assert counts["felt"] == pytest.approx(600, abs=45)
    assert counts["textbook"] == pytest.approx(200, abs=40)


def test_a_higher_axis_needs_values_for_the_lower_levels():
    with pytest.raises(DefinitionError, match="'rim' in higher_axes only"):
        Scene("tests", "trays", higher_axes={"rim": ("gold",)})


def test_the_textbook_look_has_no_colour_and_can_be_pinned_at_any_level():
    row = generate(TABLE, 1, level=1, params={"theme": "textbook", "frame": "journal"})
    pixels = np.asarray(row["image"])
    assert (pixels.min(axis=2) == pixels.max(axis=2)).all()
    assert np.median(pixels) == 255
    assert replay(row) == row


def test_a_scene_that_needs_colour_refuses_the_textbook_look():
    with pytest.raises(OptionError, match="Unknown theme 'textbook'"):
        generate("task_charts__heatmap__threshold_count", 1, params={"theme": "textbook"})
