"""Reads a sudoku: each cell's digit, or the letter or question mark on its patch."""

from scenes.ocr import CAPITALS

from trace_tasks_core.draw import Box, contrast


def read(picture):
    centers = picture.placed("cell_")
    side = 0.66 * (centers[1][0] - centers[0][0])
    cells = []
    for center in centers:
        on_patch = contrast(picture.colour_at((center[0] - side / 2, center[1])), picture.theme.panel) > 3
        box = Box.at(center, side)
        cells.append(picture.word(box, "?" + CAPITALS[:9]) if on_patch else int(picture.characters(box) or 0))
    return cells


def published(trace):
    marks = dict(zip(trace.get("lettered", []), CAPITALS, strict=False)) | {trace.get("marked"): "?"}
    return [marks.get(cell, digit) for cell, digit in enumerate(trace["grid"])]
