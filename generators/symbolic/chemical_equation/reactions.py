"""The bank of real reactions, which `scripts/write_reactions.py` writes, and their arithmetic."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from operator import mul
from pathlib import Path
from typing import NamedTuple

from trace_tasks_core import Levels, Stream
from trace_tasks_core.errors import DefinitionError
from trace_tasks_core.splits import family_split

SCENE_ID = "chemical_equation"
HEADER = "# Reaction bank, format 1. Written by scripts/write_reactions.py."

# For each size of reaction, from the smallest: the least and most chips in the picture, by the number of terms.
_CHIPS = {
    "tiny": {3: (0, 11), 4: (0, 12)},
    "small": {3: (9, 99), 4: (11, 18)},
    "medium": {4: (17, 26), 5: (0, 19)},
    "large": {4: (25, 99), 5: (17, 26)},
    "huge": {5: (25, 99), 6: (0, 99)},
}
SIZES = tuple(_CHIPS)
BY_SIZE = Levels(reaction_size=SIZES)
_BANK = Path(__file__).with_name("reactions.txt")
_PART = re.compile(r"(?:([A-Z][a-z]?)|\((\w+)\))(\d*)")


@cache
def atoms(formula: str) -> tuple[tuple[str, int], ...]:
    """Each element of a formula with its count, in order of appearance."""
    counts: dict[str, int] = {}
    for symbol, group, times in _PART.findall(formula):
        for element, count in atoms(group) if group else ((symbol, 1),):
            counts[element] = counts.get(element, 0) + count * int(times or 1)
    return tuple(counts.items())


class Reaction(NamedTuple):
    """Formulas and their coefficients. The first `reactant_count` stand before the arrow."""

    formulas: tuple[str, ...]
    reactant_count: int
    coefficients: tuple[int, ...]

    def __str__(self) -> str:
        terms = [f"{times} {formula}" for times, formula in zip(self.coefficients, self.formulas, strict=True)]
        return f"{' + '.join(terms[: self.reactant_count])} -> {' + '.join(terms[self.reactant_count :])}"

    @property
    def shape(self) -> tuple[int, int]:
        """How many reactants, and how many terms in all."""
        return self.reactant_count, len(self.formulas)

    @property
    def sides(self) -> tuple[tuple[str, ...], ...]:
        """The reactants and the products, whatever their order."""
        return tuple(sorted(self.formulas[: self.reactant_count])), tuple(sorted(self.formulas[self.reactant_count :]))

    @property
    def family(self) -> object:
        """What decides the split. A reaction and its reverse have the same coefficients, so they share one."""
        return sorted(self.sides)

    def surpluses(self) -> dict[str, list[int]]:
        """For each element, its count in each term: positive among the reactants, negative among the products."""
        rows: dict[str, list[int]] = {}
        for term, formula in enumerate(self.formulas):
            sign = 1 if term < self.reactant_count else -1
            for element, count in atoms(formula):
                rows.setdefault(element, [0] * len(self.formulas))[term] = sign * count
        return rows

    def orders(self) -> Iterator["Reaction"]:
        """Every way to write it: each side's terms in any order."""
        for left in permutations(range(self.reactant_count)):
            for right in permutations(range(self.reactant_count, len(self.formulas))):
                yield self.reordered(left + right)

    def shuffle(self, rng: Stream) -> list[int]:
        """A random order of the terms that keeps each on its side."""
        return sorted(rng.shuffled(range(len(self.formulas))), key=lambda term: term >= self.reactant_count)

    def reordered(self, order: Sequence[int]) -> "Reaction":
        """With the terms at these positions, in turn."""
        formulas, coefficients = tuple(self.formulas[at] for at in order), tuple(self.coefficients[at] for at in order)
        return Reaction(formulas, self.reactant_count, coefficients)


def totals(surplus: Sequence[int], coefficients: Sequence[int]) -> tuple[int, int]:
    """An element's atoms before and after the arrow."""
    parts = list(map(mul, surplus, coefficients))
    return sum(part for part in parts if part > 0), -sum(part for part in parts if part < 0)


def balances(surplus: Sequence[int], coefficients: Sequence[int]) -> bool:
    """Whether an element has as many atoms before the arrow as after it."""
    return sum(map(mul, surplus, coefficients)) == 0


@cache
def bank(path: Path = _BANK) -> tuple[Reaction, ...]:
    """Every reaction."""
    header, *lines = path.read_text(encoding="utf-8").splitlines()
    if header != HEADER:
        raise DefinitionError(f"{path} is in another format; write it again with scripts/write_reactions.py.")
    reactions = []
    for line in lines:
        words = line.split()
        reactions.append(Reaction(tuple(words[2::3]), words.index("->") // 3, tuple(map(int, words[1::3]))))
    return tuple(reactions)


@cache
def _chips(formula: str) -> int:
    return sum(count for _, count in atoms(formula))


@cache
def sized(size: str, split: str) -> tuple[Reaction, ...]:
    """The reactions of a size that lie in a split."""
    found = []
    for reaction in bank():
        least, most = _CHIPS[size].get(len(reaction.formulas), (0, 0))
        if least <= sum(map(_chips, reaction.formulas)) <= most and family_split(SCENE_ID, reaction.family) == split:
            found.append(reaction)
    return tuple(found)


def shelf(level: int, split: str) -> tuple[Reaction, ...]:
    """The reactions of a level's size that lie in a split."""
    return sized(BY_SIZE.at(level, {}).reaction_size, split)
