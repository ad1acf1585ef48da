"""NumPy's own flips, turns and sliding windows, and trying every change of every cell."""

import re
from functools import cache
from string import ascii_uppercase

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

MOVES = {
    "left_right": np.fliplr,
    "top_bottom": np.flipud,
    "half_turn": lambda grid: np.rot90(grid, 2),
    "clockwise": lambda grid: np.rot90(grid, -1),
    "counterclockwise": np.rot90,
}


# A pose as a picture of three cells by three, which NumPy can move like any grid.
SIDES = {"up": (0, 1), "right": (1, 2), "down": (2, 1), "left": (1, 0)}


@cache
def moved_tile(tile, move):
    colour, shape, *pose = tile.split()
    if not pose:
        return tile
    if "clockwise" in pose[0]:
        reverses = move in ("left_right", "top_bottom")
        return f"{colour} {shape} {'counter' * (('counter' in pose[0]) != reverses)}clockwise"
    picture = np.zeros((3, 3), int)
    for mark, side in enumerate(pose[0].split("-"), 1):
        picture[SIDES[side]] = mark
    sides = {MOVES[move](picture)[cell]: side for side, cell in SIDES.items()}
    return f"{colour} {shape} {sides[1]}-{sides[2]}"


def moved(grid, move):
    return np.array([[moved_tile(tile, move) for tile in row] for row in MOVES[move](np.array(grid)).tolist()])


def cell_shape(trace, query):
    grid = np.array(trace["grid"])
    asked = np.zeros(grid.shape, bool)
    asked[trace["row"], trace["column"]] = True
    return grid[asked][0].split()[1], names(asked)[0]


def names(mask):
    return [f"{ascii_uppercase[column]}{row + 1}" for row, column in np.argwhere(mask)]


def symmetry_breaks(trace, query):
    grid = np.array(trace["grid"])
    cells = names(grid != moved(grid, query))
    return len(cells) // 2, cells


def pattern_break(trace, query):
    grid = np.array(trace["grid"])
    codes = np.unique(grid, return_inverse=True)[1].reshape(grid.shape)
    culprits, repeats = np.zeros(grid.shape, bool), re.compile(r"(.+)\1{2,}").fullmatch
    for line, marks in zip(*((codes, culprits) if query == "rows" else (codes.T, culprits.T)), strict=True):
        text = "".join(chr(ord("0") + code) for code in line)
        if not repeats(text):
            marks[:] = [any(repeats(text[:at] + new + text[at + 1 :]) for new in text) for at in range(len(text))]
            assert marks.any()
    (cell,) = names(culprits)
    return cell, cell


def motif_count(trace, query):
    motif = np.array(trace["motif"])
    forms = [motif] + [moved(motif, move) for move in ("clockwise", "half_turn", "counterclockwise") if trace["turned"]]
    blocks = sliding_window_view(np.array(trace["grid"]), motif.shape)
    corners = names(np.any([(blocks == form).all(axis=(2, 3)) for form in forms], axis=0))
    return len(corners), [f"block_{corner}" for corner in corners]


def transformed_grid(trace, query):
    result = moved(trace["original"], query).tolist()
    (letter,) = [ascii_uppercase[at] for at, option in enumerate(trace["options"]) if option == result]
    return letter, f"option_{letter}"
