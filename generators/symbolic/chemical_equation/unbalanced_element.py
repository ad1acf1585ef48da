from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Levels, Solution, Thing, Things, listing, mention, tied_best

from .organics import HEAPED_SIZES, RECIPES, arrangement_of, filled, imbalances
from .reactions import Reaction, balances
from .scene import EquationTask, Molecule, Shown, molecules, reading, tally
from .spots import Arrangement

_LARGEST_COEFFICIENTS = {"1_or_2": range(1, 3), "2_or_more": range(2, 20)}


@dataclass(frozen=True)
class State:
    """`cards` are the molecules as drawn."""

    reaction: Reaction
    cards: tuple[Molecule, ...]
    arrangement: Arrangement = "rows"

    @property
    def drawn(self) -> Reaction:
        """The reaction as its chips spell it."""
        return self.reaction._replace(formulas=tuple(card.formula for card in self.cards))

    def surpluses(self) -> dict[str, list[int]]:
        return self.drawn.surpluses()

    def suspects(self) -> dict[str, list[int]]:
        """The surpluses of all but carbon and hydrogen, which are on every card and are said to balance."""
        return {element: row for element, row in self.surpluses().items() if element not in ("C", "H")}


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
        drafted, coefficients, even, uneven = draws.once(imbalances, RECIPES[size], largest)
        odd = draws.aim(list(even))
        reaction = filled(draws.answer, drafted, coefficients, even | {odd: uneven[odd]})
        return State(reaction, molecules(reaction), arrangement_of(size))

    def solve(self, state: State, query: str) -> Solution:
        drawn = state.drawn
        elements = Things("element", (Thing(f"first_{name}", name, row) for name, row in state.suspects().items()))
        tallies = (f"{tally(str(element), element.value, drawn.coefficients)}." for element in elements)

        def uneven(surplus: list[int]) -> bool:
            return not balances(surplus, drawn.coefficients)

        counted = elements.say(reading(drawn), *tallies)
        odd = counted.where("the two totals differ", uneven, slips={"coefficients ignored": sum})
        cards = {f"molecule_{term}": drawn.formulas[term] for term, count in enumerate(odd.one.value) if count}
        named = listing(mention(formula, card) for card, formula in cards.items())
        return odd.say(f"Its chips are on {named}.").prove(odd.one.name, list(cards))

    def shown(self, state: State) -> Shown:
        _, left, coefficients = state.reaction
        return Shown(state.cards, left, coefficients, arrangement=state.arrangement)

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
