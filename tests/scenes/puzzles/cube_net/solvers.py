"""Folds the paper: each square swings about its crease by a SciPy rotation, and takes along all that hangs on it."""

from functools import cache
from itertools import combinations

import networkx as nx
import numpy as np
from scipy.spatial.transform import Rotation

SIDES = np.array([(0, 1, 0), (1, 0, 0), (0, -1, 0), (-1, 0, 0)])
TOWARDS_VIEWER = np.array([0, 0, 1])
# From (1, 1, 1), with z up, these faces are on top, on the left and on the right.
SEEN = np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0)])
ROUND = ("disc", "ring", "cross", "square", "four dots", "star")
HOLDS = Rotation.create_group("O").as_matrix().round()


@cache
def fold_squares(squares):
    """For each square, its centre and then the middles of its sides, on a cube of side 2 around the origin."""
    flat = np.array([(2 * column, -2 * row, 0) for column, row in squares], dtype=float)
    points = flat[:, None] + np.vstack([(0, 0, 0), SIDES])
    creases = nx.Graph((a, b) for a, b in combinations(range(6), 2) if abs(flat[a] - flat[b]).sum() == 2)
    tree = nx.bfs_tree(creases, 0)
    for parent, child in reversed(list(nx.bfs_edges(creases, 0))):
        hinge, outwards = (flat[parent] + flat[child]) / 2, (flat[child] - flat[parent]) / 2
        swing = Rotation.from_rotvec(np.cross(TOWARDS_VIEWER, outwards) * 90, degrees=True)
        for square in (child, *nx.descendants(tree, child)):
            points[square] = swing.apply(points[square] - hinge) + hinge
    points = (points - flat[0] + TOWARDS_VIEWER).round()
    assert len({tuple(centre) for centre in points[:, 0]}) == 6, "two squares overlap"
    assert (abs(points[:, 0]).sum(1) == 1).all()
    return points


def folded(trace):
    return fold_squares(tuple((square["column"], square["row"]) for square in trace["net"]))


def square_dots(trace, query):
    return trace["dots"][trace["framed"]], f"face_{trace['framed']}"


def opposite_sum(trace, query):
    centres, numbers = folded(trace)[:, 0], trace["numbers"]
    sums = [(numbers[a] + numbers[b], a, b) for a, b in combinations(range(6), 2) if centres[a] @ centres[b] == -1]
    (total, *pair), runner_up, _ = sorted(sums, reverse=query == "largest")
    assert total != runner_up[0]
    return total, [f"face_{face}" for face in pair]


def glued_edge(trace, query):
    star, *middles = (folded(trace)[edge["face"], 1 + edge["side"]] for edge in (trace["marked"], *trace["lettered"]))
    (letter,) = ["ABCDEFGHIJKLM"[k] for k, middle in enumerate(middles) if (middle == star).all()]
    return letter, f"edge_{letter}"


def folded_cube(trace, query):
    views = []
    for hold in HOLDS:
        points = folded(trace) @ hold.T
        faces, view = (points[:, 0] @ SEEN.T).argmax(0), []
        for place, face in enumerate(faces):
            symbol, side = trace["prints"][face].values()
            others = np.roll(SEEN, -place, axis=0)[1:]
            turn = (np.vstack([others, -others]) @ (points[face, 1 + side] - points[face, 0])).argmax()
            view.append({"symbol": symbol, "turn": 0 if symbol in ROUND else turn})
        views.append((view, faces))
    ((letter, faces),) = [
        ("ABCDEFGH"[k], faces) for k, option in enumerate(trace["options"]) for view, faces in views if view == option
    ]
    places = {f"{place}_face": f"face_{face}" for place, face in zip(("top", "left", "right"), faces, strict=True)}
    return letter, {"cube": f"option_{letter}", **places}
