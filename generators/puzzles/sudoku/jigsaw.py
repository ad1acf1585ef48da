"""Irregular boxes for a solved grid. A set of cells is a whole number here, with one bit a cell."""

from trace_tasks_core import Stream

from .grids import Boxes, Digits, layout_of

_SWEEPS = 4


def jigsaw_boxes(rng: Stream, solution: Digits) -> Boxes:
    """Neighbouring boxes trade cells that hold the same digit, so the grid stays solved. Each stays in one piece."""
    layout = layout_of(solution)
    size, box_of = layout.size, list(layout.box_of)
    shapes = [sum(1 << cell for cell in cells) for cells in layout.members]
    holders = {(box, digit): cell for cell, (box, digit) in enumerate(zip(box_of, solution, strict=True))}
    first_column = sum(1 << cell for cell in layout.cells[::size])
    last_column = first_column << size - 1

    def grown(shape: int) -> int:
        return shape | shape << size | shape >> size | (shape & ~last_column) << 1 | (shape & ~first_column) >> 1

    def is_whole(shape: int) -> bool:
        reached = shape & -shape
        while (wider := grown(reached) & shape) != reached:
            reached = wider
        return reached == shape

    pairs = [(cell, cell + 1) for cell in layout.cells if (cell + 1) % size]
    pairs += [(cell, cell + size) for cell in layout.cells[:-size]]
    for cell, beside in rng.shuffled(pairs) * _SWEEPS:
        own, other = box_of[cell], box_of[beside]
        if own == other:
            continue
        for given in (cell, beside):
            taken = holders[other if given == cell else own, solution[given]]
            # A trade of two cells that have both moved would mostly undo an earlier one.
            if box_of[given] != layout.box_of[given] and box_of[taken] != layout.box_of[taken]:
                continue
            traded = 1 << given | 1 << taken
            touches = grown(1 << taken) & shapes[box_of[given]]  # a cheap test that spares most of the costly ones
            if touches and is_whole(shapes[own] ^ traded) and is_whole(shapes[other] ^ traded):
                shapes[own] ^= traded
                shapes[other] ^= traded
                box_of[given], box_of[taken] = box_of[taken], box_of[given]
                holders[box_of[given], solution[given]], holders[box_of[taken], solution[taken]] = given, taken
                break
    return tuple(box_of)
