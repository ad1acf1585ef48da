from dataclasses import dataclass
from functools import cache
from itertools import product

from trace_tasks_core import Draws, Guesses, Levels, Solution, Thing, Things, listing, mention, require

from .reactions import Reaction, atoms, bank, sized, totals
from .scene import EquationTask, Molecule, Shown, molecules, reading, tally

_DECOYS = 2
_FEWEST_ELEMENTS = 4
_LARGEST_COEFFICIENTS = {"1_or_2": range(1, 3), "2_or_more": range(2, 20)}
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
def _reactions(size: str, largest_coefficient: str, split: str) -> list[Reaction]:
    largest = _LARGEST_COEFFICIENTS[largest_coefficient]
    varied = (reaction for reaction in sized(size, split) if len(reaction.surpluses()) >= _FEWEST_ELEMENTS)
    return [reaction for reaction in varied if max(reaction.coefficients) in largest]


class ChemicalEquationUnbalancedElementTask(EquationTask[State]):
    """Name the one element that has a different number of atoms on the two sides of an equation."""

    answer_type = "string"
    annotation_type = "bbox_set"
    reasoning = ("counting", "comparison", "formula_evaluation")
    levels = Levels(
        reaction_size=("small", "small", "medium", "large", "huge"),
        largest_coefficient=("1_or_2", "2_or_more", "2_or_more", "2_or_more", "2_or_more"),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        reaction = draws.setup.pick(_reactions(draws.level.reaction_size, draws.level.largest_coefficient, draws.split))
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
        drawn = state.reaction._replace(formulas=tuple(card.formula for card in state.cards))
        elements = Things("element", (Thing(f"first_{name}", name, row) for name, row in state.surpluses().items()))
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
        return Shown(state.cards, state.reaction.reactant_count, state.reaction.coefficients)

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
            "chips differ by one": [element for element, row in rows.items() if abs(sum(row)) == 1],
            "the element with the most chips": max(rows, key=lambda element: sum(map(abs, rows[element]))),
        }
