"""Heatmaps by array masks, regular expressions and SciPy's filters."""

import re

import numpy as np
from scipy import ndimage


def counting(trace, query):
    """Which cells pass, judged by both ends of their color's range."""
    width = trace["axes"]["band_width"]
    lowest, threshold = np.array(trace["grid"]) * width, trace["cutoff"] * width
    above, below = lowest >= threshold, lowest + width - 1 < threshold
    assert (above ^ below).all()
    return above if query == "at_least" else below


def cells(mask):
    return int(mask.sum()), [f"cell_{row}_{column}" for row, column in np.argwhere(mask)]


def threshold_count(trace, query):
    rows, columns = (np.isin(trace["axes"][side], trace["named"]) for side in ("rows", "columns"))
    return cells(counting(trace, query) & (rows[:, None] | columns))


def longest_run_row(trace, query):
    texts = ["".join(np.where(row, "#", ".")) for row in counting(trace, query)]
    runs = sorted((len(run[0]), row, run.span()) for row, text in enumerate(texts) for run in re.finditer("#+", text))
    length, row, span = runs.pop()
    assert all(other < length for other, _, _ in runs)
    return trace["axes"]["rows"][row], [f"cell_{row}_{column}" for column in range(*span)]


def local_extreme_count(trace, query):
    grid = np.array(trace["grid"]) * (1 if query == "peaks" else -1)
    sides = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    return cells(grid > ndimage.maximum_filter(grid, footprint=sides, mode="constant", cval=-99))


def cell_range(trace, query):
    rows, columns = (np.isin(trace["axes"][side], trace["named"]) for side in ("rows", "columns"))
    asked = np.outer(rows, columns)
    (band,), (_, (place,)) = np.array(trace["grid"])[asked], cells(asked)
    return int(band) * trace["axes"]["band_width"], place
