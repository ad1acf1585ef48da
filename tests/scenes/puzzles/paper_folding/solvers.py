"""Points of the flat sheet carried forwards through the folds, where the product works backwards from the punch."""

from string import ascii_uppercase

import numpy as np
from scipy import ndimage

LETTERS = [letter for letter in ascii_uppercase if letter not in "IO"]
WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def folded(sheet, points):
    points = np.array(points, float)
    for fold in sheet["folds"]:
        normal = np.array([fold["across"], fold["down"]])
        short = np.minimum(points @ normal - fold["at"], 0)
        points = points - 2 * short[..., None] * normal / (normal @ normal)
    return points


def lattice(sheet, step):
    middles = np.arange(step / 2, sheet["size"], step)
    return np.stack(np.meshgrid(middles, middles, indexing="ij"), axis=-1)


def pierced(sheet, square):
    """The squares whose middles land on a square's middle. Each must land whole, with no crease through it."""
    middles = lattice(sheet, 1).reshape(-1, 2)
    hit = middles[(folded(sheet, middles) == np.subtract(square, 0.5)).all(axis=1)]
    for middle in hit:
        assert len(np.unique(folded(sheet, middle + 0.4 * np.array(list(WAYS.values()))).round(3), axis=0)) == 4
    return [tuple(square) for square in (hit + 0.5).astype(int).tolist()]


def name(square):
    return f"R{square[1]}C{square[0]}"


def holes_of(sheet, punch):
    """Each hole's square and pose: the ways on the flat sheet that fold onto the punch's own."""
    holes = set()
    for square in pierced(sheet, (punch["column"], punch["row"])):
        middle = np.subtract(square, 0.5)
        landed = (folded(sheet, middle + 0.25 * np.array(list(WAYS.values()))) - folded(sheet, middle)) * 4
        source = dict(zip(map(tuple, landed), WAYS, strict=True))
        holes.add((square, "-".join(source[WAYS[way]] for way in punch["pose"].split("-") if way)))
    return holes


def as_drawn(holes):
    return {((hole["column"], hole["row"]), hole["pose"]) for hole in holes}


def punch_square(trace, query):
    (star,) = [hole for hole in trace["holes"] if hole["shape"] == "star"]
    assert all(pierced(trace["sheet"], square) for square, _ in sorted(as_drawn(trace["holes"]))[:3])
    return name((star["column"], star["row"])), "star"


def spot_landing(trace, query):
    spots = zip(LETTERS, trace["spots"], strict=False)
    (letter,) = [letter for letter, spot in spots if tuple(trace["dot"]) in pierced(trace["sheet"], spot)]
    return letter, {"dot": "dot", "landing": f"spot_{letter}"}


def layer_count(trace, query):
    squares = [square for punch in trace["punches"] for square in pierced(trace["sheet"], punch)]
    return len(squares), [name(square) for square in squares]


def punched_spots(trace, query):
    squares = pierced(trace["sheet"], trace["punch"])
    letters = [letter for letter, spot in zip(LETTERS, trace["spots"], strict=False) if tuple(spot) in squares]
    return letters, [f"spot_{letter}" for letter in letters]


def unfolded_sheet(trace, query):
    holes = holes_of(trace["sheet"], trace["punch"])
    (letter,) = [ascii_uppercase[at] for at, option in enumerate(trace["options"]) if as_drawn(option) == holes]
    return letter, f"option_{letter}"


def piece_count(trace, query):
    places = folded(trace["sheet"], lattice(trace["sheet"], 0.25))
    beyond = places[..., int(trace["along"] == "row")] > trace["number"] - 0.5
    return ndimage.label(beyond)[1] + ndimage.label(~beyond)[1], "cut"


def wrong_hole(trace, query):
    holes = set().union(*(holes_of(trace["sheet"], punch) for punch in trace["punches"]))
    drawn = as_drawn(trace["drawn"])
    assert dict(holes).keys() == dict(drawn).keys()
    wrong = [f"hole_{name(square)}" for square, _ in drawn - holes]
    (answer,) = wrong or ["absent"]
    return answer, wrong
