"""A cell's name must be what the coordinates around the board say, whichever way the board is seen."""

import pytest
from samples import questions

from trace_tasks_core.draw import Canvas
from trace_tasks_core.rows import look_of


class Written(Canvas):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.texts = []

    def text(self, text, at, *arguments, **options):
        self.texts.append((text, at))
        return super().text(text, at, *arguments, **options)


@pytest.mark.parametrize(
    ("task", "params"),
    [
        ("chess__knight_route", {"seen_by": "white"}),
        ("chess__knight_route", {"seen_by": "black"}),
        ("connect_four__winning_drop_count", {}),
        ("minesweeper__wrong_number", {}),
    ],
)
def test_each_cell_lies_in_line_with_its_coordinates(task, params):
    for question in questions(f"task_games__{task}", 5, params=params):
        canvas = question.task.draw(question.state, look_of(question, Written))
        first, *others = canvas.places.values()
        grid = first.union(*others)
        beside = [(text, y) for text, (x, y) in canvas.texts if not grid.x0 < x < grid.x1]
        ends = [(text, x) for text, (x, y) in canvas.texts if not grid.y0 < y < grid.y1]
        for name, cell in canvas.places.items():
            assert ends.count((name[0], cell.center[0])) == beside.count((name[1:], cell.center[1])) == 2
