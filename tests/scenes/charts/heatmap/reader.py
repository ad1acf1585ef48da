"""Reads a heatmap: each cell's range by its colour on the scale, under the names of its row and its column."""

from scenes.ocr import DIGITS
from scenes.read_back import in_rows

from trace_tasks_core.draw import Box


def read(picture):
    swatches = picture.placed("band_")
    upright = swatches[0].x0 == swatches[1].x0
    labels = [Box.at((box.x1 + 46, box.center[1]), 86, 24) if upright else box.moved(0, 28) for box in swatches]
    ranges = {
        picture.colour_at(swatch.center): picture.characters(label, DIGITS + "–")
        for swatch, label in zip(swatches, labels, strict=True)
    }
    rows = in_rows(picture.placed("cell_"))
    return {
        "rows": [picture.word(row[0].inset(0, -1)._replace(x0=row[0].x0 - 96, x1=row[0].x0 - 2)) for row in rows],
        "columns": ticked_headings(picture, rows) or plain_headings(picture, rows),
        "cells": [[ranges[picture.colour_at(cell.center)] for cell in row] for row in rows],
    }


def plain_headings(picture, rows):
    above = [picture.words(cell._replace(y0=cell.y0 - 48, y1=cell.y0 - 1).inset(-4, 0)) for cell in rows[0]]
    below = [picture.words(cell._replace(y0=cell.y1 + 1, y1=cell.y1 + 52).inset(-4, 0)) for cell in rows[-1]]
    headings = above if all(words and None not in words for words in above) else below
    return {column: " ".join(words) for column, words in enumerate(headings)}


def ticked_headings(picture, rows):
    """The label at each tick, by its column."""
    for edge, way in ((rows[0][0].y0, -1), (rows[-1][0].y1, 1)):
        middles = dict(enumerate(cell.center[0] for cell in rows[0]))
        ticks = {
            column: x
            for column, x in middles.items()
            if picture.painted(picture.theme.ink, Box.at((x, edge + 5 * way), 2, 4)).all()
        }
        if ticks:
            boxes = {column: Box.at((x, edge + 29 * way), 50, 40) for column, x in ticks.items()}
            return {column: " ".join(picture.words(box)) for column, box in boxes.items()}
    return {}


def published(trace):
    axes, width = trace["axes"], trace["axes"]["band_width"]
    cells = [[f"{band * width}–{(band + 1) * width - 1}" for band in row] for row in trace["grid"]]
    printed = dict(list(enumerate(axes["columns"]))[:: axes["label_every"]])
    return {"rows": axes["rows"], "columns": printed, "cells": cells}
