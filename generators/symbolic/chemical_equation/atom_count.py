from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing, mention, require
from trace_tasks_core.draw import Canvas, Look

from .organics import formula, possible
from .reactions import atoms
from .scene import EquationTask, Molecule, Shown, below_key, card_size, draw_card
from .spots import Arrangement, chip_rows, heap, in_rows
from .symbols import PITCH

_ASKED = ("C", "H", "O")
_BYSTANDERS = ("N", "N", "N", "Cl", "F", "Br")
_MOST_BYSTANDERS = 3
_CANVASES = ((672, 672), (896, 672))
_PITCHES = {"rows": (48, 52), "heaps": (32, 34, 36), "symbols": (PITCH,), "halves": (PITCH,)}
_COLUMNS, _ROWS = 6, 9


@dataclass(frozen=True)
class State:
    card: Molecule
    element: str
    arrangement: Arrangement


class ChemicalEquationAtomCountTask(EquationTask[State]):
    """Count the chips of one element on a single molecule's card."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("counting",)
    levels = Levels(
        fewest=(1, 1, 2, 2, 3, 4, 6, 9, 13, 18),
        most=(4, 5, 6, 8, 9, 11, 14, 18, 24, 30),
        arrangement=(*["rows"] * 4, *["heaps"] * 3, "symbols", "halves", "halves"),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        element, usual = draws.setup.pick(_ASKED), range(draws.level.fewest, draws.level.most + 1)
        require(usual)
        counts = {each: draws.answer.pick(usual) for each in _ASKED}
        counts[draws.answer.pick(_BYSTANDERS)] = draws.answer.integer(0, _MOST_BYSTANDERS)
        counts[element] = draws.aim(usual)
        require(possible(counts))
        return State(Molecule(*zip(*atoms(formula(counts)), strict=True)), element, draws.level.arrangement)

    def solve(self, state: State, query: str) -> Solution:
        chips = [f"chip_{at}" for at, element in enumerate(state.card.chips) if element == state.element]
        numbers = ", ".join(mention(str(number), chip) for number, chip in enumerate(chips, 1))
        others = listing(element for element in state.card.elements if element != state.element)
        steps = [
            f"The chips of {others} do not count.",
            f"Counting those of {state.element}: {numbers}.",
            f"That makes {counted(len(chips), 'atom')} of {state.element}.",
        ]
        return Solution(len(chips), chips, steps)

    def shown(self, state: State) -> Shown:
        return Shown([state.card], 1, [], arrangement=state.arrangement)

    def draw(self, state: State, look: Look) -> Canvas:
        rng, shown, counts = look.layout, self.shown(state), state.card.counts
        canvas = look.canvas(*rng.pick(_CANVASES))
        pitch = rng.pick(_PITCHES[state.arrangement])
        if state.arrangement == "rows":
            spots = in_rows(chip_rows(counts, _COLUMNS, _ROWS))
        else:
            spots = heap(rng, look["heap"], sum(counts))
        room = below_key(canvas, look, look.margins(canvas.box, 14, 36), shown)
        card = look.somewhere(room, *card_size(spots, pitch))
        for at, center in enumerate(draw_card(canvas, look, shown, 0, card, spots, pitch)):
            canvas.place(f"chip_{at}", center, size=pitch - 4)
        return canvas

    def in_words(self, state: State) -> str:
        return f"There is {state.card.in_words}."

    def slots(self, state: State) -> dict[str, str]:
        return {"element": state.element}

    def meaning(self, state: State) -> object:
        return state.card.formula, state.element

    def family(self, state: State) -> object:
        return state.card.formula

    def partial(self, state: State, query: str) -> Guesses:
        counts = state.card.counts
        return {
            "the commonest element": max(counts),
            "a third of all chips": round(sum(counts) / len(_ASKED)),
            "another element": [n for element, n in zip(*state.card, strict=True) if element != state.element],
        }
