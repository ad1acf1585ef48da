"""Sets of voxels under every rotation matrix. Nothing here knows of limbs or twists."""

from itertools import pairwise, permutations, product
from string import ascii_uppercase

import numpy as np
from scipy.spatial.transform import Rotation

_SIGNED = [np.diag(signs)[list(order)] for order in permutations(range(3)) for signs in product((1, -1), repeat=3)]
ROTATIONS = [matrix for matrix in _SIGNED if np.linalg.det(matrix) > 0]


def voxels(cubes):
    cubes = np.array(cubes)
    return set(map(tuple, (cubes - cubes.min(0)).tolist()))


def motions(cubes, target):
    """Each rotation and shift that lays the cubes on the target."""
    wanted = voxels(target)
    turned = [(matrix, np.array(cubes) @ matrix.T) for matrix in ROTATIONS]
    return [(matrix, np.min(target, 0) - moved.min(0)) for matrix, moved in turned if voxels(moved) == wanted]


def congruent(cubes, figures):
    return [ascii_uppercase[at] for at, figure in enumerate(figures) if motions(cubes, figure["cubes"])]


def carried(face, matrix, shift):
    return {"cube": (matrix @ face["cube"] + shift).tolist(), "outwards": (matrix @ face["outwards"]).tolist()}


def cube_count(trace, query):
    count = len(voxels(trace["arm"]["cubes"]))
    return count, [f"cube_{number + 1}" for number in range(count)]


def true_copies(trace, query):
    letters = congruent(trace["original"]["cubes"], trace["figures"])
    return letters, [f"option_{letter}" for letter in letters]


def missing_piece(trace, query):
    (letter,) = congruent(trace["gap"], trace["pieces"])
    return letter, f"option_{letter}"


def turn_sequence(trace, query):
    named = {
        f"{axis}{angle}": Rotation.from_euler(axis, angle, degrees=True).as_matrix().round()
        for axis, angle in product("xyz", (90, 180, 270))
    }
    turns = []
    for before, after in pairwise(trace["panels"]):
        ((matrix, _),) = motions(before, after)
        turns += [name for name, turn in named.items() if (turn == matrix).all()]
    return tuple(turns), [f"tip_{number + 1}" for number in range(len(trace["panels"]))]


def marked_face(trace, query):
    (motion,) = motions(trace["original"]["cubes"], trace["copy"]["cubes"])
    letter = ascii_uppercase[trace["lettered"].index(carried(trace["marked"], *motion))]
    return letter, f"face_{letter}"


def moved_cube(trace, query):
    original, copy = trace["original"], trace["copy"]
    (motion,) = motions(original["arm"], copy["arm"])
    expected = [carried(stud, *motion) for stud in original["studs"]]
    strays = [f"copy_{at}" for at, stud in enumerate(copy["studs"]) if stud not in expected]
    (answer,) = strays or ["absent"]
    return answer, [f"original_{at}" for at, stud in enumerate(expected) if stud not in copy["studs"] or not strays]


def fitting_hole(trace, query):
    shadows = [voxels((np.array(trace["arm"]["cubes"]) @ matrix.T)[:, :2]) for matrix in ROTATIONS]
    (letter,) = [ascii_uppercase[at] for at, hole in enumerate(trace["holes"]) if voxels(hole) in shadows]
    return letter, f"option_{letter}"
