from dataclasses import dataclass
from functools import cache

from trace_tasks_core import Draws, Guesses, Solution, Task, listing, only, require
from trace_tasks_core.draw import Canvas, Look

from .reactions import Reaction, shelf, totals
from .scene import EQUATION, Molecule, draw_alone, molecules


@dataclass(frozen=True)
class State:
    """`cards` are the molecules as drawn: the reaction's, with one chip added or taken away."""

    reaction: Reaction
    cards: tuple[Molecule, ...]

    def surpluses(self) -> dict[str, list[int]]:
        counts = [dict(zip(*card, strict=True)) for card in self.cards]
        signs = [1 if term < self.reaction.reactant_count else -1 for term in range(len(counts))]
        elements = dict.fromkeys(element for card in counts for element in card)
        return {e: [sign * card.get(e, 0) for sign, card in zip(signs, counts, strict=True)] for e in elements}


@cache
def _reactions(level: int, split: str) -> list[Reaction]:
    """Those with four elements or more. Level 1 takes the plainest of level 2; from then on, coefficients matter."""
    largest = range(1, 3) if level == 1 else range(2, 20)
    reactions = shelf(max(2, level), split)
    return [each for each in reactions if len(each.surpluses()) >= 4 and max(each.coefficients) in largest]


class ChemicalEquationUnbalancedElementTask(Task[State]):
    """Name the one element that has a different number of atoms on the two sides of an equation."""

    scene = EQUATION
    answer_type = "string"
    annotation_type = "bbox_set"
    reasoning = ("counting", "comparison", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        reaction = draws.setup.pick(_reactions(level, draws.split))
        reaction = reaction.reordered(reaction.shuffle(draws.setup))
        cards, element = list(molecules(reaction)), draws.aim(list(reaction.surpluses()))
        term = draws.answer.pick([term for term, card in enumerate(cards) if element in card.elements])
        step, (elements, counts) = draws.answer.pick((-1, 1)), cards[term]
        cards[term] = Molecule(
            elements, tuple(n + step * (e == element) for e, n in zip(elements, counts, strict=True))
        )
        require(min(cards[term].counts) > 0)
        return State(reaction, tuple(cards))

    def solve(self, state: State, query: str) -> Solution:
        rows = state.surpluses()
        sums = {element: totals(row, state.reaction.coefficients) for element, row in rows.items()}
        odd = only(element for element, (before, after) in sums.items() if before != after)
        even = listing(f"{before} {element}" for element, (before, _) in sums.items() if element != odd)
        parts = [(n, value) for n, value in zip(rows[odd], state.reaction.coefficients, strict=True) if n]
        before, after = (" + ".join(f"{c} × {abs(n)}" for n, c in parts if n * sign > 0) for sign in (1, -1))
        steps = [
            f"Multiplying each card's chips by its coefficient, both sides have {even}.",
            f"But {odd} totals {before} = {sums[odd][0]} before the arrow and {after} = {sums[odd][1]} after it.",
        ]
        return Solution(odd, [f"molecule_{term}" for term, count in enumerate(rows[odd]) if count], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_alone(look, state.cards, state.reaction.reactant_count, state.reaction.coefficients)

    def meaning(self, state: State) -> object:
        return state.reaction.sides, sorted(state.cards)

    def family(self, state: State) -> object:
        return state.reaction.family

    def partial(self, state: State, query: str) -> Guesses:
        rows = state.surpluses()
        return {
            "coefficients ignored": [element for element, row in rows.items() if sum(row)],
            "the element with the most chips": max(rows, key=lambda element: sum(map(abs, rows[element]))),
        }
