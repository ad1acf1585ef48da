"""Minesweeper by listing every layout of mines that the forced cells leave, cell by cell, and by convolution."""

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


def narrowed(sums):
    """The cells that the sums force one at a time, and what is left of the sums."""
    forced, waiting = {}, True
    while waiting:
        waiting = {cell: int(need > 0) for group, need in sums if need in (0, len(group)) for cell in group}
        sums = [
            ([c for c in group if c not in waiting], need - sum(waiting.get(c, 0) for c in group))
            for group, need in sums
        ]
        assert all(0 <= need <= len(group) for group, need in sums), "no layout fits the numbers"
        sums = [(group, need) for group, need in sums if group]
        forced |= waiting
    return forced, sums


def possibilities(grid, asked=None):
    """For each covered cell beside a number, the values that it takes over all layouts.

    Of the cells that nothing forces, only those that are linked to an `asked` one are worked out.
    """
    numbers = {cell: int(sign) for cell, sign in grid.items() if sign.isdigit()}
    assert not any(touching(grid, cell, sign) for cell in numbers if not numbers[cell] for sign in "#F?"), "unopened"
    forced, left = narrowed([(touching(grid, at, "#"), n - len(touching(grid, at, "F"))) for at, n in numbers.items()])
    values, sums, linked = {named(cell): {mine} for cell, mine in forced.items()}, {}, nx.Graph()
    for group, need in left:
        linked.add_edges_from((a, b) for a in group for b in group)
        for other in group:
            sums.setdefault(other, []).append((group, need))
    for part in nx.connected_components(linked):
        if asked is None or any(named(cell) in asked for cell in part):
            found = list(layouts(list(nx.bfs_tree(linked, min(part))), sums, {}))
            assert found, "no layout fits the numbers"
            values |= {named(cell): {layout[cell] for layout in found} for cell in part}
    return values


def cell_number(trace, query):
    (shown,) = [sign for cell, sign in signs(trace).items() if named(cell) == trace["asked"]]
    return int(shown), trace["asked"]


def certain_cell_count(trace, query):
    values = possibilities(signs(trace), trace["marked"])
    found = [name for name in trace["marked"] if values[name] == {"certain_mines": {1}, "certainly_safe": {0}}[query]]
    return len(found), found


def hidden_number(trace, query):
    grid = signs(trace)
    (target,) = [cell for cell, sign in grid.items() if sign == "?"]
    assert trace["marked"] == [named(target)]
    near = [named(cell) for cell in touching(grid, target, "#")]
    values = possibilities(grid, near)
    assert all(len(values[name]) == 1 for name in near)
    mines = [name for name in near if values[name] == {1}] + [named(cell) for cell in touching(grid, target, "F")]
    return len(mines), mines


def wrong_number(trace, query):
    counts = convolve2d(np.array([list(row) for row in trace["rows"]]) == "F", np.ones((3, 3), int), "same")
    (cell,) = [(x, y) for (x, y), sign in signs(trace).items() if sign.isdigit() and int(sign) != counts[y, x]]
    return named(cell), named(cell)
