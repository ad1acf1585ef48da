"""The reader that the scenes' picture tests rely on."""

import pytest

from scenes.ocr import CAPITALS, DIGITS, read_characters, read_word, text_boxes
from trace_tasks_core.draw import Canvas
from trace_tasks_core.draw.text import FONTS
from trace_tasks_core.draw.themes import get_theme


def printed(text, font, theme="paper", size=14, **options):
    canvas = Canvas(224, 224, get_theme(theme), font)
    box = canvas.text(text, (112.3, 112), size, **options)
    return canvas.image(), box.inset(-4), font


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize(("theme", "size", "bold"), [("paper", 14, True), ("abyss", 14, False), ("plum", 26, True)])
def test_text_is_read_in_every_font_on_light_and_dark(font, theme, size, bold):
    def page(text, **options):
        return printed(text, font, theme, size, bold=bold, **options)

    assert read_characters(*page("−1234.56"), DIGITS + "−.") == "−1234.56"
    assert read_characters(*page("7890", turned=True), turned=True) == "7890"
    assert read_characters(*page("ODQ BR"), CAPITALS) == "ODQBR"
    assert read_word(*page("Route 18"), ["Route 16", "Route 13", "Route 18", "Rate 18"]) == "Route 18"


def test_pieces_of_text_are_found_in_reading_order_and_a_frame_is_not_one():
    canvas = Canvas(224, 224, get_theme("plum"), "slab")
    canvas.card(canvas.box.inset(4))
    for text, at in (("−75", (160, 100)), ("12", (60, 140)), ("30", (60, 102))):
        canvas.text(text, at, 16)
    boxes = text_boxes(canvas.image(), canvas.box)
    assert [read_characters(canvas.image(), box, "slab", DIGITS + "−") for box in boxes] == ["30", "−75", "12"]


def test_what_is_not_offered_is_not_read():
    assert read_characters(*printed("4X2", "open")) == "4?2"
    assert read_word(*printed("Tuesday", "open"), ["March", "Orders"]) is None
    image, _, font = printed("7", "open")
    assert read_characters(image, (0, 0, 40, 40), font) == read_word(image, (0, 0, 40, 40), font, ["7"]) == ""
