"""Minesweeper by listing every layout of mines that fits the numbers, cell by cell, and by convolution."""

from string import ascii_uppercase

import networkx as nx
import numpy as np
from scipy.signal import convolve2d


def signs(trace):
    return {(x, y): sign for y, row in enumerate(trace["rows"]) for x, sign in enumerate(row)}


def named(cell):
    return f"{ascii_uppercase[cell[0]]}{cell[1] + 1}"


def touching(grid, cell, sign):
    block = [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    return [other for other in block if grid.get(other) == sign]


def layouts(cells, sums, chosen):
    if len(chosen) == len(cells):
        yield chosen
        return
    cell = cells[len(chosen)]
    for mine in (0, 1):
        trial = {**chosen, cell: mine}
        if all(
            sum(trial.get(other, 0) for other in group) <= need <= sum(trial.get(other, 1) for other in group)
            for group, need in sums[cell]
        ):
            yield from layouts(cells, sums, trial)


def possibilities(grid):
    """For each covered cell beside a number, the values that it takes over all layouts."""
    sums, linked = {}, nx.Graph()
    for cell, sign in grid.items():
        if sign.isdigit():
            group, need = touching(grid, cell, "#"), int(sign) - len(touching(grid, cell, "F"))
            assert 0 <= need <= len(group)
            linked.add_edges_from((a, b) for a in group for b in group)
            for other in group:
                sums.setdefault(other, []).append((group, need))
    values = {}
    for part in nx.connected_components(linked):
        found = list(layouts(list(nx.bfs_tree(linked, min(part))), sums, {}))
        assert found, "no layout fits the numbers"
        values |= {named(cell): {layout[cell] for layout in found} for cell in part}
    return values


def certain_cell_count(trace, query):
    values = possibilities(signs(trace))
    found = [name for name in trace["marked"] if values[name] == {"certain_mines": {1}, "certainly_safe": {0}}[query]]
    return len(found), found


def hidden_number(trace, query):
    grid = signs(trace)
    (target,) = [cell for cell, sign in grid.items() if sign == "?"]
    assert trace["marked"] == [named(target)]
    values, near = possibilities(grid), [named(cell) for cell in touching(grid, target, "#")]
    assert all(len(values[name]) == 1 for name in near)
    mines = [name for name in near if values[name] == {1}] + [named(cell) for cell in touching(grid, target, "F")]
    return len(mines), mines


def wrong_number(trace, query):
    counts = convolve2d(np.array([list(row) for row in trace["rows"]]) == "F", np.ones((3, 3), int), "same")
    (cell,) = [(x, y) for (x, y), sign in signs(trace).items() if sign.isdigit() and int(sign) != counts[y, x]]
    return named(cell), named(cell)
