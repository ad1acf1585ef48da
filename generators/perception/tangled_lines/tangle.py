"""Cords on a field, the things that sit on them, and where they cross."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

from trace_tasks_core import LETTERS, Draws, require
from trace_tasks_core.seeding import Stream

from .field import SIDE_OF, Field, field_for, rim_cells
from .laying import laid

_NAMES = LETTERS.replace("I", "")  # it could be read as the number 1
_PILES = ("123", "132", "213", "231", "312", "321")


class Cord(NamedTuple):
    """The cells from a letter to a number, or round a closed loop, which has neither.

    `heights` has a digit for each cell, and the higher cord there lies on top. Cords of one `dye` look alike.
    """

    letter: str
    number: str
    dye: int
    cells: tuple[int, ...]
    heights: str

    def steps(self) -> range:
        """The positions of the cells that it runs right through."""
        return range(1, len(self.cells) - 1) if self.letter else range(len(self.cells))

    def sides(self, step: int) -> tuple[int, int]:
        """The sides by which it enters and leaves a cell."""
        cells, cell = self.cells, self.cells[step]
        return SIDE_OF[cells[step - 1] - cell], SIDE_OF[cells[(step + 1) % len(cells)] - cell]


class Spot(NamedTuple):
    """A cord, and one of its cells, both by position."""

    cord: int
    step: int

    @property
    def name(self) -> str:
        """What the point where the cord leaves the cell is placed as."""
        return f"spot_{self.cord}_{self.step}"


class Overpass(NamedTuple):
    over: Spot
    under: Spot

    @property
    def name(self) -> str:
        return "crossing_{}_{}_{}_{}".format(*self.over, *self.under)


class Mark(NamedTuple):
    """A bead, a tag or a break. It sits where its cord leaves the cell, which is never near a crossing."""

    label: str
    cord: int
    step: int

    @property
    def name(self) -> str:
        return Spot(self.cord, self.step).name


@dataclass(frozen=True)
class Tangle:
    """`asked` holds the letters that the prompt names, and `ring` is the crossing that is marked."""

    field: Field
    cords: tuple[Cord, ...]
    asked: tuple[str, ...] = ()
    beads: tuple[Mark, ...] = ()
    tags: tuple[Mark, ...] = ()
    breaks: tuple[Mark, ...] = ()
    ring: Overpass | None = None

    def lettered(self, letter: str) -> int:
        return [cord.letter for cord in self.cords].index(letter)

    def cell(self, at: Spot | Mark) -> int:
        return self.cords[at.cord].cells[at.step]


def _cross(first: tuple[int, int], second: tuple[int, int]) -> bool:
    low, high = first if first[0] < first[1] else first[::-1]
    return (low < second[0] < high) != (low < second[1] < high)


def sharing(cords: Sequence[Cord], among: Sequence[int]) -> Iterator[tuple[Spot, Spot]]:
    """Each two passes of these cords through one cell."""
    visits: dict[int, list[tuple[int, int]]] = {}
    for number in among:
        for step, cell in enumerate(cords[number].cells):
            visits.setdefault(cell, []).append((number, step))
    for passes in visits.values():
        for first, second in combinations(passes, 2):
            yield Spot(*first), Spot(*second)


def overpasses(cords: Sequence[Cord], among: Sequence[int] | None = None) -> list[Overpass]:
    """The crossings among some of the cords, or all, with those of a cord and itself."""
    found = []
    for first, second in sharing(cords, among or range(len(cords))):
        one, other = cords[first.cord], cords[second.cord]
        if _cross(one.sides(first.step), other.sides(second.step)):
            on_top = one.heights[first.step] > other.heights[second.step]
            found.append(Overpass(first, second) if on_top else Overpass(second, first))
    return found


def family_of(field: Field, starts: Sequence[int]) -> object:
    """Where the letters are. It is known before the cords are laid, so none are laid in vain."""
    return tuple(field), sorted(starts)


def _cords(rng: Stream, field: Field, starts: tuple[int, ...], loops: int, steps: int, dyes: int) -> list[Cord] | None:
    count = len(starts)
    routes = laid(rng, field, starts, loops, steps)
    if routes is None:
        return None
    letters = [*_NAMES[:count], *[""] * loops]
    numbers = [*map(str, rng.shuffled(range(1, count + 1))), *[""] * loops]
    dyed = rng.shuffled(number % dyes for number in range(len(routes)))
    piles: dict[int, Iterator[str]] = {}
    cords = []
    for letter, number, dye, route in zip(letters, numbers, dyed, routes, strict=True):
        piles |= {cell: iter(rng.pick(_PILES)) for cell in route if cell not in piles}
        cords.append(Cord(letter, number, dye, route, "".join([next(piles[cell]) for cell in route])))
    return cords


def tangled(draws: Draws, count: int, loops: int = 0) -> Tangle:
    """So many cords and closed loops, as part of the setup, at the level's `length` and in its `colors`."""
    steps = draws.level.length
    field = field_for(draws, (count + loops) * steps)
    starts = draws.setup.sample(rim_cells(field), count)
    while not draws.belongs(family_of(field, starts)):
        starts = draws.setup.sample(rim_cells(field), count)
    cords = draws.once(_cords, field, tuple(starts), loops, steps, draws.level.colors)
    require(cords)
    return Tangle(field, tuple(cords or ()))


def midway(cord: Cord) -> range:
    """The steps that are far from both ends."""
    count = len(cord.cells)
    return range(count * 2 // 5, count - max(2, count // 5)) if cord.letter else cord.steps()


def relettered(cords: Sequence[Cord], number: int, letter: str) -> tuple[Cord, ...]:
    """The cords, after one has taken a letter in exchange for its own."""
    trade = {cords[number].letter: letter, letter: cords[number].letter}
    return tuple(cord._replace(letter=trade.get(cord.letter, cord.letter)) for cord in cords)


@cache
def subsets(labels: str, most: int) -> list[tuple[str, ...]]:
    """Every choice of up to so many labels, from none on."""
    return [chosen for size in range(most + 1) for chosen in combinations(labels, size)]
