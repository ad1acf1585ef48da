"""The answers, worked out again from the texts and pixels that were drawn."""

from decimal import Decimal

import pytest
from samples import questions
from scenes.pages.paperwork.reader import READERS
from scenes.read_back import assert_reads_back
from scenes.written_text import drawn

from trace_tasks_generators.pages.paperwork.scene import PAPERWORK


@pytest.mark.parametrize("objective", READERS)
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(f"task_pages__paperwork__{objective}", *READERS[objective], (2, 4), **PAPERWORK.axes)


def printed_lines(canvas):
    return [canvas.line_of(box) for name, box in canvas.places.items() if name.startswith(("amount", "discount"))]


def test_one_printed_line_is_wrong_and_the_total_does_not_give_it_away():
    for question in questions("task_pages__paperwork__wrong_line", 5):
        canvas = drawn(question)
        lines = printed_lines(canvas)
        wrong = [item for item, quantity, price, amount in lines if int(quantity) * Decimal(price) != Decimal(amount)]
        assert wrong == [question.solution.answer]
        assert f"${sum(Decimal(line[-1]) for line in lines)}" in dict(canvas.texts)


def test_the_printed_key_and_lines_give_the_subtotal():
    for question in questions("task_pages__paperwork__department_subtotal", 5):
        canvas, total, code = drawn(question), 0, None
        (wanted,) = [text[0] for text, _ in canvas.texts if text.endswith(f" = {question.state.department}")]
        for line in printed_lines(canvas):
            code = code if line[0] == "Discount" else line[1]
            total += Decimal(line[-1]) * (code == wanted)
        assert float(total) == question.solution.answer


def test_the_starred_boxes_without_a_value_are_the_proof():
    for question in questions("task_pages__paperwork__empty_required_count", 5):
        canvas = drawn(question)
        assert list(question.solution.proof) == [
            name
            for name, box in canvas.places.items()
            if "*" in canvas.within(box._replace(y0=box.y0 - 26, y1=box.y0))
            and all(text.startswith(("Enter", "Select")) for text in canvas.within(box))
        ]
