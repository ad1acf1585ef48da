"""Pips counted from the pixels, and sectors measured on them."""

from collections import Counter
from itertools import combinations

import numpy as np
from samples import questions
from scipy.ndimage import binary_fill_holes, binary_opening, label

from trace_tasks_core.draw import NAMED
from trace_tasks_core.rows import look_of
from trace_tasks_generators.symbolic.dice_and_spinners.dice import DIE_COLOURS

SCENE = "task_symbolic__dice_and_spinners__"


def drawn(question):
    return question.task.draw(question.state, look_of(question))


def painted(canvas, colour):
    red, green, blue = colour
    return canvas.pixels & 0xFFFFFF == red | green << 8 | blue << 16


def dice_in(canvas, box):
    """The colour and pips of each die in a box: a patch of a die's colour, and the holes in it."""
    x0, y0, x1, y1 = map(round, box)
    found = []
    for name, colour in DIE_COLOURS.items():
        patches, _ = label(painted(canvas, colour)[y0:y1, x0:x1])
        for patch in np.flatnonzero(np.bincount(patches.ravel())[1:] > 900) + 1:
            body = patches == patch
            found.append((name, label(binary_opening(binary_fill_holes(body) & ~body))[1]))
    return found


def test_each_die_has_its_colour_and_pips_and_touches_no_other():
    for question in questions(SCENE + "filtered_pip_total", 5, params={"theme": "cream"}):
        canvas = drawn(question)
        for at, die in enumerate(question.state.dice):
            assert dice_in(canvas, canvas.places[f"die_{at}"]) == [die]
        assert not any(a.inset(-2).overlaps(b) for a, b in combinations(canvas.places.values(), 2))


def test_each_lettered_card_holds_its_own_throw():
    for question in questions(SCENE + "extreme_tray", 5, params={"theme": "cream"}):
        canvas = drawn(question)
        for letter, tray in zip("ABCDEF", question.state.trays, strict=False):
            assert sorted(pips for _, pips in dice_in(canvas, canvas.places[f"option_{letter}"])) == sorted(tray)


def test_sectors_are_to_scale_and_each_number_lies_on_its_colour():
    for question in questions(SCENE + "spinner_probability", 10, params={"finish": "classic", "table": "cork"}):
        canvas, sectors = drawn(question), question.state.sectors
        spots = np.array([canvas.places[f"sector_{at}"] for at in range(len(sectors))])
        *center, _ = np.linalg.lstsq(np.c_[2 * spots, np.ones(len(spots))], (spots**2).sum(1))[0]
        outer = (spots - center) * 1.19
        masks = {name: painted(canvas, NAMED[name]) for name in {sector.colour for sector in sectors}}
        for sector, (x, y) in zip(sectors, (center + outer).round().astype(int), strict=True):
            assert masks[sector.colour][y, x]
        turns = np.linspace(0, 2 * np.pi, 3600, endpoint=False)
        xs, ys = (center + np.hypot(*outer[0]) * np.c_[np.cos(turns), np.sin(turns)]).round().astype(int).T
        steps = Counter(sector.colour for sector in sectors for _ in range(sector.steps))
        seen = {name: mask[ys, xs].sum() for name, mask in masks.items()}
        for name, count in steps.items():
            assert round(seen[name] / sum(seen.values()) * steps.total()) == count
