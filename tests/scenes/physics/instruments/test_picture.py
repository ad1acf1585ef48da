"""Each instrument is read back from its pixels, by counting ticks as a person would."""

import math
from dataclasses import replace

import numpy as np
import pytest
from samples import questions

from trace_tasks_core.rows import look_of


def drawn(objective, count=15):
    for question in questions(f"task_physics__instruments__{objective}", count):
        yield question.state, question.task.draw(question.state, look_of(question))


def painted(canvas, xs, ys, colour, tolerance=90):
    """Which of these pixels have nearly this colour."""
    packed = canvas.pixels[np.asarray(ys, int), np.asarray(xs, int)].astype(int)
    return np.max([abs((packed >> 8 * channel & 255) - colour[channel]) for channel in range(3)], axis=0) < tolerance


def middles(flags):
    """The middle of each run of true values."""
    edges = np.flatnonzero(np.diff(np.r_[0, flags, 0]))
    return (edges[::2] + edges[1::2]) / 2


def needle_position(canvas):
    """How many ticks the scale has, and which of them the needle points at."""
    (x, y), angles = canvas.places["pivot"], np.radians(np.arange(-85, 85, 0.1))
    radius = math.dist((x, y), canvas.places["needle_tip"]) - 3

    def inked(reach):
        xs = np.clip(x + reach * np.sin(angles), 0, canvas.width - 1)
        return ~painted(canvas, xs, y - reach * np.cos(angles), canvas.theme.panel, 50)

    beyond_the_arc = angles[~inked(radius)]
    angles = angles[abs(angles) < min(abs(beyond_the_arc), default=math.pi) + 0.01]
    ticks, (needle,) = (middles(inked(radius + out)) * math.radians(0.1) * radius for out in (8, -8))
    nearest, second = np.sort(abs(ticks - needle))[:2]
    assert nearest < 1.5, "between ticks"
    assert second > 6
    return len(ticks), int(np.argmin(abs(ticks - needle)))


def test_the_needle_points_at_its_tick():
    for meter, canvas in drawn("meter_reading", 25):
        assert needle_position(canvas) == (meter.last_tick - meter.first_tick + 1, meter.needle_tick - meter.first_tick)


def test_the_meter_reader_notices_a_needle_between_ticks():
    (question,) = questions("task_physics__instruments__meter_reading", 1)
    broken = replace(question.state, first_tick=0, last_tick=10, numbered_every=2, needle_tick=3)
    canvas = question.task.draw(broken, look_of(question))
    pivot, tip = canvas.places["pivot"], canvas.places["needle_tip"]
    canvas.line(pivot, tip, canvas.theme.panel, 12)
    canvas.line(pivot, (tip[0] + 20, tip[1] - 4), canvas.theme.accent, 3)
    with pytest.raises(AssertionError, match="between ticks"):
        needle_position(canvas)


def test_each_meniscus_bottoms_out_on_its_tick():
    for pouring, canvas in drawn("poured_volume"):
        for cylinder in pouring.cylinders:
            (x, level), ys = canvas.places[cylinder.label], np.arange(canvas.height)
            # Text never fills a whole stretch of the row that the shortest tick spans.
            ticks = middles(np.all([painted(canvas, x - dx, ys, canvas.theme.ink, 1) for dx in range(18)], axis=0))
            assert len(ticks) == cylinder.divisions
            assert len(set(np.diff(ticks))) == 1
            assert ticks[1] - ticks[0] >= 10
            surface = level - 8 + np.argmin(painted(canvas, x + 4, ys[int(level) - 8 :], canvas.theme.panel, 12))
            assert abs(ticks[::-1][cylinder.filled - 1] - surface) <= 2


def test_one_vernier_tick_lines_up_and_every_other_misses_by_four_pixels():
    for caliper, canvas in drawn("caliper_reading"):
        for view, tenths in (("measuring", caliper.shown_tenths), ("closed", caliper.closed_tenths)):
            if tenths is None:
                continue
            xs, edge = np.arange(canvas.width), canvas.places[f"{view}.zero"][1]
            main, vernier = (middles(painted(canvas, xs, edge + dy, canvas.theme.ink, 1)) for dy in (-12, 12))
            misses = abs(vernier[:, None] - main).min(axis=1)
            assert sorted(misses)[0] == 0
            assert sorted(misses)[1] >= 4
            assert np.argmin(misses) / (len(vernier) - 1) == pytest.approx(tenths % 10 / 10)
            assert vernier[0] == canvas.places[f"{view}.zero"][0]
            assert vernier[np.argmin(misses)] == canvas.places[f"{view}.aligned"][0]
