from dataclasses import dataclass
from functools import cache
from itertools import product

from trace_tasks_core import Draws, Guesses, Solution, Task, listing, only, require
from trace_tasks_core.draw import Canvas, Look

from .reactions import Reaction, atoms, bank, shelf, totals
from .scene import EQUATION, Molecule, draw_alone, molecules

_DECOYS = 2
# Chips added to a card before the arrow, and to one after it.
_CHANGES = [(sign * a, sign * b) for sign in (1, -1) for a, b in ((1, 1), (1, 2), (2, 1))]


@dataclass(frozen=True)
class State:
    """`cards` are the molecules as drawn: the reaction's, with other counts for a few elements."""

    reaction: Reaction
    cards: tuple[Molecule, ...]

    def surpluses(self) -> dict[str, list[int]]:
        counts = [dict(zip(*card, strict=True)) for card in self.cards]
        signs = [1 if term < self.reaction.reactant_count else -1 for term in range(len(counts))]
        elements = dict.fromkeys(element for card in counts for element in card)
        return {e: [sign * card.get(e, 0) for sign, card in zip(signs, counts, strict=True)] for e in elements}


@cache
def _recounts(reaction: Reaction, element: str, balanced: bool) -> list[list[int]]:
    """Each way to change the element's chips on one card of each side that keeps, or breaks, its balance."""
    row, found = reaction.surpluses()[element], []
    lefts, rights = ([term for term, count in enumerate(row) if count * sign > 0] for sign in (1, -1))
    for left, right, (before, after) in product(lefts, rights, _CHANGES):
        counts = [abs(count) + before * (term == left) + after * (term == right) for term, count in enumerate(row)]
        even = before * reaction.coefficients[left] == after * reaction.coefficients[right]
        if even == balanced and min(counts[left], counts[right]) > 0:
            found.append(counts)
    return found


@cache
def _real_cards() -> frozenset[tuple[tuple[str, int], ...]]:
    return frozenset(tuple(sorted(atoms(formula))) for reaction in bank() for formula in reaction.formulas)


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
        elements = draws.setup.shuffled(reaction.surpluses())
        # Some balanced elements are recounted too, or a chemist would spot the one wrong formula without counting.
        decoys = [element for element in elements if _recounts(reaction, element, True)]
        require(len(decoys) > _DECOYS)
        rows = {element: draws.setup.pick(_recounts(reaction, element, True)) for element in decoys}
        order, odd = reaction.shuffle(draws.setup), draws.aim(elements)
        rows = dict([item for item in rows.items() if item[0] != odd][:_DECOYS])
        rows[odd] = draws.answer.pick(_recounts(reaction, odd, False))
        cards = [
            Molecule(card.elements, tuple(rows[e][term] if e in rows else n for e, n in zip(*card, strict=True)))
            for term, card in enumerate(molecules(reaction))
        ]
        return State(reaction.reordered(order), tuple(cards[term] for term in order))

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
        cards = (tuple(sorted(zip(*card, strict=True))) for card in state.cards)
        unreal = [card for card in cards if card not in _real_cards()]
        return {
            "one chip from a real formula": [
                element
                for card in unreal
                for (element, _), step in product(card, (-1, 1))
                if tuple((e, n + step * (e == element)) for e, n in card) in _real_cards()
            ],
            "coefficients ignored": [element for element, row in rows.items() if sum(row)],
            "chips differ by one": [element for element, row in rows.items() if abs(sum(row)) == 1],
            "the element with the most chips": max(rows, key=lambda element: sum(map(abs, rows[element]))),
        }
