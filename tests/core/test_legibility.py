"""The legibility checker, fed one broken picture of each kind."""

import pytest

from trace_tasks_core.draw import BLACK, WHITE, Box
from trace_tasks_core.draw.themes import get_theme
from trace_tasks_core.legibility import InspectedCanvas, annotation_faults

PALE = (190, 190, 190)


def canvas_with(*steps):
    canvas = InspectedCanvas(448, 224, get_theme("paper"), "modern", WHITE)
    for step in steps:
        step(canvas)
    return canvas


def word(canvas):
    canvas.text("Label", (100, 100), 20)


def dot(canvas):
    canvas.disc((300, 100), 10, BLACK, needed=True)


def strike(canvas):
    canvas.line((40, 100), (160, 100), BLACK)


@pytest.mark.parametrize(
    ("steps", "kind"),
    [
        ([lambda c: c.text("Label", (100, 100), 20, (130, 130, 130))], "contrast"),
        ([lambda c: c.disc((100, 100), 10, PALE, needed=True)], "contrast"),
        ([lambda c: c.rect(Box(0, 0, 448, 224), (20, 20, 30)), dot], "contrast"),
        ([strike, word], "contrast"),
        ([lambda c: c.text("Label", (100, 100), 13)], "size"),
        ([lambda c: c.text("A long label", (100, 100), 20, fit=60)], "size"),
        ([lambda c: c.rect(Box(10, 50, 40, 50), BLACK, needed=True)], "size"),
        ([word, strike], "overlap"),
        ([word, lambda c: c.text("Other", (140, 104), 20)], "overlap"),
        ([dot, lambda c: c.card(Box(250, 50, 350, 150))], "overlap"),
        ([lambda c: c.text("Label", (440, 100), 20)], "clipping"),
        ([lambda c: c.disc((100, 220), 10, BLACK, needed=True)], "clipping"),
    ],
)
def test_a_fault_is_found(steps, kind):
    assert kind in [fault.split(":")[0] for fault in canvas_with(*steps).finish()]


def test_a_good_picture_has_no_fault_and_an_outline_can_carry_a_pale_fill():
    canvas = canvas_with(word, dot, lambda c: c.disc((200, 50), 20, PALE, BLACK, needed=True))
    assert canvas.finish() == []
    assert min(canvas.mark_contrasts) == pytest.approx(21)


@pytest.mark.parametrize(
    ("kind", "shapes", "message"),
    [
        ("bbox", [[290, 90, 310, 110]], None),
        ("point", [[300, 100]], None),
        ("bbox", [[10, 10, 60, 60]], "nothing is drawn"),
        ("point", [[60, 100]], "nothing is drawn"),
        ("bbox", [[290, 90, 460, 110]], "off the canvas"),
        ("bbox", [[290, 100, 310, 101]], "under 4 px"),
        ("point_set", [[300, 100], [300, 100]], "twice"),
    ],
)
def test_annotations_must_lie_on_something(kind, shapes, message):
    faults = annotation_faults(canvas_with(dot), kind, [{"role": "", "coords": coords} for coords in shapes])
    assert [message in fault for fault in faults] == ([True] if message else [])
