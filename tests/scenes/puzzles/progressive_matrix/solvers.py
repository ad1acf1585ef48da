"""Tries every option, or every cell, against the rules as the prompt words them."""

import operator

import numpy as np

FEATURES = ("shape", "number", "shading", "border")


def lawful(values, arithmetic):
    grid = np.array(values).reshape(3, 3)
    a, b, c = grid.T
    lines = np.sort(np.vstack([grid, grid.T]))
    laws = [(a == b) & (b == c), (lines == lines[0]) & (len(set(lines[0])) == 3)]
    if grid.dtype.kind == "i":
        laws += [np.diff(grid) == 1, np.diff(grid) == -1]
        laws += [c == a + b, c == a - b] if arithmetic else []
    return any(law.all() for law in laws)


def missing_figure(trace, query):
    def fits(option):
        cells = [*trace["shown"][: trace["missing"]], option, *trace["shown"][trace["missing"] :]]
        return all(lawful([cell[name] for cell in cells], arithmetic=True) for name in FEATURES)

    (letter,) = ["ABCDEFGH"[k] for k, option in enumerate(trace["options"]) if fits(option)]
    return letter, f"option_{letter}"


def line_overlay(trace, query):
    cells, options = ([sum(2**line for line in lines) for lines in trace[key]] for key in ("shown", "options"))
    rules = (operator.or_, operator.xor, operator.and_, lambda a, b: a & ~b)
    (letter,) = [
        "ABCDEFGH"[k]
        for k, option in enumerate(options)
        for rule in rules
        if all(rule(a, b) == c for a, b, c in (cells[:3], cells[3:6], (*cells[6:], option)))
    ]
    return letter, f"option_{letter}"


def rule_breaker(trace, query):
    columns = [[cell[name] for cell in trace["figures"]] for name in FEATURES]
    (broken,) = [values for values in columns if not lawful(values, arithmetic=False)]
    tries = range(10) if isinstance(broken[0], int) else {*broken, "another"}
    (letter,) = [
        letter
        for cell, letter in enumerate(trace["letters"])
        if any(lawful([*broken[:cell], value, *broken[cell + 1 :]], arithmetic=False) for value in tries)
    ]
    return letter, f"cell_{letter}"
