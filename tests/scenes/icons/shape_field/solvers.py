"""Set algebra for attributes, shapely for regions, and a k-d tree for nearest neighbours."""

from string import ascii_uppercase

from scipy.spatial import KDTree
from shapely import Point, box

FAR = 10_000


def named(indices):
    return [f"icon_{at}" for at in indices]


def traits(icon):
    return {*icon.values(), *icon["shape"].split()}


def icon_color(trace, query):
    (at,) = having(trace, *trace["traits"])
    return trace["icons"][at]["color"], f"icon_{at}"


def having(trace, *values):
    return {at for at, icon in enumerate(trace["icons"]) if set(values) - {None} <= traits(icon)}


def attribute_count(trace, query):
    a, b, pool = (having(trace, trace[key]) for key in ("first", "second", "among"))
    if trace["ignored"]:
        pool -= having(trace, trace["ignored"])
    sets = {"both": a & b, "either": a | b, "first_only": a - b, "exactly_one": a ^ b, "neither": pool - a - b}
    return len(sets[query] & pool), named(sets[query] & pool)


def relative_count(trace, query):
    spots = [Point(spot["x"], spot["y"]) for spot in trace["layout"]["spots"]]
    assert len(trace["relations"]) == {"one_landmark": 1, "two_landmarks": 2}[query]
    region = box(-FAR, -FAR, FAR, FAR)
    for relation in trace["relations"]:
        (mark,) = (spots[at] for at in having(trace, relation["color"], relation["shape"]))
        region &= {
            "to the left of": box(-FAR, -FAR, mark.x, FAR),
            "to the right of": box(mark.x, -FAR, FAR, FAR),
            "higher than": box(-FAR, -FAR, FAR, mark.y),
            "lower than": box(-FAR, mark.y, FAR, FAR),
        }[relation["side"]]
    found = [at for at in having(trace, trace["counted_shape"]) if region.contains(spots[at])]
    return len(found), named(found)


def relation_chain(trace, query):
    spots = [(spot["x"], spot["y"]) for spot in trace["layout"]["spots"]]
    (here,) = having(trace, trace["start_size"], trace["start_pattern"])
    route = [here]
    for move in trace["moves"]:
        icon = trace["icons"][here]
        same = having(trace, icon["color" if move == "color" else "shape"])
        alike = list(having(trace, icon["shape"].split()[-1]) - same if move == "mirror" else same - {here})
        here = alike[KDTree([spots[at] for at in alike]).query(spots[here])[1]]
        route.append(here)
    return trace["icons"][here][query].split()[-1], named(route)


def unpaired_icon(trace, query):
    each, listed = trace["per_card"], [str(icon) for icon in trace["icons"]]
    icons = [sorted(listed[at : at + each]) for at in range(0, len(listed), each)]
    assert sorted(map(icons.count, icons)) == [1] + [2] * (len(icons) - 1)
    letter = ascii_uppercase[icons.index(min(icons, key=icons.count))]
    return letter, f"option_{letter}"
