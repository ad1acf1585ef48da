"""The answers, worked out again from the texts and pixels that were drawn."""

import json
from decimal import Decimal

import pytest
from samples import questions
from scenes.pages.paperwork.long_reader import LONG_READERS, published_bill, read_bill
from scenes.pages.paperwork.reader import READERS
from scenes.read_back import assert_reads_back
from scenes.written_text import drawn

from trace_tasks_core.rows import generate
from trace_tasks_core.scoring import score
from trace_tasks_generators.pages.paperwork import bill, long_form, profiles
from trace_tasks_generators.pages.paperwork.scene import PAPERWORK


@pytest.mark.parametrize("objective", READERS)
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(f"task_pages__paperwork__{objective}", *READERS[objective], (2, 4), **PAPERWORK.axes)


@pytest.mark.parametrize("objective", LONG_READERS)
def test_the_higher_levels_read_back_from_the_pixels(objective):
    assert_reads_back(f"task_pages__paperwork__{objective}", *LONG_READERS[objective], (6, 7, 10), **PAPERWORK.axes)


def test_the_first_step_reads_back_from_the_pixels():
    assert_reads_back("task_pages__paperwork__line_amount", read_bill, published_bill, (1, 5), **PAPERWORK.axes)


def a_stroke_short(draw):
    return lambda canvas, rng, start, count, **options: draw(canvas, rng, start, count - 1, **options)


def no_double_daggers(draw):
    return lambda canvas, at, condition: draw(canvas, at, condition and "ticked")


def knobs_mirrored(draw):
    return lambda canvas, look, at, on, hue, lit: draw(canvas, look, at, not on, hue, lit)


@pytest.mark.parametrize(
    ("objective", "module", "name", "broken"),
    [
        ("wrong_line", bill, "draw_tally", a_stroke_short),
        ("empty_required_count", long_form, "_footnote", no_double_daggers),
        ("switch_count", profiles, "_switch", knobs_mirrored),
    ],
)
def test_a_wrong_drawing_does_not_read_back(monkeypatch, objective, module, name, broken):
    monkeypatch.setattr(module, name, broken(getattr(module, name)))
    with pytest.raises(AssertionError, match=objective):
        assert_reads_back(f"task_pages__paperwork__{objective}", *LONG_READERS[objective], (8,))


def test_a_full_bill_adds_up_with_its_tax():
    for question in questions("task_pages__paperwork__wrong_line", 5, level=6):
        texts = [text for text, _ in drawn(question).texts]
        _, subtotal, rate, tax, _, total = texts[texts.index("Subtotal") :][:6]
        assert Decimal(subtotal) * 100 == sum(line.amount for line in question.state.lines if not line.void)
        assert abs(Decimal(subtotal) * int(rate.split()[-1][:-1]) / 100 - Decimal(tax)) <= Decimal("0.005")
        assert total == f"${Decimal(subtotal) + Decimal(tax)}"


def test_the_key_of_a_full_bill_is_printed():
    for question in questions("task_pages__paperwork__department_subtotal", 3, level=10):
        printed = {text for text, _ in drawn(question).texts if " = " in text}
        assert printed == {f"{code} = {name}" for code, name in question.state.key}


@pytest.mark.parametrize("level", [5, 6, 10])
def test_a_point_one_row_off_a_switch_earns_nearly_nothing(level):
    row = generate("task_pages__paperwork__switch_count", 1, level=level)
    reply = json.loads(row["target"])
    true, places = reply["annotation"], [thing["coords"] for thing in row["render_map"]["things"]]
    beside = [[x, y] for x, y in places if [x, y] not in true and any(x == u and abs(y - v) < 60 for u, v in true)]
    assert len(beside) > 2
    assert score(json.dumps(reply | {"annotation": beside}), row).annotation_score < 0.02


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
