"""Follows the lines of a diagram from node to node."""

import numpy as np
from scenes.read_back import distances, within
from scipy import ndimage

NEAR = 20  # an arrowhead lies within this many pixels of its node's rim


def strokes(picture, nodes, tags=()):
    """Each unbroken line outside the nodes: the tags on it, and how much of its ink lies near each node that it meets.

    `nodes` are boxes by name. A line goes on through a tag's box.
    """
    ink = picture.strength > 0.3
    for tag in tags:
        within(ink, tag.inset(-1))[:] = True
    collars = {}
    for name, node in nodes.items():
        around = node.inset(-NEAR).snapped()
        beyond_rim = distances(around, node.center) - node.width / 2
        within(ink, around)[beyond_rim < 3] = False
        collars[name] = around, beyond_rim
    lines, _ = ndimage.label(ink, np.ones((3, 3)))
    found = {}
    for tag in tags:
        found.setdefault(within(lines, tag)[0, 0], ([], {}))[0].append(tag)
        within(lines, tag.inset(-1))[:] = 0
    for name, (around, beyond_rim) in collars.items():
        near = within(lines, around)
        for line in set(near[beyond_rim < 6].tolist()) - {0}:
            found.setdefault(line, ([], {}))[1][name] = (near[beyond_rim < NEAR] == line).sum()
    return list(found.values())


def tail_and_head(ends):
    """A line's nodes, with the one that has more ink near it last."""
    by_ink = sorted(ends, key=ends.get)
    return by_ink[0], by_ink[-1]
