"""Pips counted from the pixels, and sectors measured on them."""

from itertools import combinations

import pytest
from scenes.read_back import assert_reads_back
from scenes.symbolic.dice_and_spinners.reader import READERS

from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import look_of
from trace_tasks_core.sampling import pose

SCENE = "task_symbolic__dice_and_spinners__"


@pytest.mark.parametrize("objective", READERS)
def test_the_state_reads_back_from_the_pixels(objective):
    task = get_task(SCENE + objective)
    # A white die is found by its colour, which these themes' cards do not have.
    themes, higher = ("cream", "midnight"), {**task.scene.axes, **task.scene.higher_axes}
    assert_reads_back(task.task_id, *READERS[objective], **task.scene.axes, theme=themes)
    assert_reads_back(task.task_id, *READERS[objective], (6, 8, 9, 10), **higher, theme=themes)


@pytest.mark.parametrize("level", [3, 5, 6, 8, 10])
def test_no_die_touches_another(level):
    question = pose(get_task(SCENE + "filtered_pip_total"), 0, level=level)
    assert not any(a.inset(-1).overlaps(b) for a, b in combinations(drawn(question).places.values(), 2))


def drawn(question):
    return question.task.draw(question.state, look_of(question))
