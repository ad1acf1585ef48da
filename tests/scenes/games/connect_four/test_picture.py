"""What the Connect Four solvers cannot see: the discs as they are painted, with and without their colours."""

import numpy as np
import pytest
from samples import questions
from scenes.games.connect_four.solvers import named, position

from trace_tasks_core.rows import look_of
from trace_tasks_generators.games.connect_four.scene import CONNECT_FOUR

TASK = "task_games__connect_four__"


def by_colour(image, cell):
    red, green, blue = image.getpixel(tuple(map(round, cell.point(0.5, 0.85))))
    return "" if red < 200 or blue > 80 else "Y" if green > 150 else "R"


def by_pattern(image, cell):
    """In shades of grey, a star is lighter than its disc, and a ring's middle is the same as its disc."""
    grey = np.asarray(image.crop(cell.inset(cell.width * 0.28)).convert("L")).astype(int)
    return "" if np.ptp(grey) == 0 else "R" if grey[len(grey) // 2, len(grey) // 2] - grey[0, 0] > 100 else "Y"


@pytest.mark.parametrize("read", [by_colour, by_pattern])
@pytest.mark.parametrize("style", CONNECT_FOUR.axes["board_style"])
def test_the_picture_shows_the_position(style, read):
    for question in questions(TASK + "landing_cell", 5, params={"board_style": style}):
        state = question.state
        canvas = question.task.draw(state, look_of(question))
        image = canvas.image()
        for x, stack in enumerate(state.stacks):
            shown = [read(image, canvas.places[named(x, y)]) for y in range(state.rows)]
            assert shown == [*stack] + [""] * (state.rows - len(stack))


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
