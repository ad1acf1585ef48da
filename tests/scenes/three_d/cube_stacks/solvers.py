"""Stacks as NumPy arrays of single cubes, indexed by row from the back, place from the left, and storey."""

from string import ascii_uppercase

import numpy as np


def voxels(heights):
    return np.arange(8) < np.array(heights)[:, :, None]


def column_height(trace, query):
    x, y = trace["marked"]
    return voxels(trace["heights"])[y, x].sum(), f"top_{x}_{y}"


def cube_count(trace, query):
    cubes = voxels(trace["heights"])
    return cubes.sum(), [f"top_{x}_{y}" for y, x in np.argwhere(cubes[:, :, 0])]


def painted_faces(trace, query):
    solid = np.pad(voxels(trace["heights"]), 1)
    solid[:, :, 0] = True
    marked = np.zeros_like(solid)
    for x, y in trace["painted"]:
        marked[y + 1, x + 1, 1:] = solid[y + 1, x + 1, 1:]
    exposed = sum((marked & ~np.roll(solid, step, axis)).sum() for axis in range(3) for step in (-1, 1))
    return exposed, [f"top_{x}_{y}" for x, y in trace["painted"]]


def view_match(trace, query):
    """The viewer's right hand is the cross product of the way they look and up, with east and north as x and y."""
    gaze = {"front": (0, 1, 0), "back": (0, -1, 0), "right": (-1, 0, 0), "left": (1, 0, 0)}[query]
    row, place, storey = np.nonzero(voxels(trace["heights"]))
    across = np.stack([place, -row, storey], axis=1) @ np.cross(gaze, (0, 0, 1))
    shadow = set(zip(across - across.min(), storey, strict=True))
    shapes = [{(at, z) for at, height in enumerate(view) for z in range(height)} for view in trace["options"]]
    (label,) = [ascii_uppercase[index] for index, shape in enumerate(shapes) if shape == shadow]
    return label, f"option_{label}"


def rotation_match(trace, query):
    """Where the cubes stand on the board is ignored, so that a shifted copy would count as a second answer."""

    def shape(cubes):
        found = np.argwhere(cubes)
        return (found - found.min(0)).tolist()

    turned = [shape(np.rot90(voxels(trace["original"]), quarters)) for quarters in range(4)]
    (label,) = [ascii_uppercase[at] for at, option in enumerate(trace["options"]) if shape(voxels(option)) in turned]
    return label, f"option_{label}"
