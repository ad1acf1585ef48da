"""Tries every option, or every cell, against the rules as the prompt words them."""

import operator

import numpy as np

LETTERS = "ABCDEFGHIJKLMNOP"
SMALL_LINES = "41 43 45 47 40 42 46 48 01 12 25 58 78 67 36 03 13 15 37 57"


def lattice_lines(size):
    """The two dots of each line, in the order in which a trace numbers the lines."""
    if size == 3:
        return [tuple(map(int, pair)) for pair in SMALL_LINES.split()]
    places = np.array([divmod(dot, size) for dot in range(size * size)])
    later, earlier = np.nonzero(np.tril(np.abs(places[:, None] - places).max(axis=2) == 1))
    return list(zip(earlier, later, strict=True))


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
    shown, options = trace["shown"] + trace["shown_wheels"], trace["options"] + trace["option_wheels"]

    def fits(option):
        cells = [*shown[: trace["missing"]], option, *shown[trace["missing"] :]]
        return all(lawful([cell[name] for cell in cells], arithmetic=True) for name in option)

    (letter,) = [LETTERS[k] for k, option in enumerate(options) if fits(option)]
    return letter, f"option_{letter}"


def line_overlay(trace, query):
    size = trace["lattice"]
    dots = np.arange(size * size).reshape(size, size)
    moved = {"none": dots, "mirrored": np.fliplr(dots), "turned": np.rot90(dots, -1)}[trace["move"]]
    new_place = moved.ravel().argsort()
    ends = lattice_lines(size)
    cells, options = (
        [{frozenset(ends[line]) for line in lines} for lines in trace[key]] for key in ("shown", "options")
    )
    for second in (1, 4, 7):
        cells[second] = {frozenset(new_place[dot] for dot in line) for line in cells[second]}
    (letter,) = [
        LETTERS[k]
        for k, option in enumerate(options)
        for rule in (operator.or_, operator.xor, operator.and_, operator.sub)
        if all(rule(a, b) == c for a, b, c in (cells[:3], cells[3:6], (*cells[6:], option)))
    ]
    return letter, f"option_{letter}"


def part_count(trace, query):
    cell = (trace["figures"] + trace["wheels"])[trace["cell"]]
    return cell[trace["feature"]], f"cell_{trace['letters'][trace['cell']]}"


def rule_breaker(trace, query):
    cells = trace["figures"] + trace["wheels"]
    columns = [[cell[name] for cell in cells] for name in cells[0]]
    (broken,) = [values for values in columns if not lawful(values, arithmetic=False)]
    tries = range(max(broken) + 3) if isinstance(broken[0], int) else {*broken, "another"}
    (letter,) = [
        letter
        for cell, letter in enumerate(trace["letters"])
        if any(lawful([*broken[:cell], value, *broken[cell + 1 :]], arithmetic=False) for value in tries)
    ]
    return letter, f"cell_{letter}"
