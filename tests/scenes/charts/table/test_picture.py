"""The tables, read by where their texts stand."""

from samples import questions
from scenes.written_text import drawn


def test_every_value_stands_in_its_row_under_its_header():
    for question in questions("task_charts__table__filtered_sum", 15):
        canvas, state = drawn(question), question.state
        for index, column in enumerate(state.columns):
            (header,) = [box for text, box in canvas.texts if text == column.header]
            for row, values in enumerate(state.rows):
                name = canvas.places[f"name_{row}"]
                assert canvas.within(name) == [state.names[row]]
                crossing = header._replace(y0=name.y0, y1=name.y1).inset(-4, 0)
                assert canvas.within(crossing) == [column.words[values[index]] if column.words else str(values[index])]
