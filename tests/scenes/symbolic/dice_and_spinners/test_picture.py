"""Pips counted from the pixels, and sectors measured on them."""

from itertools import combinations

import pytest
from samples import questions
from scenes.read_back import assert_reads_back
from scenes.symbolic.dice_and_spinners.reader import READERS

from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import look_of

SCENE = "task_symbolic__dice_and_spinners__"


@pytest.mark.parametrize("objective", READERS)
def test_the_state_reads_back_from_the_pixels(objective):
    task = get_task(SCENE + objective)
    # A white die is found by its colour, which these themes' cards do not have.
    assert_reads_back(task.task_id, *READERS[objective], **task.scene.axes, theme=("cream", "midnight"))


def test_no_die_touches_another():
    for question in questions(SCENE + "filtered_pip_total", 5):
        assert not any(a.inset(-2).overlaps(b) for a, b in combinations(drawn(question).places.values(), 2))


def drawn(question):
    return question.task.draw(question.state, look_of(question))
