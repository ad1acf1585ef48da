"""The pies, measured from their pixels."""

import math
from itertools import groupby

import pytest
from samples import questions
from scenes.written_text import drawn

from trace_tasks_core.draw import Box
from trace_tasks_generators.charts.pie.scene import HOLES


def colour_towards(canvas, turn):
    """The color just inside the rim, a fraction of a turn clockwise from the top."""
    disc, angle = canvas.places["disc"], 2 * math.pi * turn
    (x, y), radius = disc.center, disc.width / 2 - 6
    return canvas.colour_at((x + radius * math.sin(angle), y - radius * math.cos(angle)))


@pytest.mark.parametrize("variant", HOLES)
def test_slices_are_to_scale_and_clockwise_in_their_legend_colours(variant):
    for question in questions(
        "task_charts__pie__ranked_slice", 5, params={"scene_variant": variant, "naming": "legend"}
    ):
        canvas, state = drawn(question), question.state
        names = [canvas.places[f"name_{name}"] for name in state.names]
        keys = [canvas.colour_at((name.x0 - 40, name.center[1])) for name in names]
        rim = [colour_towards(canvas, step / 1000) for step in range(1000)]
        assert [rim.count(key) / 10 for key in keys] == pytest.approx(state.shares, abs=0.6)
        order = list(dict.fromkeys(keys.index(colour) for colour, _ in groupby(rim) if colour in keys))
        assert order == [(order[0] + step) % len(keys) for step in range(len(keys))]
        assert not any(text.endswith("%") for text in canvas.within(canvas.places["disc"].inset(-40)))


@pytest.mark.parametrize("naming", ["callouts", "legend"])
def test_each_printed_share_is_the_size_of_the_slice_that_it_stands_on(naming):
    for question in questions("task_charts__pie__run_share", 10, params={"naming": naming}):
        canvas, state = drawn(question), question.state
        rim, (x, y) = [colour_towards(canvas, step / 1000) for step in range(1000)], canvas.places["disc"].center
        printed = []
        for name in state.names:
            label = canvas.places[f"share_{name}"]
            turn = math.atan2(label.center[0] - x, y - label.center[1]) / (2 * math.pi)
            (text,), size = canvas.within(Box.at(label.center, 4)), rim.count(colour_towards(canvas, turn)) / 10
            assert text == "?" or abs(int(text[:-1]) - size) < 0.6
            printed.append(text)
        assert printed.count("?") == (question.level > 3)
