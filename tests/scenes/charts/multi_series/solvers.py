"""Multi-series questions as pandas operations on a table of periods by series."""

import pandas as pd


def table(trace):
    frame = pd.DataFrame(trace["values"], trace["axes"]["labels"], trace["axes"]["names"])
    assert (frame.nunique(axis=1) == len(frame.columns)).all()
    return frame, *frame.columns[trace["series"]], *frame.index[trace["periods"]]


def mark(frame, label, name):
    return f"mark_{frame.index.get_loc(label)}_{frame.columns.get_loc(name)}"


def winner(scores, highest):
    (key,) = (scores.nlargest if highest else scores.nsmallest)(1, keep="all").index
    return key


def series_value(trace, query):
    frame, name, label = table(trace)
    return frame.at[label, name], mark(frame, label, name)


def lead_count(trace, query):
    frame, first, second = table(trace)
    ahead = frame.query(f"{first} > {second}").index
    return len(ahead), [mark(frame, label, first) for label in ahead]


def extreme_total_label(trace, query):
    (frame,) = table(trace)
    label = winner(frame.sum(axis=1), query == "largest")
    return label, [mark(frame, label, name) for name in frame]


def extreme_gap_label(trace, query):
    frame, *pair = table(trace)
    label = winner(frame[pair].var(axis=1), query == "widest")
    return label, [mark(frame, label, name) for name in pair]


def value_at_extreme(trace, query):
    frame, first, second = table(trace)
    label = winner(frame[first], query == "highest")
    return frame.at[label, second], {"extreme": mark(frame, label, first), "value": mark(frame, label, second)}


def largest_change_series(trace, query):
    frame, start, end = table(trace)
    changes = frame.loc[start:end].diff().sum() * (1 if query == "increase" else -1)
    name = winner(changes, True)
    assert changes[name] > 0
    return name, {"start": mark(frame, start, name), "end": mark(frame, end, name)}
