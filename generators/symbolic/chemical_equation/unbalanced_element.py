from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core import (
    Draws,
    Guesses,
    Levels,
    Solution,
    Stream,
    Thing,
    Things,
    listing,
    mention,
    require,
    tied_best,
)

from .organics import (
    HEAPED_SIZES,
    NO_CHIPS,
    RECIPES,
    Draft,
    Recipe,
    Rows,
    arrangement_of,
    coefficient_sets,
    draft,
    filled,
    rows_making,
)
from .reactions import Reaction, totals
from .scene import EquationTask, Molecule, Shown, molecules, reading, tally
from .spots import Arrangement

_CHAIN_ELEMENTS, _HALOGENS = ("N", "O", "S"), ("F", "Cl", "Br")
_LARGEST_COEFFICIENTS = {"1_or_2": range(1, 3), "2_or_more": range(2, 20)}
# Valence lets nitrogen and the halogens be out only by an even number, so all elements are out by two.
_SURPLUSES = (2, -2)


@dataclass(frozen=True)
class State:
    """`cards` are the molecules as drawn."""

    reaction: Reaction
    cards: tuple[Molecule, ...]
    arrangement: Arrangement = "rows"

    def surpluses(self) -> dict[str, list[int]]:
        counts = [dict(zip(*card, strict=True)) for card in self.cards]
        signs = [1 if term < self.reaction.reactant_count else -1 for term in range(len(counts))]
        elements = dict.fromkeys(element for card in counts for element in card)
        return {e: [sign * card.get(e, 0) for sign, card in zip(signs, counts, strict=True)] for e in elements}

    def suspects(self) -> dict[str, list[int]]:
        """The surpluses of all but carbon and hydrogen, which are on every card and are said to balance."""
        return {element: row for element, row in self.surpluses().items() if element not in ("C", "H")}


class _Choices(NamedTuple):
    """The counts that keep each element in balance, and those that put it out."""

    drafted: Draft
    coefficients: tuple[int, ...]
    even: dict[str, Rows]
    uneven: dict[str, Rows]


def _choices(rng: Stream, recipe: Recipe, largest: range) -> _Choices:
    """Two pairs of elements. Each card has one of each pair, so that no element is on more than a few cards."""
    drafted = draft(rng, recipe)
    coefficients = rng.pick(coefficient_sets(drafted))
    require(max(coefficients) in largest)
    weights, fewest = drafted.signed(coefficients), 1 + 2 * recipe.other
    held = range(fewest, fewest + recipe.other + recipe.spread + 1)
    spare, *chain = rng.shuffled(_CHAIN_ELEMENTS)
    choices = _Choices(drafted, coefficients, {}, {})
    for pair in (chain, rng.sample((spare, *_HALOGENS), 2)):
        sides = (drafted.reactant_count, recipe.cards - drafted.reactant_count)
        dealt = [element for cards in sides for element in rng.shuffled((rng.shuffled(pair) * 2)[:cards])]
        for element in pair:
            allowed = tuple(held if each == element else NO_CHIPS for each in dealt)
            choices.even[element] = rows_making(0, allowed, weights)
            choices.uneven[element] = rows_making(rng.pick(_SURPLUSES), allowed, weights)
    return choices


class ChemicalEquationUnbalancedElementTask(EquationTask[State]):
    """Name the one element that has a different number of atoms on the two sides of an equation."""

    answer_type = "string"
    annotation_type = "bbox_set"
    reasoning = ("counting", "comparison", "formula_evaluation")
    levels = Levels(
        reaction_size=("small", "small", "medium", "large", "huge", *HEAPED_SIZES),
        largest_coefficient=("1_or_2", *["2_or_more"] * 9),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size, largest = draws.level.reaction_size, _LARGEST_COEFFICIENTS[draws.level.largest_coefficient]
        drafted, coefficients, even, uneven = draws.once(_choices, RECIPES[size], largest)
        odd = draws.aim(list(even))
        reaction = filled(draws.answer, drafted, coefficients, even | {odd: uneven[odd]})
        return State(reaction, molecules(reaction), arrangement_of(size))

    def solve(self, state: State, query: str) -> Solution:
        drawn = state.reaction._replace(formulas=tuple(card.formula for card in state.cards))
        elements = Things("element", (Thing(f"first_{name}", name, row) for name, row in state.suspects().items()))
        tallies = (f"{tally(str(element), element.value, drawn.coefficients)}." for element in elements)

        def uneven(surplus: list[int]) -> bool:
            before, after = totals(surplus, drawn.coefficients)
            return before != after

        counted = elements.say(reading(drawn), *tallies)
        odd = counted.where("the two totals differ", uneven, slips={"coefficients ignored": sum})
        cards = {f"molecule_{term}": drawn.formulas[term] for term, count in enumerate(odd.one.value) if count}
        named = listing(mention(formula, card) for card, formula in cards.items())
        return odd.say(f"Its chips are on {named}.").prove(odd.one.name, list(cards))

    def shown(self, state: State) -> Shown:
        return Shown(
            state.cards, state.reaction.reactant_count, state.reaction.coefficients, arrangement=state.arrangement
        )

    def meaning(self, state: State) -> object:
        return state.reaction.sides, sorted(state.cards)

    def family(self, state: State) -> object:
        return state.reaction.family

    def partial(self, state: State, query: str) -> Guesses:
        rows = state.suspects()
        held = [[abs(count) for count in row if count] for row in rows.values()]
        chips = list(map(sum, held))
        return {
            "chips differ by two": [element for element, row in rows.items() if abs(sum(row)) == 2],
            "chips differ the most": tied_best(rows, (abs(sum(row)) for row in rows.values())),
            "counts vary the most": tied_best(rows, (max(counts) - min(counts) for counts in held)),
            "the element with the most chips": tied_best(rows, chips),
            "the element with the fewest chips": tied_best(rows, chips, -1),
        }
