"""Reads a minefield: numbers, blanks, covered cells, flags and question marks."""

from scenes.games.rim import RIM
from scenes.ocr import CAPITALS, DIGITS
from scenes.read_back import in_rows

from trace_tasks_core.draw import Box, contrast

MARK_DISC = (23, 23, 26)


def read(picture):
    rows = in_rows(picture.placed())
    cells = {f"{CAPITALS[x]}{y + 1}": cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    faces = {name: picture.colour_at(cell.point(0.18, 0.5)) for name, cell in cells.items()}
    seen, signs = {}, {}
    for name, cell in cells.items():
        pixels = picture.crop(cell).tobytes()
        if pixels not in seen:
            seen[pixels] = sign(picture, cell, faces[name])
        signs[name] = seen[pixels]
    opened = next(faces[name] for name in cells if signs[name].isdigit())
    letters = [picture.characters(Box.at((c.center[0], c.y1 + RIM / 2), 30, 28), CAPITALS) for c in rows[-1]]
    numerals = [picture.characters(Box.at((row[0].x0 - RIM / 2, row[0].center[1]), 31, 26)) for row in rows]
    return {
        "cells": {name: signs[name] or ("0" if contrast(faces[name], opened) < 1.3 else "#") for name in cells},
        "labels": (letters, numerals),
    }


def sign(picture, cell, face):
    """What stands on a cell, if anything does."""
    if all(picture.colour_at(cell.point(x, 0.5)) == MARK_DISC for x in (0.24, 0.76)):
        return picture.word(Box.at(cell.center, cell.width * 0.42, cell.width * 0.5), "?" + DIGITS)
    if all(contrast(picture.colour_at(cell.point(x, 0.75)), face) > 3 for x in (0.28, 0.4, 0.52)):
        return "F"
    return picture.characters(cell.inset(cell.width * 0.17))


def published(trace):
    rows, step = trace["rows"], trace["label_step"]
    signs = {f"{CAPITALS[x]}{y + 1}": sign for y, row in enumerate(rows) for x, sign in enumerate(row)}

    def printed(names):
        kept = {names[0], names[-1], *names[step - 1 :: step]}
        return [name if name in kept else "" for name in names]

    labels = printed(CAPITALS[: len(rows[0])]), printed([str(y + 1) for y in range(len(rows))])
    return {"cells": signs | dict.fromkeys(trace["marked"], "?"), "labels": labels}
