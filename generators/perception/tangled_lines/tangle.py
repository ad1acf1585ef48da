"""Cords on a field, the things that sit on them, and where they cross."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from trace_tasks_core import LETTERS, Draws, require
from trace_tasks_core.draw.textures import random_bytes
from trace_tasks_core.seeding import Stream

from .field import SIDE_OF, Field, Route, field_for, rim_cells
from .laying import laid
from .weaving import woven

Chord = tuple[int, int]

_NAMES = LETTERS.replace("I", "")  # it could be read as the number 1
_LOOP_ROOM = 1.3  # a loop has only one way home
_FULL, _FAIR = 0.8, 0.65  # shares of the level's length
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

    def chords(self) -> list[Chord]:
        """For each of its steps, the sides by which it enters and leaves the cell."""
        cells = self.cells if self.letter else (self.cells[-1], *self.cells, self.cells[0])
        threes = zip(cells, cells[1:], cells[2:], strict=False)
        return [(SIDE_OF[before - cell], SIDE_OF[after - cell]) for before, cell, after in threes]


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
    """`asked` holds the letters that the prompt names, and `rings` the crossings that are circled."""

    field: Field
    cords: tuple[Cord, ...]
    asked: tuple[str, ...] = ()
    beads: tuple[Mark, ...] = ()
    tags: tuple[Mark, ...] = ()
    breaks: tuple[Mark, ...] = ()
    rings: tuple[Overpass, ...] = ()

    def lettered(self, letter: str) -> int:
        return [cord.letter for cord in self.cords].index(letter)

    def cell(self, at: Spot | Mark) -> int:
        return self.cords[at.cord].cells[at.step]


def _alternate(first: Chord, second: Chord) -> bool:
    low, high = sorted(first)
    return (low < second[0] < high) != (low < second[1] < high)


_CHORDS = list(permutations(range(6), 2))
_CROSSED_BY = {chord: {other for other in _CHORDS if _alternate(chord, other)} for chord in _CHORDS}


def overpasses(cords: Sequence[Cord], among: Sequence[int] | None = None) -> list[Overpass]:
    """The crossings among some of the cords, or all, with those of a cord and itself."""
    found = []
    earlier: dict[int, tuple[tuple[Chord, str, int, int], ...]] = {}
    for number in among or range(len(cords)):
        cord = cords[number]
        for step, chord in zip(cord.steps(), cord.chords(), strict=True):
            cell, height = cord.cells[step], cord.heights[step]
            there = earlier.get(cell, ())
            earlier[cell] = (*there, (chord, height, number, step))
            for other_chord, other_height, other_number, other_step in there:
                if other_chord in _CROSSED_BY[chord]:
                    own, other = Spot(number, step), Spot(other_number, other_step)
                    found.append(Overpass(own, other) if height > other_height else Overpass(other, own))
    return found


def _overpasses_in(cords: Sequence[Cord], cell: int) -> list[Overpass]:
    """The crossings in one inner cell, if no closed loop goes through it."""
    spots, pieces = [], []
    for number, cord in enumerate(cords):
        step = 0
        for _ in range(cord.cells.count(cell)):
            step = cord.cells.index(cell, step + 1)
            spots.append(Spot(number, step))
            pieces.append(cord._replace(cells=cord.cells[step - 1 : step + 2], heights=cord.heights[step - 1 :]))
    return [Overpass(spots[over.cord], spots[under.cord]) for over, under in overpasses(pieces)]


def family_of(field: Field, tips: Sequence[int]) -> object:
    """Where the letters are, and the numbers too if the field is woven. That is known first, so no work is in vain."""
    return tuple(field), sorted(tips)


def _heights(rng: Stream, routes: Sequence[Route]) -> list[str]:
    """Each cell piles up its cords in an order of its own."""
    luck = random_bytes(str(rng.word()), max(map(max, routes)) + 1).tobytes()
    piles = {cell: iter(_PILES[luck[cell] % len(_PILES)]) for cell in set().union(*routes)}
    return ["".join([next(piles[cell]) for cell in route]) for route in routes]


def _cords(rng: Stream, field: Field, tips: tuple[int, ...], loops: int, steps: int, dyes: int) -> list[Cord] | None:
    routes = woven(rng, field, tips, loops) if field.woven else laid(rng, field, tips, loops, steps)
    if routes is None:
        return None
    count = len(routes) - loops
    letters = [*_NAMES[:count], *[""] * loops]
    numbers = [*map(str, rng.shuffled(range(1, count + 1))), *[""] * loops]
    dyed = rng.shuffled(number % dyes for number in range(len(routes)))
    return list(map(Cord, letters, numbers, dyed, routes, _heights(rng, routes)))


def tangled(draws: Draws, count: int, loops: int = 0) -> Tangle:
    """So many cords and closed loops, as part of the setup, at the level's `length` and in its `colors`."""
    steps = draws.level.length
    field = field_for(draws, round((count + _LOOP_ROOM * loops) * steps))
    tips = draws.setup.sample(rim_cells(field), count * (1 + field.woven))
    while not draws.belongs(family_of(field, tips)):
        tips = draws.setup.sample(rim_cells(field), count * (1 + field.woven))
    cords = draws.once(_cords, field, tuple(tips), loops, steps, draws.level.colors)
    require(cords)
    return Tangle(field, tuple(cords or ()))


def full_length(draws: Draws, tangle: Tangle) -> list[int]:
    """The cords that were not hemmed in, by position."""
    found = [number for number, cord in enumerate(tangle.cords) if len(cord.cells) >= _FULL * draws.level.length]
    require(found)
    return found


def none_short(draws: Draws, tangle: Tangle) -> Tangle:
    """For a question that may turn on any of the cords."""
    require(min(len(cord.cells) for cord in tangle.cords) >= _FAIR * draws.level.length)
    return tangle


def midway(cord: Cord) -> range:
    """The steps that are far from the letter, and not near the number."""
    count = len(cord.cells)
    return range(count * 9 // 20, count - max(2, count // 7))


def clear_crossings(rng: Stream, cords: Sequence[Cord], among: Sequence[int]) -> Iterator[Overpass]:
    """In any order, the crossings of two of these cords that are midway along both, and have a cell to themselves."""
    far = {number: midway(cords[number]) for number in among}
    visits = Counter(cords[number].cells[step] for number in among for step in far[number])
    for cell in rng.deal([cell for cell, count in visits.items() if count > 1]):
        found = _overpasses_in(cords, cell)
        if len(found) == 1 and len({cord for cord, step in found[0] if step in far.get(cord, ())}) == 2:
            yield found[0]


def relettered(cords: Sequence[Cord], number: int, letter: str) -> tuple[Cord, ...]:
    """The cords, after one has taken a letter in exchange for its own."""
    trade = {cords[number].letter: letter, letter: cords[number].letter}
    return tuple(cord._replace(letter=trade.get(cord.letter, cord.letter)) for cord in cords)


@cache
def subsets(labels: str, most: int) -> list[tuple[str, ...]]:
    """Every choice of up to so many labels, from none on."""
    return [chosen for size in range(most + 1) for chosen in combinations(labels, size)]
