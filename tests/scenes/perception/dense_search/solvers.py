"""Tables of digits compared all against all, rays as shapely lines, and a k-d tree searched at every turn."""

import numpy as np
import shapely
from scipy.spatial import KDTree

COLORS = ("red", "yellow", "green", "blue")
FEWEST_MARKS = 2


def digits(designs):
    return np.array([list(map(int, design)) for design in designs])


def centers(trace):
    return np.column_stack([trace["field"]["xs"], trace["field"]["ys"]])


def ids(places):
    return [f"specimen_{at}" for at in places]


def at_most_one(places):
    assert len(places) <= 1
    return (ids(places) or ["absent"])[0], ids(places)


def copies_of_each(trace):
    table = digits(trace["field"]["designs"])
    return (table[:, None] == table).all(axis=2).sum(axis=1)


def tagged_specimen(trace, query):
    (at,) = np.flatnonzero(np.array(trace["field"]["tags"]) == trace["tag"])
    color, marks, *_ = digits(trace["field"]["designs"])[at]
    return (COLORS[color], str(marks + FEWEST_MARKS)), ids([at])[0]


def described_target(trace, query):
    same = digits(trace["field"]["designs"]) == digits([trace["model"]])
    return at_most_one(np.flatnonzero(same[:, trace["asked"]].all(axis=1)))


def copy_count(trace, query):
    same = (digits(trace["field"]["designs"]) == digits([trace["sample"]])).all(axis=1)
    return int(same.sum()), ids(np.flatnonzero(same))


def odd_one(trace, query):
    return at_most_one(np.flatnonzero(copies_of_each(trace) == 1))


def identical_pair(trace, query):
    pair = np.flatnonzero(copies_of_each(trace) > 1)
    assert len(pair) == 2
    return tuple(trace["field"]["tags"][at] for at in pair), ids(pair)


def pointer_chain(trace, query):
    """A thin line of sight and a broad one must meet the same neighbor first."""
    field, points = trace["field"], centers(trace)
    spots, path = shapely.points(points), [trace["ringed"]]
    for _ in range(trace["steps"]):
        at = path[-1]
        angle = np.radians(field["headings"][at])
        ray = shapely.LineString([points[at], points[at] + 3000 * np.array([np.sin(angle), -np.cos(angle)])])
        aside, onward = shapely.distance(ray, spots), shapely.line_locate_point(ray, spots)
        onward[at] = np.inf
        (met,) = {int(np.where(aside < share * field["radius"], onward, np.inf).argmin()) for share in (0.6, 1.2)}
        path.append(met)
    assert len(set(path)) == len(path)
    return ids(path)[-1], ids(path[1:])


def constellation(trace, query):
    """It does not read the trace's groups, and allows each member to lie half a radius off."""
    field, members, points = trace["field"], trace["members"], centers(trace)
    designs, headings = np.array(field["designs"]), np.array(field["headings"])
    tree, offsets = KDTree(points), np.array([complex(member["x"], member["y"]) for member in members])
    middles, found = points[designs == members[0]["design"]], []
    for turn in range(0, 360, 15) if trace["turned"] else [0]:
        turned = offsets * np.exp(1j * np.radians(turn))
        off, groups = tree.query(middles[:, None] + np.column_stack([turned.real, turned.imag]))
        fits = (off < field["radius"] / 2) & (designs[groups] == [member["design"] for member in members])
        fits &= (headings[groups] - turn) % 360 == [member["heading"] for member in members]
        found += groups[fits.all(axis=1)].tolist()
    answer, _ = at_most_one([group[0] for group in found])
    return answer, ids(found[0] if found else [])
