"""Reads receipts, forms and settings screens."""

import numpy as np
from scenes.ocr import CAPITALS, DIGITS
from scenes.read_back import box_of, within

from trace_tasks_core.draw import NAMED, Box
from trace_tasks_generators.pages.paperwork.receipt import GOODS

MONEY = DIGITS + ".-"


def read_receipt(picture):
    """The cells of each line, and the key below them."""
    amounts = sorted(picture.placed("amount_") + picture.placed("discount_"), key=lambda box: box.y0)
    lines = []
    for amount in amounts:
        item, *cells = picture.text_boxes(amount._replace(x0=0, x1=picture.box.x1).inset(0, -2), gap=16)
        codes = [picture.characters(cells.pop(0), CAPITALS)] if len(cells) == 4 else []
        name = picture.word(item, [*picture.vocabulary, "Discount"])
        lines.append([name, *codes, *(picture.characters(cell, MONEY) for cell in cells)])
    below = picture.text_boxes(picture.box._replace(y0=amounts[-1].y1 + 60), gap=18)
    return lines, [entry for box in below if (entry := key_entry(picture, box))]


def key_entry(picture, box):
    """Such as `A = Dairy`, or None for other print."""
    tall = [piece for piece in picture.text_boxes(box, gap=1) if piece.height >= 15]  # the equals sign is lower
    name = len(tall) > 1 and picture.word(box._replace(x0=tall[1].x0), GOODS)
    return f"{picture.characters(tall[0], CAPITALS)} = {name}" if name else None


def published_receipt(trace):
    lines = []
    for line in trace["lines"]:
        price, amount, discount = (f"{line[name] / 100:.2f}" for name in ("price", "amount", "discount"))
        lines.append([line["item"], *line["code"], str(line["quantity"]), price, amount])
        if line["discount"]:
            lines.append(["Discount", f"-{discount}"])
    return lines, [f"{entry['code']} = {entry['name']}" for entry in trace["key"]]


def read_form(picture):
    """Each field's label, whether a red star follows it, and its value. A placeholder is paler than a value."""
    red = picture.painted(picture.theme.readable(NAMED["red"]))
    fields = []
    for box in picture.placed("field_"):
        above = Box(box.x0 - 3, box.y0 - 28, box.x1, box.y0)
        star = within(red, above)
        label = above._replace(x1=above.x0 + box_of(star).x0 - 1) if star.any() else above
        inside = box._replace(x1=box.x1 - 28).inset(3)
        filled = within(picture.strength, inside).max() > 0.85
        fields.append((picture.word(label), star.any(), picture.word(inside) if filled else ""))
    return fields


def published_form(trace):
    return [(field["label"], field["required"], field["value"]) for field in trace["fields"]]


def read_settings(picture):
    """For each label: its section, and whether the knob of the switch on its line is at the right."""
    switches = picture.placed()
    columns = sorted({x for x, _ in switches})
    leading = columns[0] < 140
    starts = [x - 30 for x in columns] if leading else [20, *(x + 40 for x in columns[:-1])]
    settings = {}
    for x, left in zip(columns, starts, strict=True):
        ys = [y for at, y in switches if at == x]
        pitch = min(np.diff(ys))
        for y in ys:
            if not any(0 < y - other < 1.5 * pitch for other in ys):
                (section,) = picture.words(Box(left, y - pitch - 17, left + 230, y - pitch + 17))
            line = Box(x + 34, y - 16, x + 230, y + 16) if leading else Box(left, y - 16, x - 30, y + 16)
            settings[picture.word(line)] = section, knob_is_right(picture, x, y)
    return settings


def knob_is_right(picture, x, y):
    # A slim track is lower than its knob, and a full one is plain on the side without it.
    y -= 11 if picture.look["scene_variant"] == "banded" else 0
    left, middle, right = (picture.colour_at((x + aside, y)) for aside in (-12, 0, 12))
    assert (left == middle) != (right == middle)
    return left == middle


def published_settings(trace):
    return {one["label"]: (section["title"], one["on"]) for section in trace["sections"] for one in section["switches"]}


READERS = {
    "department_subtotal": (read_receipt, published_receipt),
    "empty_required_count": (read_form, published_form),
    "switch_count": (read_settings, published_settings),
}
