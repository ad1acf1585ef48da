"""What the Connect Four solvers cannot see: the discs as they are painted, with and without their colours."""

import pytest
from samples import questions
from scenes.games.connect_four.reader import published, read
from scenes.games.connect_four.solvers import position
from scenes.read_back import assert_reads_back

from trace_tasks_generators.games.connect_four.scene import CONNECT_FOUR

TASK = "task_games__connect_four__"


@pytest.mark.parametrize(
    ("objective", "levels", "looks"),
    [
        ("winning_drop_count", (2, 4), CONNECT_FOUR.axes),
        ("landing_cell", (1, 2, 3, 4, 5), CONNECT_FOUR.axes),
        ("landing_cell", (6, 8, 9, 10), CONNECT_FOUR.higher_axes),
        ("blocking_column", (6, 7, 9, 10), CONNECT_FOUR.higher_axes),
        ("column_discs", (6, 10), {"theme": ("textbook",), "board_style": ("ruled", "stand")}),
    ],
)
def test_the_state_reads_back_from_the_pixels(objective, levels, looks):
    assert_reads_back(TASK + objective, read, published, levels, **looks)


@pytest.mark.parametrize("objective", ["blocking_column", "winning_drop_count"])
def test_the_prompt_names_the_player_whose_turn_it_is(objective):
    for question in questions(TASK + objective, 15):
        _, mine, _ = position(vars(question.state))
        assert question.task.slots(question.state)["player"][0] == mine


@pytest.mark.parametrize(
    "stacks",
    [("RRRR", "YYY", ""), ("RR", "R", "Y"), ("YR", "", ""), ("RYRYRY", "", "")],
    ids=["a finished four", "too many red discs", "Yellow began", "too tall"],
)
def test_the_solvers_refuse_an_impossible_position(stacks):
    with pytest.raises(AssertionError):
        position({"rows": 5, "stacks": stacks})
