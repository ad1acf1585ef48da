from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Thing, Things
from trace_tasks_core.draw import Box, Canvas, Look, text_options
from trace_tasks_core.draw.cards import FourCards

from .close_options import close_options
from .organics import EVERY_SIZE, HEAPED_SIZES, RECIPES, arrangement_of
from .reactions import Reaction, balances, totals
from .rivals import sized_rivals
from .scene import HEAP_CANVASES, EquationTask, Shown, draw_shown, molecules, reading, tally
from .spots import Arrangement

_THIRD_ELEMENTS = ("O", "O", "O", "S")


@dataclass(frozen=True)
class State:
    reaction: Reaction
    options: tuple[tuple[int, ...], ...]
    arrangement: Arrangement = "rows"

    def passing(self, *surpluses: list[int]) -> list[str]:
        """The options that balance these elements."""
        lettered = zip(LETTERS, self.options, strict=False)
        return [letter for letter, option in lettered if all(balances(row, option) for row in surpluses)]

    def trial(self, option: Thing[tuple[int, ...]]) -> str:
        """The step that tries an option: the first element that it leaves uneven, or else every element."""
        rows = self.reaction.surpluses()
        uneven = [element for element, row in rows.items() if not balances(row, option.value)]
        tallies = "; ".join(tally(element, rows[element], option.value) for element in uneven[:1] or rows)
        return f"With option {option}, {tallies}{', so it fails' if uneven else ''}."


@dataclass(frozen=True)
class AtomTotal:
    element: str
    reactants: int
    products: int


@dataclass(frozen=True)
class ReactionTrace:
    reactants: tuple[str, ...]
    products: tuple[str, ...]
    coefficients: tuple[int, ...]
    atom_totals: tuple[AtomTotal, ...]


@dataclass(frozen=True)
class OptionTrace:
    label: str
    coefficients: tuple[int, ...]
    balances: bool


@dataclass(frozen=True)
class Metadata:
    reaction: ReactionTrace
    options: tuple[OptionTrace, ...]


@dataclass(frozen=True)
class Trace:
    chemical_equation_metadata: Metadata


@dataclass(frozen=True)
class RenderMap:
    option_bboxes_px: FourCards
    molecule_bboxes_px: tuple[Box, ...]


class ChemicalEquationBalancedOptionLabelTask(EquationTask[State]):
    """Pick the coefficients that balance an equation whose molecules are drawn as atom chips."""

    answer_type = "string"
    annotation_type = "bbox"
    reasoning = ("formula_evaluation",)
    # With three elements, four options cannot foil every way of leaving one out, so some levels have two.
    levels = EVERY_SIZE | Levels(third_element_share=(*[0.0] * 7, 0.25, 1.0, 1.0))
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size, right = draws.level.reaction_size, draws.aim_option(4)
        if size not in HEAPED_SIZES:
            reactions = draws.once(sized_rivals, size, draws.split, 4)
            return State(reactions[right], tuple(reaction.coefficients for reaction in reactions))
        third = draws.setup.pick(_THIRD_ELEMENTS)
        elements = ("C", "H", third) if draws.setup.chance(draws.level.third_element_share) else ("C", "H")
        close = draws.once(close_options, RECIPES[size], elements)
        return State(close.balanced_by(draws.answer, right), tuple(close.options), arrangement_of(size))

    def solve(self, state: State, query: str) -> Solution:
        rows, lettered = state.reaction.surpluses().values(), zip(LETTERS, state.options, strict=False)
        options = Things("option", (Thing(f"option_{letter}", letter, option) for letter, option in lettered))
        tried = options.say(reading(state.reaction), *map(state.trial, options))
        return tried.where("every element balances", lambda option: all(balances(row, option) for row in rows)).label()

    def shown(self, state: State) -> Shown:
        cards, left = molecules(state.reaction), state.reaction.reactant_count
        options = [", ".join(map(str, option)) for option in state.options]
        return Shown(cards, left, [None] * len(cards), options, state.arrangement, narrow_o=True)

    def draw(self, state: State, look: Look) -> Canvas:
        rng, shown, count = look.layout, self.shown(state), len(state.reaction.formulas)
        sizes = ((896, 672), (1120, 672), (896, 896)) if count < 5 else ((1120, 896), (1120, 672))
        canvas = look.canvas(*rng.pick(HEAP_CANVASES.get(state.arrangement, sizes)))
        in_rows = rng.pick((2, 4)) if canvas.width > 250 * count else 2
        columns = in_rows if state.arrangement == "rows" else 4
        room, height = look.margins(canvas.box, 14, 36), 4 // columns * rng.integer(70, 88)
        first, rest = room.cut_top(height if (above := rng.chance(0.3)) else room.height - height - 12, 12)
        tray, equation = (first, rest) if above else (rest, first)
        tray = look.somewhere(tray, min(tray.width, columns * (40 * count + rng.integer(130, 240))), tray.height)
        draw_shown(canvas, look, equation, shown)
        text_options(canvas, tray.grid(columns, 4 // columns, 12), shown.options)
        return canvas

    def meaning(self, state: State) -> object:
        filled = (sorted(zip(state.reaction.formulas, option, strict=True)) for option in state.options)
        return state.reaction.sides, sorted(filled)

    def family(self, state: State) -> object:
        return state.reaction.family

    def options(self, state: State) -> tuple[tuple[int, ...], ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        rows = list(state.reaction.surpluses().values())
        guesses = {
            "first element only": state.passing(rows[0]),
            "last element only": state.passing(rows[-1]),
            "most widespread element only": state.passing(min(rows, key=lambda row: row.count(0))),
            "least widespread element only": state.passing(max(rows, key=lambda row: row.count(0))),
            "all chips counted alike": state.passing([sum(card) for card in zip(*rows, strict=True)]),
        }
        # In most real reactions the other elements settle the one that is left out, so no options could foil this.
        if state.arrangement != "rows":
            guesses["all elements but the first"] = state.passing(*rows[1:])
            guesses["all elements but hydrogen"] = state.passing(rows[0], *rows[2:])
            guesses["all elements but the last"] = state.passing(*rows[:-1])
        return guesses

    def trace(self, state: State, query: str, solution: Solution) -> Trace:
        (formulas, left, coefficients), rows = state.reaction, state.reaction.surpluses()
        sums = tuple(AtomTotal(element, *totals(row, coefficients)) for element, row in rows.items())
        lettered = zip(LETTERS, state.options, strict=False)
        options = tuple(OptionTrace(letter, option, letter == solution.answer) for letter, option in lettered)
        return Trace(Metadata(ReactionTrace(formulas[:left], formulas[left:], coefficients, sums), options))

    def render_map(self, state: State, solution: Solution, canvas: Canvas) -> RenderMap:
        cards = tuple(canvas.places[f"molecule_{term}"] for term in range(len(state.reaction.formulas)))
        return RenderMap(FourCards.placed_on(canvas), cards)
