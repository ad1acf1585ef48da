"""A player's reasoning, in which each sentence rests only on the board and on the sentences before it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from trace_tasks_core import counted, listing

from .rules import FLAG, SAFE, Field, clues, deduce, enumerate_group, members


class Number(NamedTuple):
    """An open cell, with the covered cells that it touches: those known to be mines or safe, and the `rest`."""

    cell: int
    shown: int
    mines: int
    safe: int
    rest: int

    @property
    def need(self) -> int:
        return self.shown - self.mines.bit_count()


class Step(NamedTuple):
    """`cells` are mines, or safe, given the cells in `uses`.

    One or two `numbers` show it, or else a `trial` of the opposite fails. A step without cells is such a failure.
    """

    cells: int
    mine: bool
    uses: int
    numbers: tuple[Number, ...] = ()
    trial: tuple["Step", ...] = ()


def _learn(numbers: Sequence[Number], steps: Iterable[Step]) -> list[Number]:
    mines = safe = 0
    for step in steps:
        new = step.cells & ~(mines | safe)
        mines, safe = (mines | new, safe) if step.mine else (mines, safe | new)
    return [
        Number(n.cell, n.shown, n.mines | n.rest & mines, n.safe | n.rest & safe, n.rest & ~(mines | safe))
        if n.rest & (mines | safe)
        else n
        for n in numbers
        if n.rest
    ]


def _direct(numbers: Sequence[Number]) -> list[Step]:
    """All that single numbers show, or failing that, all that two overlapping ones show."""
    live = [n for n in numbers if n.rest]
    steps = [Step(n.rest, False, n.mines, (n,)) for n in live if not n.need]
    steps += [Step(n.rest, True, n.safe, (n,)) for n in live if n.need == n.rest.bit_count()]
    if not steps:
        for a, b in permutations(live, 2):
            if a.rest & b.rest and a.need - b.need == (a.rest & ~b.rest).bit_count():
                uses = a.mines | a.safe | b.mines | b.safe
                steps += [Step(a.rest & ~b.rest, True, uses, (a, b)), Step(b.rest & ~a.rest, False, uses, (a, b))]
    fresh, settled = [], 0
    for step in sorted(steps, key=lambda step: step.uses.bit_count()):
        if step.cells & ~settled:
            fresh.append(step._replace(cells=step.cells & ~settled))
            settled |= step.cells
    return fresh


def _pruned(steps: Sequence[Step], wanted: int) -> tuple[list[Step], int]:
    """The steps that lead to the wanted cells or to a failure, and the cells that they take as given."""
    kept = []
    for step in reversed(steps):
        if step.cells & wanted or not step.cells:
            kept.append(step._replace(cells=step.cells & wanted))
            wanted = wanted & ~step.cells | step.uses
    return kept[::-1], wanted


def _by_trial(numbers: Sequence[Number], cell: int, mine: bool, nested: bool, supposed: int = 0) -> Step | None:
    """Prove what a cell is by supposing the opposite. Only a `nested` trial may make further suppositions."""
    steps: list[Step] = []
    new, changed = [Step(1 << cell, not mine, 0)], supposed
    while new:
        numbers = _learn(numbers, new)
        changed |= sum(step.cells for step in new)
        for n in numbers:
            if not 0 <= n.need <= n.rest.bit_count():
                trial, uses = _pruned([*steps, Step(0, n.need < 0, n.mines if n.need < 0 else n.safe, (n,))], 0)
                return Step(1 << cell, mine, uses & ~(1 << cell), trial=tuple(trial))
        new = _direct(numbers)
        if nested and not new:
            # Numbers that no supposition has touched can be met, so the failure lies beyond one that it has.
            rest = min((n.rest for n in numbers if n.rest and (n.mines | n.safe) & changed), key=int.bit_count)
            new = list(filter(None, [_by_trial(numbers, next(members(rest)), False, nested, changed)]))
        steps += new
    return None


def _proof(field: Field, wanted: int) -> list[Step]:
    """The steps that settle these cells, all of which are certain."""
    verdicts, flags, safe, around = deduce(field.rows), field.mask(FLAG), field.mask(SAFE), field.around
    numbers = [
        Number(at, int(field.cells[at]), around[at] & flags, around[at] & safe, rest) for at, rest, _ in clues(field)
    ]
    steps, left = list[Step](), wanted
    while left:
        new = _direct(numbers)
        for nested in (False, True):
            if not new:
                trials = (_by_trial(numbers, cell, verdicts[cell].mine, nested) for cell in members(left))
                new = sorted(filter(None, trials), key=lambda step: len(step.trial))[:1]
        steps, numbers = steps + new, _learn(numbers, new)
        left &= ~sum(step.cells for step in new)
    return _pruned(steps, wanted)[0]


def _names(field: Field, cells: int) -> str:
    return listing(map(field.name, members(cells)))


def _mines(field: Field, cells: int) -> str:
    return f"{'mines' if cells & cells - 1 else 'a mine'} at {_names(field, cells)}"


def _fact(field: Field, cells: int, mine: bool) -> str:
    kinds = ("are safe", "are mines") if cells & cells - 1 else ("is safe", "is a mine")
    return f"{_names(field, cells)} {kinds[mine]}"


def _label(field: Field, number: Number) -> str:
    return f"{number.shown or 'blank'} at {field.name(number.cell)}"


def _needs(field: Field, number: Number) -> str:
    """`2 at C4 has a mine at B3 and needs 1 more among B4 and B5`."""
    among = f"among {_names(field, number.rest)}"
    if not number.mines:
        return f"{_label(field, number)} needs {counted(number.need, 'mine')} {among}"
    return f"{_label(field, number)} has {_mines(field, number.mines)} and needs {number.need} more {among}"


def _reason(field: Field, number: Number, short: bool) -> str:
    """How many mines a number has, or if it is `short` of cells, which ones it has."""
    label, room = _label(field, number), number.mines | number.rest
    if short:
        apart = f", as {_fact(field, number.safe, False)}" if number.safe else ""
        left = f"only {_names(field, room)}" if room else "no cell left"
        return f"The {label} has {left} for its {'mine' if number.shown == 1 else 'mines'}{apart}"
    if not number.shown:
        return f"The {label} allows no mines"
    return f"The {label} already touches {counted(number.mines.bit_count(), 'mine')}, at {_names(field, number.mines)}"


def _sentences(field: Field, steps: Sequence[Step], also: str = "") -> Iterator[str]:
    for at, (cells, mine, _, numbers, trial) in enumerate(steps):
        if not cells:
            yield f"{_reason(field, numbers[0], not mine)}, which is too {'many' if mine else 'few'}."
        elif trial:
            yield f"Suppose {also}that {_fact(field, cells, not mine)}."
            yield from _sentences(field, trial, "also ")
            yield f"That supposition fails, so {_fact(field, cells, mine)}."
        elif len(numbers) == 1:
            yield f"{_reason(field, numbers[0], mine)}, so {_fact(field, cells, mine)}."
        else:
            a, b = numbers
            if not at or steps[at - 1].numbers != numbers:
                yield f"The {_needs(field, a)}; the {_needs(field, b)}."
            shared, fact = _names(field, a.rest & b.rest), _fact(field, cells, mine)
            if mine:
                yield f"The {_label(field, b)} allows at most {counted(b.need, 'mine')} among {shared}, so {fact}."
            else:
                forced = f"The {_label(field, a)} puts at least {counted(b.need, 'mine')} among {shared}"
                yield f"{forced}, which completes the {_label(field, b)}, so {fact}."


def _doubts(field: Field, cells: int) -> Iterator[str]:
    """For each uncertain cell, the difference between two layouts that fit and disagree about it."""
    verdicts = deduce(field.rows)
    sure, mines = sum(1 << cell for cell in verdicts), sum(verdicts[cell].mine << cell for cell in verdicts)
    open_clues = [(at, near & ~sure, n - (near & mines).bit_count()) for at, near, n in clues(field) if near & ~sure]
    while cells:
        open_clues.sort(key=lambda clue: not clue[1] & cells)
        seen, layouts = enumerate_group(open_clues)
        while bit := cells & seen & -(cells & seen):
            mined, clear = [x for x in layouts if x & bit], [x for x in layouts if not x & bit]
            second = min(clear, key=lambda layout: (layout ^ mined[0]).bit_count())
            first = min(mined, key=lambda layout: (layout ^ second).bit_count())
            either, other = first & ~second, second & ~first
            told, cells = cells & (either | other), cells & ~(either | other)
            ways = f"{_mines(field, either)}, or with {_mines(field, other)} instead"
            yield f"{_names(field, told)} could go either way: the numbers can be met with {ways}."


def working(field: Field, cells: Iterable[int]) -> list[str]:
    """Sentences that settle these covered cells, each of which touches a number, or show that they cannot be told."""
    verdicts, asked = deduce(field.rows), list(cells)
    sure, unsure = (sum(1 << cell for cell in asked if (cell in verdicts) == known) for known in (True, False))
    return [*_sentences(field, _proof(field, sure)), *_doubts(field, unsure)]
