"""Reads a grid of icons: each tile's colour and shape, under its column's letter and its row's number."""

import re
from math import isqrt

import numpy as np
from scenes.icons.silhouettes import colour_of, posed_shape_of, shape_of
from scenes.ocr import CAPITALS
from scenes.read_back import box_of, in_rows
from scipy import ndimage

from trace_tasks_core.draw import Box
from trace_tasks_core.draw.icons import FACING_SHAPES, PETALS

SIDES = ("up", "right", "down", "left")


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
    colour, mask = printed(pixels) if picture.theme.textbook else (colour_of(pixels), patch(pixels))
    words = set(picture.vocabulary)
    if words & set(PETALS):
        shape, _, mirrored = posed_shape_of(mask, tuple(PETALS), 30)
        return f"{colour} {shape} {'counter' * mirrored}clockwise"
    if words & set(FACING_SHAPES):
        shape, turn, mirrored = posed_shape_of(mask, FACING_SHAPES, 90)
        return f"{colour} {shape} {SIDES[turn // 90]}-{SIDES[(turn // 90 + (-1 if mirrored else 1)) % 4]}"
    return f"{colour} {shape_of(mask)}"


def patch(pixels):
    """The largest patch of one colour, of those that lie at the middle and keep clear of the cell's edge."""
    middle = len(pixels) // 2
    shades = np.unique(pixels[middle - 6 : middle + 7 : 3, middle - 6 : middle + 7 : 3].reshape(-1, 3), axis=0)
    patches = []
    for shade in shades:
        parts, _ = ndimage.label((pixels == shade).all(axis=2))
        largest = parts == np.bincount(parts[parts > 0]).argmax()
        if ndimage.binary_fill_holes(largest).sum() == largest.sum() and box_of(largest).width < len(pixels):
            patches.append(largest)
    return max(patches, key=np.sum)


def printed(pixels):
    """The colour that a textbook's fill stands for, and all that lies within the outline."""
    grey = pixels[..., 0]
    mask = ndimage.binary_fill_holes(grey < 90)
    inside = ndimage.binary_erosion(mask, np.ones((3, 3)), iterations=5)
    if np.median(grey[inside]) < 200:
        return "red" if np.median(grey[inside]) < 50 else "purple", mask
    marks = ndimage.find_objects(ndimage.label(inside & (grey < 200))[0])
    longest = max((max(grey[span].shape) for span in marks), default=0)
    return "blue" if longest < 4 else "yellow" if longest < 10 else "green", mask


def read_cards(picture):
    """A card's grid lies within a bold frame in the accent colour."""
    grids = []
    for letter in CAPITALS[: len(picture.placed("option_"))]:
        card = picture.places[f"option_{letter}"]
        parts, _ = ndimage.label(picture.painted(picture.theme.accent, card))
        frame = box_of(parts == np.bincount(parts[parts > 0]).argmax()).moved(card.x0, card.y0).inset(8)
        side = isqrt(ndimage.label(~picture.painted(picture.theme.panel, frame))[1])
        grids.append([[tile(picture, cell) for cell in row.grid(side)] for row in frame.grid(1, side)])
    return grids


def published(trace):
    return {f"{CAPITALS[x]}{y + 1}": tile for y, row in enumerate(trace["grid"]) for x, tile in enumerate(row)}
