"""Series questions by brute force over windows, and by NumPy and SciPy."""

from fractions import Fraction

import numpy as np
from scipy.signal import find_peaks
from scipy.stats import rankdata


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


def tally(chosen):
    return int(chosen.sum()), marks(np.flatnonzero(chosen))


def ends(start, end):
    return dict(zip(("start", "end"), marks((start, end)), strict=True))


def mark_value(trace, query):
    asked = np.arange(len(trace["values"])) == trace["asked"]
    return asked @ trace["values"], f"mark_{trace['asked']}"


def value_change(trace, query):
    start, end = trace["start"], trace["end"]
    return np.diff(trace["values"])[start:end].sum(), ends(start, end)


def interval_rate(trace, query):
    start, end = trace["start"], trace["end"]
    return round(np.diff(trace["values"])[start:end].mean(), 2), ends(start, end)


def past(trace, query):
    return {"above": np.greater, "below": np.less}[query](trace["values"], trace["threshold"])


def threshold_count(trace, query):
    return tally(past(trace, query))


def first_crossing_label(trace, query):
    first = past(trace, query).argmax()
    assert first > 0
    return trace["axes"]["labels"][first], f"mark_{first}"


def band_count(trace, query):
    return tally(np.clip(trace["values"], trace["low"], trace["high"]) == trace["values"])


def ranked(trace, query):
    """The same mark must be found whether ties share a rank or not."""
    values = np.array(trace["values"]) * (-1 if query == "largest" else 1)
    (mark,) = {np.flatnonzero(rankdata(values, way) == trace["rank"]).item() for way in ("min", "max", "dense")}
    return mark


def ranked_label(trace, query):
    mark = ranked(trace, query)
    return trace["axes"]["labels"][mark], f"mark_{mark}"


def ranked_value(trace, query):
    mark = ranked(trace, query)
    return trace["values"][mark], f"mark_{mark}"


def turning_point_count(trace, query):
    values = np.array(trace["values"])
    assert np.diff(values).all()
    found = [*find_peaks(values)[0], *find_peaks(-values)[0]]
    return len(found), marks(found)


def remaining(trace):
    kept = np.delete(np.arange(len(trace["values"])), trace["removed"])
    return np.array(trace["values"])[kept], marks(kept)


def remaining_mean(trace, query):
    values, proof = remaining(trace)
    return round(values.mean(), 2), proof


def remaining_share(trace, query):
    values, proof = remaining(trace)
    assert f"mark_{trace['asked']}" in proof
    return Fraction(trace["values"][trace["asked"]] / values.sum()).limit_denominator(100_000), proof


def steepest_step_label(trace, query):
    slopes = np.diff(trace["values"]) * (1 if query == "rise" else -1)
    (start,) = np.flatnonzero(slopes == slopes.max())
    assert slopes[start] > 0
    return trace["axes"]["labels"][start + 1], ends(start, start + 1)


def monotone_streak_length_places(render_map):
    return {f"mark_{index}": point for index, point in enumerate(render_map["mark_points_px"])}
