"""Series questions by brute force over windows, and by NumPy."""

import numpy as np


def marks(indices):
    return [f"mark_{index}" for index in indices]


def monotone_streak_length(trace, query):
    values = np.array(trace["values"]) * (1 if "increasing" in query else -1)
    for length in range(len(values), 1, -1):
        windows = np.lib.stride_tricks.sliding_window_view(values, length)
        if len(starts := np.flatnonzero((np.diff(windows) > 0).all(axis=1))):
            (start,) = starts
            assert trace["run_indices"] == list(range(start, start + length))
            return length, marks(trace["run_indices"])
    raise AssertionError("no run")
