"""Reads a multi-series chart: the periods, and each named series' values by the colours of the legend."""

import numpy as np
import pytest
from scenes.charts.axes_and_keys import legend, value_axis
from scenes.charts.chart_pixels import solid_rows
from scenes.read_back import box_of, within

from trace_tasks_core.draw import Box

TOLERANCE = 4  # pixels


def read(picture):
    variant, plot, colours = picture.look["scene_variant"], picture.places["plot"], legend(picture)
    axis = 0 if "horizontal" in variant else 1
    labels = sorted(picture.placed("label_"), key=lambda box: box.center[1 - axis])
    per_pixel = abs(value_axis(picture, axis)[1])
    lanes = plot.grid(1, len(labels)) if axis == 0 else plot.grid(len(labels))
    values = {}
    for name, colour in colours.items():
        measure = point_height if variant == "multi_line" else bar_length
        lengths = [measure(picture, lane, colour) for lane in lanes]
        values[name] = pytest.approx([length * per_pixel for length in lengths], abs=TOLERANCE * per_pixel)
        if "stacked" in variant:
            printed = [picture.number(bar(picture, lane, colour)) for lane in lanes]
            assert printed == values[name]
            values[name] = printed
    return {"labels": [label_text(picture, box) for box in labels], "values": values}


def label_text(picture, box):
    turned = box.height > 1.5 * box.width and box.width < 20
    return picture.word(box.inset(-2), turned=True) if turned else " ".join(picture.words(box.inset(-2)))


def bar(picture, lane, colour):
    return box_of(within(picture.painted(colour), lane)).moved(lane.x0, lane.y0)


def bar_length(picture, lane, colour):
    found = bar(picture, lane, colour)
    return found.width if "horizontal" in picture.look["scene_variant"] else found.height


def point_height(picture, lane, colour):
    strip = picture.crop(Box.at(lane.center, 13, lane.height + 24))[::-1]
    return solid_rows(strip, colour, np.ones((5, 5))).mean()


def published(trace):
    lines = np.transpose(trace["values"]).tolist()
    return {"labels": trace["axes"]["labels"], "values": dict(zip(trace["axes"]["names"], lines, strict=True))}
