"""Compares the traced cells as text, field by field, and tries every pair or option."""

from collections import Counter
from itertools import permutations
from string import ascii_uppercase

KIND, COLOUR, MARKS, TILT, CORNER = range(5)


def pictures(trace):
    """Each picture, as its cells' fields by their numbers."""
    first = dict(enumerate(trace["cells"]))
    whole = [first] + [first | {change["cell"]: change["thing"] for change in own} for own in trace["changes"]]
    return [{cell: tuple(text.split("/")) for cell, text in picture.items() if text} for picture in whole]


def differing(first, second):
    return sorted(cell for cell, _ in first.items() - second.items())


def ids(picture, cells):
    return [f"thing_{picture}_{cell}" for cell in cells]


def edit_kind(trace, query):
    first, second = pictures(trace)
    if first == second:
        return "unchanged", []
    (cell,) = differing(first, second)
    assert not trace["frames"] or cell == trace["framed"]
    old, new = first[cell], second[cell]
    if old[KIND] != new[KIND]:
        return "replaced", ids(2, [cell])
    flipped, turn = old[MARKS][1] != new[MARKS][1], int(new[TILT]) - int(old[TILT])
    holds = {
        "recolored": old[COLOUR] != new[COLOUR],
        "larger": old[MARKS][0] + new[MARKS][0] == "SL",
        "smaller": old[MARKS][0] + new[MARKS][0] == "LS",
        "mirrored": flipped and int(old[TILT]) == -int(new[TILT]),
        "clockwise": not flipped and 0 < turn < 90,
        "counterclockwise": not flipped and -90 < turn < 0,
    }
    (answer,) = (name for name, true in holds.items() if true)
    return answer, ids(2, [cell])


def edit_place(trace, query):
    cells = differing(*pictures(trace))
    assert len(cells) <= 1
    return (*ids(2, cells), "absent")[0], ids(1, cells)


def edit_count(trace, query):
    cells = differing(*pictures(trace))
    return len(cells), ids(2, cells)


def move_directions(trace, query):
    first, second = pictures(trace)
    cells = [cell for cell in differing(first, second) if first[cell][:CORNER] == second[cell][:CORNER]]
    assert len({cell // trace["columns"] for cell in cells}) == len(cells) and not trace["nudged"]
    words = {"N": "up", "S": "down", "W": "left", "E": "right"}
    gained = ([words[side] for side in second[cell][CORNER] if side not in first[cell][CORNER]] for cell in cells)
    return tuple(map("-".join, gained)), ids(2, cells)


def unedited_copy(trace, query):
    original, *copies = pictures(trace)
    assert copies.count(original) == 1
    spots = {cell for copy in copies for cell in differing(original, copy)}
    return ascii_uppercase[copies.index(original)], ids(1, spots)


def swapped_rows(trace, query):
    first, second = ({cell: thing[:CORNER] for cell, thing in picture.items()} for picture in pictures(trace))
    pairs = permutations(differing(first, second), 2)
    cells = [a for a, b in pairs if (first[a], first[b]) == (second[b], second[a])]
    rows = {str(cell // trace["columns"] + 1) for cell in cells}
    assert len(rows) == len(cells)
    return tuple(rows), ids(2, cells)


def unmatched_thing(trace, query):
    first, second = ({cell: thing[:CORNER] for cell, thing in picture.items()} for picture in pictures(trace))
    lost, gained = (Counter(a.values()) - Counter(b.values()) for a, b in ((first, second), (second, first)))
    gone, new = [cell for cell in first if first[cell] in lost], [cell for cell in second if second[cell] in gained]
    assert len(gone) == len(new) <= 1
    return (*ids(1, gone), "absent")[0], ids(2, new)
