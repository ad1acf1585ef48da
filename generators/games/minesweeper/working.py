"""A player's reasoning, in which each sentence rests only on the board and on the sentences before it."""

from collections.abc import Iterable, Iterator, Sequence

from trace_tasks_core import counted, listing, mention

from .proofs import Chains, Number, Step, combined_steps
from .rules import COMBINED, FLAG, SAFE, Field, deduce, groups, layouts_of, members


def pointed(field: Field, cells: Iterable[int]) -> str:
    """Cells by name, each with its place."""
    return listing(mention(name, name) for name in map(field.name, cells))


def _names(field: Field, cells: int) -> str:
    return listing(map(field.name, members(cells)))


def _mines(field: Field, cells: int) -> str:
    return f"{'mines' if cells.bit_count() > 1 else 'a mine'} at {_names(field, cells)}"


def _fact(field: Field, cells: int, mine: bool) -> str:
    kinds = ("are safe", "are mines") if cells.bit_count() > 1 else ("is safe", "is a mine")
    return f"{_names(field, cells)} {kinds[mine]}"


def _label(field: Field, number: Number) -> str:
    name = field.name(number.cell)
    return mention(f"{number.shown or 'blank'} at {name}", name)


def _needs(field: Field, number: Number) -> str:
    """`2 at C4 has a mine at B3 and needs 1 more among B4 and B5`."""
    among = f"among {_names(field, number.rest)}"
    if not number.mines:
        return f"{_label(field, number)} needs {counted(number.need, 'mine')} {among}"
    return f"{_label(field, number)} has {_mines(field, number.mines)} and needs {number.need} more {among}"


def _short(field: Field, number: Number) -> str:
    """Which cells a number has left for its mines."""
    room = number.mines | number.rest
    left = f"only {_names(field, room)}" if room else "no cell left"
    apart = f", as {_fact(field, number.safe, False)}" if number.safe else ""
    return f"The {_label(field, number)} has {left} for its {'mine' if number.shown == 1 else 'mines'}{apart}"


def _met(field: Field, number: Number) -> str:
    """Which mines a number has already."""
    if not number.shown:
        return f"The {_label(field, number)} allows no mines"
    count = counted(number.mines.bit_count(), "mine")
    return f"The {_label(field, number)} already touches {count}, at {_names(field, number.mines)}"


def _overlap(field: Field, step: Step) -> str:
    """What two numbers leave for the cells that they share."""
    greater, lesser = step.numbers
    shared = f"{counted(lesser.need, 'mine')} among {_names(field, greater.rest & lesser.rest)}"
    if step.mine:
        return f"The {_label(field, lesser)} allows at most {shared}"
    return f"The {_label(field, greater)} puts at least {shared}, which completes the {_label(field, lesser)}"


def _sentences(field: Field, steps: Sequence[Step], also: str = "") -> Iterator[str]:
    for at, step in enumerate(steps):
        fact = _fact(field, step.cells, step.mine)
        if step.trial:
            yield f"Suppose {also}that {_fact(field, step.cells, not step.mine)}."
            yield from _sentences(field, step.trial, "also ")
            yield f"That supposition fails, so {fact}."
        elif not step.cells and step.mine:
            yield f"{_met(field, *step.numbers)}, which is too many."
        elif not step.cells:
            yield f"{_short(field, *step.numbers)}, which is too few."
        elif len(step.numbers) == 1:
            yield f"{(_short if step.mine else _met)(field, *step.numbers)}, so {fact}."
        else:
            if not at or steps[at - 1].numbers != step.numbers:
                yield f"The {_needs(field, step.numbers[0])}; the {_needs(field, step.numbers[1])}."
            yield f"{_overlap(field, step)}, so {fact}."


def _doubts(field: Field, cells: int, layouts: Sequence[int]) -> Iterator[str]:
    """For each uncertain cell of a group, the difference between two layouts that fit and disagree about it."""
    while cells:
        cell = next(members(cells))
        mined = [layout for layout in layouts if layout >> cell & 1]
        clear = [layout for layout in layouts if not layout >> cell & 1]
        second = min(clear, key=lambda layout: (layout ^ mined[0]).bit_count())
        first = min(mined, key=lambda layout: (layout ^ second).bit_count())
        told = cells & (first ^ second)
        cells ^= told
        ways = f"{_mines(field, first & ~second)}, or with {_mines(field, second & ~first)} instead"
        yield f"{_names(field, told)} could go either way: the numbers can be met with {ways}."


def working(field: Field, cells: Iterable[int]) -> list[str]:
    """Sentences that settle these covered cells, each of which touches a number, or show that they cannot be told."""
    asked = sum(1 << cell for cell in cells)
    verdicts, chains = deduce(field.rows, asked), Chains(field, field.mask(FLAG), field.mask(SAFE))
    unsure = sum(1 << cell for cell in members(asked) if cell not in verdicts)
    hard = sum(1 << cell for cell in members(asked & ~unsure) if verdicts[cell].depth == COMBINED)
    easy, combined, doubts = asked & ~(unsure | hard), list[Step](), list[str]()
    for group in groups(field.rows, unsure | hard):
        numbers = [chains.number(cell) for cell in members(field.grid.spread(group) & field.opened)]
        steps, given = combined_steps(numbers, hard & group, verdicts)
        combined += steps
        easy |= given
        doubts += _doubts(field, unsure & group, layouts_of(field.rows, group))
    return [*_sentences(field, [*chains.steps(easy), *combined]), *doubts]
