from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import isqrt

from trace_tasks_core import Draws, Guesses, Solution, mention, require

from .organics import EVERY_SIZE, HEAPED_SIZES, RECIPES, arrangement_of, coefficient_sets, draft, filled, rows_making
from .reactions import SIZES, Reaction, sized, totals
from .scene import EquationTask, Shown, molecules, reading, tally
from .spots import Arrangement

# Real reactions seldom need a 5 or a 7, and one that was scaled to do so would give it away.
_ANSWERS = (1, 2, 3, 4, 6)
# With more terms, the coefficients that are shown nearly always identify the reaction.
_MAX_TERMS = 5
_MAX_COEFFICIENT = 24
# Beside heaps, the ? box multiplies a small molecule, so that one miscounted chip changes the answer.
_SMALL_MOLECULES = ("H2O", "CO2", "O2", "H2")
_ANSWERS_BESIDE_HEAPS = range(1, 7)


@dataclass(frozen=True)
class State:
    reaction: Reaction
    hidden_term: int
    arrangement: Arrangement = "rows"

    @property
    def shown(self) -> list[int | None]:
        return [None if term == self.hidden_term else value for term, value in enumerate(self.reaction.coefficients)]

    @property
    def numbers(self) -> tuple[int, ...]:
        """What is seen without the chips: each side's coefficients in order of size, with 0 for the hidden one."""
        left, shown = self.reaction.reactant_count, [value or 0 for value in self.shown]
        return (*sorted(shown[:left]), -1, *sorted(shown[left:]))


Variants = tuple[State, ...]


def _about(size: str, split: str) -> Iterable[Reaction]:
    """The reactions of a size, and of the sizes on either side of it."""
    at = SIZES.index(size)
    return dict.fromkeys(reaction for near in SIZES[max(0, at - 1) : at + 2] for reaction in sized(near, split))


@cache
def _blanks(size: str, split: str) -> dict[tuple[int, int], dict[Variants, int]]:
    """For each number of terms and answer: the questions that show the same numbers, and their weight.

    Numbers that go with several answers weigh the most, so that knowing the usual coefficients is not enough.
    """
    alike: dict[tuple[int, ...], dict[int, list[State]]] = {}
    for reaction in _about(size, split):
        for times in (times for times in _ANSWERS if times * max(reaction.coefficients) <= _MAX_COEFFICIENT):
            scaled = reaction._replace(coefficients=tuple(times * value for value in reaction.coefficients))
            for state in (State(scaled, term) for term, value in enumerate(scaled.coefficients) if value in _ANSWERS):
                alike.setdefault(state.numbers, {}).setdefault(scaled.coefficients[state.hidden_term], []).append(state)
    found: dict[tuple[int, int], dict[Variants, int]] = {}
    for numbers, by_answer in alike.items():
        # One weight for all its answers, or the answer with the most reactions would be the one to guess.
        weight = 1 + 1000 * (len(by_answer) - 1) ** 2 * isqrt(sum(map(len, by_answer.values())))
        for answer, states in by_answer.items():
            found.setdefault((len(numbers) - 1, answer), {})[tuple(states)] = weight
    return found


def _among_heaps(draws: Draws, size: str) -> State:
    drafted = draft(draws.setup, RECIPES[size], draws.setup.pick(_SMALL_MOLECULES))
    coefficients, hidden = list(draws.setup.pick(coefficient_sets(drafted))), drafted.bulks.index(0)
    coefficients[hidden] = draws.aim(_ANSWERS_BESIDE_HEAPS)
    others = {element: rows_making(0, drafted.allowed(element), drafted.signed(coefficients)) for element in ("N", "O")}
    return State(filled(draws.answer, drafted, coefficients, others), hidden, arrangement_of(size))


class ChemicalEquationMissingCoefficientTask(EquationTask[State]):
    """Find the one hidden coefficient of a balanced equation whose molecules are drawn as atom chips."""

    answer_type = "integer"
    annotation_type = "bbox_map"
    roles = ("missing_coefficient", "molecule")
    reasoning = ("counting", "formula_evaluation")
    levels = EVERY_SIZE
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size = draws.level.reaction_size
        if size in HEAPED_SIZES:
            return _among_heaps(draws, size)
        blanks = _blanks(size, draws.split)
        count = min(_MAX_TERMS, len(draws.setup.pick(sized(size, draws.split)).formulas))
        require(all((count, answer) in blanks for answer in _ANSWERS))
        state = draws.answer.pick(draws.answer.weighted(blanks[count, draws.aim(_ANSWERS)]))
        order = state.reaction.shuffle(draws.setup)
        return State(state.reaction.reordered(order), order.index(state.hidden_term))

    def solve(self, state: State, query: str) -> Solution:
        term, reaction = state.hidden_term, state.reaction
        rows = [(element, row) for element, row in reaction.surpluses().items() if row[term]]
        element, row = max(rows, key=lambda item: item[1].count(0))
        fewer, more = sorted(totals(row, [value or 0 for value in state.shown]))
        each = abs(row[term])
        coefficient = (more - fewer) // each
        box, molecule = mention("the ? box", f"slot_{term}"), mention(reaction.formulas[term], f"molecule_{term}")
        steps = [
            reading(reaction),
            f"The molecule after {box} is {molecule}, which holds {each} {element}.",
            f"Without it, {tally(element, row, state.shown)}.",
            f"To make up the difference, {box} must hold ({more} − {fewer}) ÷ {each} = {coefficient}.",
        ]
        return Solution(coefficient, {"missing_coefficient": f"slot_{term}", "molecule": f"molecule_{term}"}, steps)

    def shown(self, state: State) -> Shown:
        cards, left = molecules(state.reaction), state.reaction.reactant_count
        return Shown(cards, left, state.shown, arrangement=state.arrangement, narrow_o=True)

    def meaning(self, state: State) -> object:
        return state.reaction.sides, sorted(zip(state.reaction.formulas, state.shown, strict=True))

    def family(self, state: State) -> object:
        return state.reaction.family

    def partial(self, state: State, query: str) -> Guesses:
        left, numbers = state.reaction.reactant_count, list(filter(None, state.shown))
        surplus = sum((value or 0) * (1 if term < left else -1) for term, value in enumerate(state.shown))
        return {
            "copy a shown coefficient": numbers,
            "copy the commonest coefficient": Counter(numbers).most_common(1)[0][0],
            "balance molecules, not atoms": abs(surplus),
        }
