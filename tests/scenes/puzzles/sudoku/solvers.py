"""Sudoku as graph colouring: a digit fits where no neighbour has it."""

from functools import cache
from itertools import combinations

import networkx as nx


def homes(count, cell):
    size, width, height = {16: (4, 2, 2), 36: (6, 3, 2), 81: (9, 3, 3)}[count]
    y, x = divmod(cell, size)
    return {"row": y, "column": x, "box": (x // width, y // height)}


@cache
def rivals(count):
    if count != 36:
        return nx.sudoku_graph({16: 2, 81: 3}[count])
    return nx.Graph((a, b) for a, b in combinations(range(36), 2) if homes(36, a).items() & homes(36, b).items())


def clashes(digits):
    return [(a, b) for a, b in rivals(len(digits)).edges if digits[a] == digits[b] != 0]


def fits(digits, cell, digit):
    assert digits[cell] == 0
    return not clashes([*digits[:cell], digit, *digits[cell + 1 :]])


def forced_digit(trace, query):
    digits, marked = trace["grid"], trace["marked"]
    (digit,) = [digit for digit in range(1, round(len(digits) ** 0.5) + 1) if fits(digits, marked, digit)]
    return digit, [f"cell_{cell}" for cell in rivals(len(digits))[marked] if digits[cell]]


def digit_place(trace, query):
    digits, lettered, count = trace["grid"], trace["lettered"], len(trace["grid"])
    unit = [cell for cell in range(count) if homes(count, cell)[query] == homes(count, lettered[0])[query]]
    assert sorted(lettered) == [cell for cell in unit if not digits[cell]]
    (home,) = [cell for cell in lettered if fits(digits, cell, trace["digit"])]
    copies = [cell for cell in nx.node_boundary(rivals(count), lettered) if digits[cell] == trace["digit"]]
    return "ABCDEFG"[lettered.index(home)], [f"cell_{cell}" for cell in (home, *copies)]


def clash_count(trace, query):
    pairs = clashes(trace["grid"])
    assert nx.is_matching(rivals(len(trace["grid"])), set(pairs))
    return len(pairs), [f"cell_{cell}" for pair in pairs for cell in pair]
