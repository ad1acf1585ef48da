"""Reads a minefield: numbers, blanks, covered cells, flags and question marks."""

from scenes.games.rim import named_cells
from scenes.ocr import CAPITALS, DIGITS

from trace_tasks_core.draw import Box

FLAG_RED, MARK_YELLOW = (224, 32, 32), (251, 217, 60)


def read(picture):
    cells = named_cells(picture)
    faces = {name: picture.colour_at(cell.point(0.18, 0.5)) for name, cell in cells.items()}
    signs = {name: sign(picture, cell) for name, cell in cells.items()}
    (opened,) = {faces[name] for name in cells if signs[name].isdigit()}
    return {name: signs[name] or ("0" if faces[name] == opened else "#") for name in cells}


def sign(picture, cell):
    """What stands on a cell, if anything does."""
    if picture.colour_at(cell.point(0.52, 0.36)) == FLAG_RED:
        return "F"
    if picture.colour_at(cell.point(0.14, 0.5)) == MARK_YELLOW:
        return picture.word(Box.at(cell.center, cell.width * 0.45), "?" + DIGITS)
    return picture.characters(cell.inset(cell.width * 0.17))


def published(trace):
    signs = {f"{CAPITALS[x]}{y + 1}": sign for y, row in enumerate(trace["rows"]) for x, sign in enumerate(row)}
    return signs | dict.fromkeys(trace["marked"], "?")
