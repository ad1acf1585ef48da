"""The folded sheet as flat pieces between its creases, for drawing."""

from functools import lru_cache
from typing import NamedTuple

from .folds import DIAGONAL, STRAIGHT, Fold, Folds, Node, nearness, thickness

_WAYS = (*STRAIGHT.values(), *DIAGONAL.values())


class Facet(NamedTuple):
    """A convex piece of paper, and whether its back is up."""

    corners: tuple[Node, ...]
    flipped: bool


def _split(corners: tuple[Node, ...], fold: Fold) -> tuple[list[Node], list[Node]]:
    """The corners of the part that stays, and of the part that moves."""
    staying, moving = [], []
    for corner, following in zip(corners, corners[1:] + corners[:1], strict=True):
        depth = fold.depth(corner)
        if depth >= 0:
            staying.append(corner)
        if depth <= 0:
            moving.append(corner)
        if depth * fold.depth(following) < 0:
            staying.append(fold.meets(corner, following))
            moving.append(staying[-1])
    return staying, moving


@lru_cache(maxsize=32)
def facets(size: int, folds: Folds) -> tuple[Facet, ...]:
    """The pieces from the table upwards."""
    if not folds:
        side = 2 * size
        return (Facet(((0, 0), (side, 0), (side, side), (0, side)), False),)
    fold, below, flap = folds[-1], [], []
    for facet in facets(size, folds[:-1]):
        staying, moving = _split(facet.corners, fold)
        if len(staying) > 2:
            below.append(Facet(tuple(staying), facet.flipped))
        if len(moving) > 2:
            flap.append(Facet(tuple(map(fold.mirrored_node, moving)), not facet.flipped))
    return (*below, *reversed(flap))


def showing(size: int, folds: Folds) -> list[Facet]:
    """The pieces, but for those that lie wholly under one other."""
    kept: list[tuple[Facet, list[int]]] = []
    for facet in reversed(facets(size, folds)):
        reach = [max(across * x + down * y for x, y in facet.corners) for across, down in _WAYS]
        if not any(all(map(int.__le__, reach, cover)) for _, cover in kept):
            kept.append((facet, reach))
    return [facet for facet, _ in reversed(kept)]


def crease(size: int, folds: Folds, number: int) -> tuple[Node, Node]:
    """The two ends of a fold's crease, where it leaves the paper. Folds are numbered from 1."""
    corners = (corner for facet in facets(size, folds[:number]) for corner in facet.corners)
    on_it = [corner for corner in corners if folds[number - 1].depth(corner) == 0]
    return min(on_it), max(on_it)


def flap_middle(size: int, folds: Folds) -> Node:
    """The middle of a square that lies well inside the last fold's flap."""
    middles = ((2 * column - 1, 2 * row - 1) for column, row in thickness(size, folds[:-1]))
    flap = [node for node in middles if folds[-1].depth(node) < 0]
    x, y = (round(sum(values) / len(flap)) for values in zip(*flap, strict=True))
    return min(flap, key=lambda node: nearness(node, (x, y)))
