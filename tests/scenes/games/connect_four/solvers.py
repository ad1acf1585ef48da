"""Four in a row by dropping discs into a plain grid and scanning it, after checking that a real game can get there."""

from functools import cache
from string import ascii_uppercase


def fours(stacks):
    grid = {(x, y): disc for x, stack in enumerate(stacks) for y, disc in enumerate(stack)}
    steps = ((1, 0), (0, 1), (1, 1), (1, -1))
    lines = [[(x + k * dx, y + k * dy) for k in range(4)] for x, y in grid for dx, dy in steps]
    return [line for line in lines if all(grid.get(cell) == grid[line[0]] for cell in line)]


@cache
def playable(stacks):
    """Whether the discs can be taken back off the top in alternating colours, ending with Red's first."""
    total = sum(map(len, stacks))
    tops = [x for x, stack in enumerate(stacks) if stack.endswith("YR"[total % 2])]
    tops.sort(key=lambda x: -len(stacks[x]))
    return not total or any(playable((*stacks[:x], stacks[x][:-1], *stacks[x + 1 :])) for x in tops)


def position(trace):
    stacks = tuple(trace["stacks"])
    assert max(map(len, stacks)) <= trace["rows"] and not fours(stacks) and playable(stacks), stacks
    discs = "".join(stacks)
    return stacks, *("RY" if discs.count("R") == discs.count("Y") else "YR")


def dropped(stacks, x, disc):
    return (*stacks[:x], stacks[x] + disc, *stacks[x + 1 :])


def named(x, y):
    return f"{ascii_uppercase[x]}{y + 1}"


def winning(stacks, rows, disc):
    return [x for x, stack in enumerate(stacks) if len(stack) < rows and fours(dropped(stacks, x, disc))]


def column_discs(trace, query):
    stacks, *_ = position(trace)
    x = ascii_uppercase.index(trace["asked_column"])
    return stacks[x], [named(x, y) for y in range(len(stacks[x]))]


def blocking_column(trace, query):
    stacks, mine, theirs = position(trace)
    assert not winning(stacks, trace["rows"], mine)
    (x,) = winning(stacks, trace["rows"], theirs)
    (line,) = fours(dropped(stacks, x, theirs))
    return ascii_uppercase[x], [named(*cell) for cell in line]


def winning_drop_count(trace, query):
    stacks, mine, _ = position(trace)
    cells = [named(x, len(stacks[x])) for x in winning(stacks, trace["rows"], mine)]
    return len(cells), cells


def landing_cell(trace, query):
    stacks, mine, theirs = position(trace)
    order = list(range(len(stacks))) * 2
    for letter in trace["drops"]:
        x = next(x for x in order[ascii_uppercase.index(letter) :] if len(stacks[x]) < trace["rows"])
        cell = named(x, len(stacks[x]))
        stacks, mine, theirs = dropped(stacks, x, mine), theirs, mine
    assert not fours(stacks)
    return cell, cell
