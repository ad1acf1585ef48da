"""Sudoku as graph colouring: a digit fits where no neighbour has it."""

from functools import lru_cache
from itertools import combinations
from math import isqrt

import networkx as nx

BOX_SHAPES = {4: (2, 2), 6: (3, 2), 9: (3, 3), 12: (4, 3)}


@lru_cache(maxsize=8)
def _units(count, boxes):
    size = isqrt(count)
    width, height = BOX_SHAPES[size]
    found = {}
    for cell in range(count):
        y, x = divmod(cell, size)
        for unit in (("row", y), ("column", x), ("box", boxes[cell] if boxes else (x // width, y // height))):
            found.setdefault(unit, []).append(cell)
    assert all(len(cells) == size for cells in found.values())
    return found, nx.Graph(pair for cells in found.values() for pair in combinations(cells, 2))


def units(trace, kind=None):
    """The cells of every unit, or of every one of a kind."""
    found, _ = _units(len(trace["grid"]), tuple(trace["boxes"]))
    return [cells for (own, _), cells in found.items() if kind in (None, own)]


def rivals(trace):
    return _units(len(trace["grid"]), tuple(trace["boxes"]))[1]


def clashes(graph, digits):
    return [(a, b) for a, b in graph.edges if digits[a] == digits[b] != 0]


def fitting(graph, digits, cell):
    assert digits[cell] == 0
    return set(range(1, isqrt(len(digits)) + 1)) - {digits[other] for other in graph[cell]}


def cell_digit(trace, query):
    assert trace["grid"][trace["cell"]]
    return trace["grid"][trace["cell"]], f"cell_{trace['cell']}"


def forced_digit(trace, query):
    """Fills in one ring at a time, always the one with the fewest digits left."""
    graph, digits, waiting = rivals(trace), list(trace["grid"]), set(trace["rings"])
    while waiting:
        ring = min(waiting, key=lambda cell: len(fitting(graph, digits, cell)))
        (digits[ring],) = fitting(graph, digits, ring)
        waiting.remove(ring)
    assert not clashes(graph, digits)
    (digit,) = fitting(graph, digits, trace["marked"])
    return digit, [f"cell_{cell}" for cell in graph[trace["marked"]] if digits[cell]]


def placements(graph, boxes):
    """Every way to pick one of the cells that each box offers, with no two that are rivals."""
    if not boxes:
        yield ()
        return
    first, *rest = sorted(boxes, key=len)
    for cell in first:
        for others in placements(graph, [box - set(graph[cell]) for box in rest]):
            yield cell, *others


def digit_place(trace, query):
    """Where other copies must be placed first, it tries every way to place them all."""
    graph, digits, digit, lettered = rivals(trace), trace["grid"], trace["digit"], trace["lettered"]
    (unit,) = [cells for cells in units(trace, query) if lettered[0] in cells]
    assert sorted(lettered) == [cell for cell in unit if not digits[cell]]
    assert not clashes(graph, digits)
    free = {cell for cell in graph if not digits[cell] and digit in fitting(graph, digits, cell)}
    if trace["chained"]:
        assert len(free & set(lettered)) > 1
        lacking = [free & set(box) for box in units(trace, "box") if digit not in [digits[cell] for cell in box]]
        free = {cell for cells in placements(graph, lacking) for cell in cells}
    (home,) = free & set(lettered)
    copies = [cell for cell in nx.node_boundary(graph, lettered) if digits[cell] == digit]
    return "ABCDEFG"[lettered.index(home)], [f"cell_{cell}" for cell in (home, *copies)]


def clash_count(trace, query):
    pairs = clashes(rivals(trace), trace["grid"])
    assert nx.is_matching(rivals(trace), set(pairs))
    return len(pairs), [f"cell_{cell}" for pair in pairs for cell in pair]
