"""Reads a grid of icons: each tile's colour and shape, under its column's letter and its row's number."""

import re

from scenes.icons.silhouettes import colour_of, shape_of
from scenes.ocr import CAPITALS
from scenes.read_back import in_rows
from scipy import ndimage

from trace_tasks_core.draw import Box


def read(picture):
    single = cells(picture)
    rows = in_rows(where for where in picture.placed() if where in single)
    letters = [picture.characters(Box.at((cell.center[0], cell.y0 - 26), 34, 28), CAPITALS) for cell in rows[0]]
    numbers = [picture.characters(Box.at((row[0].x0 - 28, row[0].center[1]), 36, 28)) for row in rows]
    return {
        letter + number: tile(picture, cell)
        for number, row in zip(numbers, rows, strict=True)
        for letter, cell in zip(letters, row, strict=True)
    }


def cells(picture):
    return {where for name, where in picture.places.items() if re.fullmatch(r"[A-Z]\d+", name)}


def tile(picture, cell):
    pixels = picture.crop(cell.inset(4))
    middle = len(pixels) // 2
    patches, _ = ndimage.label((pixels == pixels[middle, middle]).all(axis=2))
    return f"{colour_of(pixels)} {shape_of(patches == patches[middle, middle])}"


def published(trace):
    return {f"{CAPITALS[x]}{y + 1}": tile for y, row in enumerate(trace["grid"]) for x, tile in enumerate(row)}
