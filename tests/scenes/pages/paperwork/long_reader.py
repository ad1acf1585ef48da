"""Reads the full bills, the long forms and the nested settings."""

import numpy as np
from scenes.ocr import CAPITALS, DIGITS
from scenes.read_back import box_of, in_rows, runs, within
from scipy import ndimage

from trace_tasks_core.draw import NAMED, Box

MONEY = DIGITS + ".-"
CORNERS_TOUCH = np.ones((3, 3))


def inked(picture, box):
    """Where a box differs clearly from its commonest colour."""
    pixels = picture.crop(box)
    distance = np.abs(pixels - np.median(pixels, axis=(0, 1))).sum(axis=2)
    return distance > max(90, 0.45 * distance.max())


def blots(picture, box):
    """Each connected mark in a box, from left to right."""
    labels, _ = ndimage.label(inked(picture, box), CORNERS_TOUCH)
    return sorted(ndimage.find_objects(labels), key=lambda spans: spans[1].start)


def read_tally(picture, box):
    """A mark that is wider than one stroke is a bundle: its uprights, and the stroke across them."""
    ink, count = inked(picture, box), 0
    for _, across in blots(picture, box):
        is_bundle = across.stop - across.start > 20
        count += 1 + np.median([len(runs(row)) for row in ink[5:-5, across]]).round().clip(max=4) * is_bundle
    return int(count)


def is_crossed(picture, margin):
    """A cross has two feet, and a tick one."""
    ink = inked(picture, margin)
    return ink.any() and len(runs(ink[box_of(ink).y1 - 3])) == 2


def read_bill(picture):
    """The lines, column by column. The table's left edge is found from the heading `Item`."""
    tallies, discounts = picture.placed("tally_"), picture.placed("discount_")
    anchors = tallies or picture.placed("amount_")
    top = min(box.center[1] for box in anchors)
    headings = picture.text_boxes(Box(0, top - 48, picture.box.x1, top - 19), gap=16)
    names = [picture.word(box, ("Item", "Dept", "Qty", "Price", "Amount")) for box in headings]
    lefts = [box.x0 for box, name in zip(headings, names, strict=True) if name == "Item"]
    rights = [box.x1 for box, name in zip(headings, names, strict=True) if name == names[-1]]
    lines = []
    for left, right in zip(lefts, rights, strict=True):
        for anchor in sorted((box for box in anchors + discounts if left < box.x0 < right), key=lambda box: box.y0):
            y = round(anchor.center[1])
            row = Box(left - 3, y - 14, right + 6, y + 15)
            if anchor in discounts:
                lines.append([picture.characters(anchor.inset(-3, -2), MONEY)])
                continue
            parts = [row._replace(x1=anchor.x0), row._replace(x0=anchor.x1)] if tallies else [row]
            item, *cells = [box for part in parts for box in picture.text_boxes(part, gap=16)]
            codes = [picture.characters(cells.pop(0), CAPITALS)] if "Dept" in names else []
            strokes = [str(read_tally(picture, anchor))] if tallies else []
            margin = Box(left - 25, y - 10, left - 6, y + 10)
            void = is_crossed(picture, margin)
            lines.append([void, picture.word(item), *codes, *strokes, *(picture.characters(c, MONEY) for c in cells)])
    return lines


def published_bill(trace):
    lines = []
    for line in trace["lines"]:
        price, amount, discount = (f"{line[name] / 100:.2f}" for name in ("price", "amount", "discount"))
        figures = [str(line["quantity"]), price, *[amount] * trace["shows_amounts"]]
        lines.append([line["void"], line["item"], *line["code"], *figures])
        if line["discount"]:
            lines.append([f"-{discount}"])
    return lines


def read_footnote(red):
    """An asterisk is short. A dagger has one crossbar, and a double dagger two."""
    if not red.any():
        return ""
    return "*" if box_of(red).height < 15 else {1: "ticked", 2: "unticked"}[len(runs(red.sum(axis=1) > 5))]


def read_field(picture, box):
    """Its label, its footnote mark, the digits that it asks for, and its value."""
    above = Box(box.x0 - 3, box.y0 - 25, box.x1 + 3, box.y0 - 1)
    red = np.abs(picture.crop(above) - picture.theme.readable(NAMED["red"])).sum(axis=2) < 24
    red = ndimage.binary_opening(red, np.ones((2, 2)))
    label = above._replace(x1=above.x0 + (box_of(red).center[0] - 7 if red.any() else 140))
    asked = picture.word(above._replace(x0=box.x1 - 86), [f"{count} digits" for count in range(4, 16)])
    inside = box.inset(3)
    if asked:
        value = "•" * len(blots(picture, inside))
    else:
        inside = inside._replace(x1=box.x1 - 24)
        value = picture.word(inside) if within(picture.strength, inside).max() > 0.8 else ""
    return picture.word(label), read_footnote(red), asked, value


def is_ticked(picture, first):
    """Whether the square that begins the right half of a section's heading holds a mark."""
    strip = Box(first.x1 + 12, first.y0 - 64, first.x1 + 250, first.y0 - 34)
    down, across = blots(picture, strip)[0]
    return bool(inked(picture, strip)[down, across][5:-5, 5:-5].any())


def read_long_form(picture):
    """For each section, whether its box is ticked, and its fields."""
    rows = in_rows(picture.placed("field_"))
    sections, open_sections, last = [], [], -1000
    for row in rows:
        pairs = [row[at : at + 2] for at in range(0, len(row), 2)]
        if row[0].y0 - last > 100:
            open_sections = [(is_ticked(picture, pair[0]), []) for pair in pairs]
            sections += open_sections
        last = row[0].y0
        for (_, fields), pair in zip(open_sections, pairs, strict=True):
            fields += [read_field(picture, box) for box in pair]
    return sections


def published_long_form(trace):
    sections = [(section["ticked"], []) for section in trace["sections"]]
    for field in trace["fields"]:
        mark = "*" if field["required"] else field["required_if"]
        asked = f"{field['digits']} digits" if field["digits"] else ""
        sections[field["section"]][1].append((field["label"], mark, asked, field["value"]))
    return sections


def knob_is_right(picture, x, y):
    """A slim track is lower than its knob, and a full one is plain on the side without it."""
    y -= 5 if picture.look["scene_variant"] == "banded" else 0
    left, middle, right = (picture.colour_at((x + aside, y)) for aside in (-8, 0, 8))
    assert (left == middle) != (right == middle)
    return left == middle


def read_nested_settings(picture):
    """For each section, its settings: the label, how far it is indented, and each knob."""
    sections, open_sections, last = {}, [], -1000
    for row in in_rows(picture.placed()):
        y = row[0][1]
        groups = np.split([x for x, _ in row], np.flatnonzero(np.diff([x for x, _ in row]) > 100) + 1)
        lefts = [xs[0] - 224 for xs in groups]
        if y - last > 50:
            titles = [picture.word(Box(left - 4, y - 54, left + 170, y - 20)) for left in lefts]
            open_sections = [sections.setdefault(title, []) for title in titles]
        last = y
        for settings, left, xs in zip(open_sections, lefts, groups, strict=True):
            label = picture.text_boxes(Box(left - 4, y - 11, left + 200, y + 13), gap=14)[-1]
            depth = round((label.x0 + 2 - left) / 18)
            settings += [(picture.word(label), depth, knob_is_right(picture, x, y)) for x in xs]
    return sections


def published_nested_settings(trace):
    return {
        section["title"]: [(switch["label"], switch["depth"], switch["on"]) for switch in section["switches"]]
        for section in trace["sections"]
    }


LONG_READERS = {
    "wrong_line": (read_bill, published_bill),
    "department_subtotal": (read_bill, published_bill),
    "empty_required_count": (read_long_form, published_long_form),
    "switch_count": (read_nested_settings, published_nested_settings),
}
