"""Finds the steps by which a player settles cells: one number at a time, then two together, then by trial."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from .rules import Field, Verdict, members, rounds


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

    @property
    def known(self) -> int:
        return self.mines | self.safe

    def given(self, mines: int, safe: int) -> "Number":
        """The same number, once more cells are known."""
        rest = self.rest
        if not rest & (mines | safe):
            return self
        return Number(self.cell, self.shown, self.mines | rest & mines, self.safe | rest & safe, rest & ~(mines | safe))


class Step(NamedTuple):
    """`cells` are mines, or safe, given the cells in `uses`.

    One or two `numbers` show it, or else a `trial` of the opposite fails. A step without cells is such a failure.
    """

    cells: int
    mine: bool
    uses: int
    numbers: tuple[Number, ...] = ()
    trial: tuple["Step", ...] = ()


def _alone(number: Number, mine: bool) -> Step:
    """The step of a number that has just enough cells left for its mines, or else has all its mines."""
    return Step(number.rest, mine, number.safe if mine else number.mines, (number,))


def _cost(step: Step) -> int:
    return step.uses.bit_count()


def _learn(numbers: Sequence[Number], steps: Iterable[Step]) -> list[Number]:
    """The numbers that had unknown cells, with what the steps show. Where steps disagree, the first holds."""
    mines = safe = 0
    for step in steps:
        new = step.cells & ~(mines | safe)
        if step.mine:
            mines |= new
        else:
            safe |= new
    return [number.given(mines, safe) for number in numbers if number.rest]


def _paired(numbers: Sequence[Number]) -> Iterator[Step]:
    """Where one number needs so many more mines than another that they fill the cells which it does not share."""
    for greater, lesser in permutations(numbers, 2):
        if not greater.rest & lesser.rest:
            continue
        unshared = greater.rest & ~lesser.rest
        if greater.need - lesser.need == unshared.bit_count():
            uses, pair = greater.known | lesser.known, (greater, lesser)
            yield Step(unshared, True, uses, pair)
            yield Step(lesser.rest & ~greater.rest, False, uses, pair)


def _direct(numbers: Sequence[Number]) -> list[Step]:
    """All that single numbers show, or failing that, all that two overlapping ones show."""
    live = [number for number in numbers if number.rest]
    steps = [_alone(number, number.need > 0) for number in live if number.need in (0, number.rest.bit_count())]
    fresh, settled = [], 0
    for step in sorted(steps or _paired(live), key=_cost):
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


def _failure(numbers: Sequence[Number]) -> Step | None:
    """A number with too many mines, or with too few cells left."""
    for number in numbers:
        if number.need < 0:
            return Step(0, True, number.mines, (number,))
        if number.need > number.rest.bit_count():
            return Step(0, False, number.safe, (number,))
    return None


def _by_trial(numbers: Sequence[Number], cell: int, mine: bool, nested: bool, supposed: int = 0) -> Step | None:
    """Prove what a cell is by supposing the opposite. Only a `nested` trial may make further suppositions."""
    steps: list[Step] = []
    new, changed = [Step(1 << cell, not mine, 0)], supposed
    while new:
        numbers = _learn(numbers, new)
        changed |= sum(step.cells for step in new)
        if failure := _failure(numbers):
            trial, uses = _pruned([*steps, failure], 0)
            return Step(1 << cell, mine, uses & ~(1 << cell), trial=tuple(trial))
        new = _direct(numbers)
        if nested and not new:
            # Numbers that no supposition has touched can be met, so the failure lies beyond one that it has.
            touched = [number.rest for number in numbers if number.rest and number.known & changed]
            inner = _by_trial(numbers, next(members(min(touched, key=int.bit_count))), False, nested, changed)
            new = [inner] if inner else []
        steps += new
    return None


def _shortest_trial(numbers: Sequence[Number], cells: int, verdicts: Mapping[int, Verdict]) -> Step:
    """The shortest trial that settles one of the cells, with no further supposition if that can be done."""
    trials: list[Step | None] = []
    for nested in (False, True):
        if not any(trials):
            trials = [_by_trial(numbers, cell, verdicts[cell].mine, nested) for cell in members(cells)]
    return min(filter(None, trials), key=lambda step: len(step.trial))


def combined_steps(numbers: Sequence[Number], wanted: int, verdicts: Mapping[int, Verdict]) -> tuple[list[Step], int]:
    """The steps that settle certain cells where single numbers have run out, and the cells that they take as given."""
    steps, left = list[Step](), wanted
    while left:
        new = _direct(numbers) or [_shortest_trial(numbers, left, verdicts)]
        steps += new
        numbers = _learn(numbers, new)
        left &= ~sum(step.cells for step in new)
    return _pruned(steps, wanted)


class Chains:
    """What single numbers settle, traced back from the cells that are wanted. `flags` and `safe` need no proof."""

    def __init__(self, field: Field, flags: int, safe: int) -> None:
        self._cells, self._around, self._opened = field.cells, field.around, field.opened
        self._rounds = rounds(field.rows)
        self._known = [(flags, safe)]
        for found in self._rounds:
            flags, safe = flags | found.mines, safe | found.safe
            self._known.append((flags, safe))

    def number(self, cell: int, depth: int = -1) -> Number:
        """An open cell as it stands after so many rounds, or after them all."""
        unopened = self._around[cell] & ~self._opened
        return Number(cell, int(self._cells[cell]), 0, 0, unopened).given(*self._known[depth])

    def steps(self, wanted: int) -> list[Step]:
        """One chain after another, each from its start."""
        steps: dict[Number, Step] = {}
        settled = sum(self._known[0])

        def settle(cell: int) -> None:
            nonlocal settled
            if settled >> cell & 1:
                return
            settled |= 1 << cell
            step = min(self._reasons(cell), key=lambda step: _cost(step._replace(uses=step.uses & ~settled)))
            for earlier in members(step.uses):
                settle(earlier)
            (number,) = step.numbers
            others = steps[number].cells if number in steps else 0
            steps[number] = step._replace(cells=others | 1 << cell)

        for cell in members(wanted):
            settle(cell)
        return list(steps.values())

    def _reasons(self, cell: int) -> list[Step]:
        """The steps that settle a cell in the first round in which any does."""
        depth = next(depth for depth, found in enumerate(self._rounds) if (found.mines | found.safe) >> cell & 1)
        found = self._rounds[depth]
        mine = bool(found.mines >> cell & 1)
        numbers = self._around[cell] & (found.short if mine else found.met)
        return [_alone(self.number(at, depth), mine) for at in members(numbers)]
