"""Made-up equations between organic molecules. Each molecule obeys the rules of valence, so it could exist."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import compress, product
from math import gcd
from operator import mul
from typing import Any, NamedTuple, cast

import numpy as np

from trace_tasks_core import Levels, Stream, require

from .reactions import SIZES, Reaction, atoms
from .spots import Arrangement

# How many more atoms of hydrogen a molecule has room for with each atom of these elements.
_ROOM_FOR_HYDROGEN = {"C": 2, "N": 1, "O": 0, "S": 0, "H": -1, "F": -1, "Cl": -1, "Br": -1}
_CHAIN_ELEMENTS, _HALOGENS = ("N", "O", "S"), ("F", "Cl", "Br")
# Valence lets nitrogen and the halogens be out only by an even number, so all elements are out by two.
_SURPLUSES = (2, -2)

NO_CHIPS = range(1)
"""What a card may have of an element that it lacks."""


class Recipe(NamedTuple):
    """Each card gets one of the `bulks`, and has at least `carbon`, `hydrogen` and `other` chips for each unit of it.

    A count may lie up to `spread` steps above that. Hydrogen's step is two, as valence fixes its parity.
    """

    cards: int
    largest_coefficient: int
    bulks: tuple[int, ...]
    carbon: int
    hydrogen: int
    other: int
    spread: int


# A size above level 5 is named for its arrangement, and for about how many chips a card has.
RECIPES = {
    "small": Recipe(cards=4, largest_coefficient=3, bulks=(1,), carbon=1, hydrogen=2, other=0, spread=2),
    "medium": Recipe(cards=5, largest_coefficient=3, bulks=(1,), carbon=1, hydrogen=2, other=0, spread=2),
    "large": Recipe(cards=5, largest_coefficient=4, bulks=(1, 2), carbon=1, hydrogen=2, other=0, spread=2),
    "huge": Recipe(cards=6, largest_coefficient=4, bulks=(1, 2), carbon=1, hydrogen=2, other=0, spread=2),
    "heaps_of_15": Recipe(cards=6, largest_coefficient=3, bulks=(2, 3), carbon=2, hydrogen=2, other=0, spread=4),
    "heaps_of_20": Recipe(cards=6, largest_coefficient=4, bulks=(2, 3), carbon=3, hydrogen=2, other=1, spread=4),
    "symbols_of_25": Recipe(cards=6, largest_coefficient=4, bulks=(2, 3), carbon=3, hydrogen=4, other=1, spread=4),
    "halves_of_35": Recipe(cards=6, largest_coefficient=4, bulks=(2, 3), carbon=4, hydrogen=4, other=2, spread=4),
    "halves_of_45": Recipe(cards=6, largest_coefficient=4, bulks=(2, 3), carbon=5, hydrogen=6, other=3, spread=4),
}
HEAPED_SIZES = tuple(size for size in RECIPES if size not in SIZES)
EVERY_SIZE = Levels(reaction_size=SIZES + HEAPED_SIZES)


def arrangement_of(size: str) -> Arrangement:
    """How the chips of a size of reaction are drawn."""
    return "rows" if size in SIZES else cast(Arrangement, size.partition("_of_")[0])


class Draft(NamedTuple):
    """An equation before its chips are chosen. The card with a bulk of zero is the `small` molecule."""

    recipe: Recipe
    reactant_count: int
    bulks: tuple[int, ...]
    small: str

    def signed(self, values: Sequence[int]) -> tuple[int, ...]:
        """Positive before the arrow, and negative after it."""
        return tuple(value if term < self.reactant_count else -value for term, value in enumerate(values))

    def allowed(self, element: str) -> tuple[range, ...]:
        """The counts that each card may have."""
        recipe, fixed = self.recipe, dict(atoms(self.small)).get(element, 0)
        unit = {"C": recipe.carbon, "H": recipe.hydrogen}.get(element, recipe.other)
        step = 2 if element == "H" else 1
        return tuple(
            range(unit * bulk, unit * bulk + step * recipe.spread + 1, step) if bulk else range(fixed, fixed + 1)
            for bulk in self.bulks
        )

    def reaction(self, rows: Mapping[str, Sequence[int]], coefficients: Sequence[int]) -> Reaction:
        """With each element's count on each card. A molecule that cannot exist turns the draw down."""
        cards = _cards(rows)
        require(all(possible(card) for card, bulk in zip(cards, self.bulks, strict=True) if bulk))
        formulas = tuple(formula(card) if bulk else self.small for card, bulk in zip(cards, self.bulks, strict=True))
        require(len(set(formulas)) == len(formulas))
        return Reaction(formulas, self.reactant_count, tuple(coefficients))


def draft(rng: Stream, recipe: Recipe, small: str = "") -> Draft:
    """Two or three cards on each side, one of which is the small molecule, if there is one."""
    bulks = [rng.pick(recipe.bulks) for _ in range(recipe.cards)]
    if small:
        bulks[rng.below(recipe.cards)] = 0
    drafted = Draft(recipe, (recipe.cards + rng.below(2)) // 2, tuple(bulks), small)
    require(coefficient_sets(drafted))
    return drafted


def coefficient_sets(drafted: Draft) -> list[tuple[int, ...]]:
    """The coefficients in lowest terms that give both sides the same bulk, so that the cards' sizes tell nothing."""
    return _evening_out(drafted.signed(drafted.bulks), drafted.recipe.largest_coefficient)


@cache
def _evening_out(bulks: tuple[int, ...], largest: int) -> list[tuple[int, ...]]:
    every = product(range(1, largest + 1), repeat=len(bulks))
    return [values for values in every if not sum(map(mul, bulks, values)) and gcd(*compress(values, bulks)) == 1]


def spare_bonds(counts: Mapping[str, int]) -> int:
    """How many more atoms of hydrogen would fit. Each ring or double bond takes the place of two."""
    return 2 + sum(_ROOM_FOR_HYDROGEN[element] * count for element, count in counts.items())


def possible(counts: Mapping[str, int]) -> bool:
    """Whether every bond finds a partner, with fewer rings and double bonds than atoms that can take part in them."""
    unsaturation, loose_end = divmod(spare_bonds(counts), 2)
    skeleton = sum(count for element, count in counts.items() if _ROOM_FOR_HYDROGEN[element] >= 0)
    others = sum(counts.values()) - counts["C"] - counts["H"]
    return not loose_end and 0 <= unsaturation < skeleton and others <= 2 * counts["C"] + 1


def formula(counts: Mapping[str, int]) -> str:
    """Carbon, hydrogen, and then the rest in alphabetical order."""
    order = sorted(counts, key=lambda element: (element != "C", element != "H", element))
    return "".join(f"{element}{counts[element] if counts[element] > 1 else ''}" for element in order if counts[element])


class Rows(NamedTuple):
    """Some ways to give each card one of its allowed counts. `ways` are their numbers among all such ways."""

    allowed: tuple[range, ...]
    ways: Any

    def pick(self, rng: Stream) -> list[int]:
        """The counts of one way."""
        way, row = int(rng.pick(self.ways)), []
        for counts in self.allowed:
            way, place = divmod(way, len(counts))
            row.append(counts[place])
        return row


def rows_making(total: int, allowed: tuple[range, ...], weights: tuple[int, ...]) -> Rows:
    """The ways whose weighted sum is the total. With none, the draw is turned down."""
    ways = np.flatnonzero(_sums(allowed, weights) == total)
    require(len(ways))
    return Rows(allowed, ways)


@lru_cache(maxsize=8)
def _sums(allowed: tuple[range, ...], weights: tuple[int, ...]) -> Any:
    sums = np.zeros(1, dtype=np.int64)
    for counts, weight in zip(allowed, weights, strict=True):
        if counts != NO_CHIPS:
            sums = (_weighted(counts, weight) + sums).ravel()
    return sums


@lru_cache(maxsize=1024)
def _weighted(counts: range, weight: int) -> Any:
    return weight * np.array(counts, dtype=np.int64)[:, None]


class Imbalances(NamedTuple):
    """The counts that keep each element in balance, and those that put it out."""

    drafted: Draft
    coefficients: tuple[int, ...]
    even: dict[str, Rows]
    uneven: dict[str, Rows]


def imbalances(rng: Stream, recipe: Recipe, largest: range) -> Imbalances:
    """Two pairs of elements. Each card has one of each pair, so that no element is on more than a few cards."""
    drafted = draft(rng, recipe)
    coefficients = rng.pick(coefficient_sets(drafted))
    require(max(coefficients) in largest)
    weights, fewest = drafted.signed(coefficients), 1 + 2 * recipe.other
    held = range(fewest, fewest + recipe.other + recipe.spread + 1)
    spare, *chain = rng.shuffled(_CHAIN_ELEMENTS)
    choices = Imbalances(drafted, coefficients, {}, {})
    for pair in (chain, rng.sample((spare, *_HALOGENS), 2)):
        sides = (drafted.reactant_count, recipe.cards - drafted.reactant_count)
        dealt = [element for cards in sides for element in rng.shuffled((rng.shuffled(pair) * 2)[:cards])]
        for element in pair:
            allowed = tuple(held if each == element else NO_CHIPS for each in dealt)
            choices.even[element] = rows_making(0, allowed, weights)
            choices.uneven[element] = rows_making(rng.pick(_SURPLUSES), allowed, weights)
    return choices


def filled(rng: Stream, drafted: Draft, coefficients: Sequence[int], others: Mapping[str, Rows]) -> Reaction:
    """An equation with one way of each of the other elements, and with carbon and hydrogen in balance."""
    weights = drafted.signed(coefficients)
    choices = {"C": rows_making(0, drafted.allowed("C"), weights), **others}
    rows = {element: choice.pick(rng) for element, choice in choices.items()}
    allowed = tuple(map(_hydrogens, _cards(rows), drafted.allowed("H"), drafted.bulks))
    rows["H"] = rows_making(0, allowed, weights).pick(rng)
    return drafted.reaction(rows, coefficients)


def _cards(rows: Mapping[str, Sequence[int]]) -> list[dict[str, int]]:
    return [dict(zip(rows, counts, strict=True)) for counts in zip(*rows.values(), strict=True)]


def _hydrogens(card: Mapping[str, int], usual: range, bulk: int) -> range:
    """The usual counts, moved to the parity that valence asks for, and down to what the card has room for."""
    room = spare_bonds(card)
    most = min(room, usual[-1] + room % 2)
    return range(most, 0, -2)[: len(usual)] if bulk else usual
