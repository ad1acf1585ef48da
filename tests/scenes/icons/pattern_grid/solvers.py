"""NumPy's own flips, turns and sliding windows, and trying every change of every cell."""

import re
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


def names(mask):
    return [f"{ascii_uppercase[column]}{row + 1}" for row, column in np.argwhere(mask)]


def symmetry_breaks(trace, query):
    grid = np.array(trace["grid"])
    cells = names(grid != MOVES[query](grid))
    return len(cells) // 2, cells


def pattern_break(trace, query):
    grid = np.array(trace["grid"])
    codes = np.unique(grid, return_inverse=True)[1].reshape(grid.shape)
    culprits, repeats = np.zeros(grid.shape, bool), re.compile(r"(.+)\1{2,}").fullmatch
    for line, marks in zip(*((codes, culprits) if query == "rows" else (codes.T, culprits.T)), strict=True):
        text = "".join(map(str, line))
        if not repeats(text):
            marks[:] = [any(repeats(text[:at] + new + text[at + 1 :]) for new in text) for at in range(len(text))]
            assert marks.any()
    (cell,) = names(culprits)
    return cell, cell


def motif_count(trace, query):
    motif = np.array(trace["motif"])
    corners = names((sliding_window_view(np.array(trace["grid"]), motif.shape) == motif).all(axis=(2, 3)))
    return len(corners), [f"block_{corner}" for corner in corners]


def transformed_grid(trace, query):
    result = MOVES[query](np.array(trace["original"])).tolist()
    (letter,) = [ascii_uppercase[at] for at, option in enumerate(trace["options"]) if option == result]
    return letter, f"option_{letter}"
