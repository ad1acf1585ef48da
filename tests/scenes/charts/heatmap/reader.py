"""Reads a heatmap: each cell's range by its colour on the scale, under the names of its row and its column."""

from scenes.ocr import DIGITS
from scenes.read_back import in_rows


def read(picture):
    ranges = {
        picture.colour_at(swatch.center): picture.characters(swatch.moved(0, 28), DIGITS + "–")
        for swatch in picture.placed("band_")
    }
    rows = in_rows(picture.placed("cell_"))
    above = [picture.words(cell._replace(y0=cell.y0 - 48, y1=cell.y0 - 1).inset(-4, 0)) for cell in rows[0]]
    below = [picture.words(cell._replace(y0=cell.y1 + 1, y1=cell.y1 + 52).inset(-4, 0)) for cell in rows[-1]]
    headings = above if all(words and None not in words for words in above) else below
    return {
        "rows": [picture.word(row[0]._replace(x0=row[0].x0 - 100, x1=row[0].x0 - 2)) for row in rows],
        "columns": [" ".join(words) for words in headings],
        "cells": [[ranges[picture.colour_at(cell.center)] for cell in row] for row in rows],
    }


def published(trace):
    axes, width = trace["axes"], trace["axes"]["band_width"]
    cells = [[f"{band * width}–{(band + 1) * width - 1}" for band in row] for row in trace["grid"]]
    return {"rows": axes["rows"], "columns": axes["columns"], "cells": cells}
