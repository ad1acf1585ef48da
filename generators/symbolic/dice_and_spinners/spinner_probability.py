from dataclasses import dataclass
from fractions import Fraction

from trace_tasks_core import Draws, Guesses, Solution, Task, counted, listing, require
from trace_tasks_core.draw import Canvas, Look

from .scene import TABLE, draw_table
from .spinners import MARKS, Sector, draw_spinner

# The steps that the sectors span, for each level.
_STEPS = ((1,) * 6, (1,) * 6 + (2,), (1,) * 6 + (2,) * 3, (1,) * 7 + (2, 2, 2, 3), (1,) * 9 + (2, 2, 2, 2, 3))
_JOINS = {"color_and_number": all, "color_or_number": any}


@dataclass(frozen=True)
class State:
    sectors: tuple[Sector, ...]
    asked_colour: str
    threshold: int

    def meets(self, sector: Sector) -> tuple[bool, bool]:
        return sector.colour == self.asked_colour, sector.number > self.threshold

    def share(self, chosen: list[Sector]) -> Fraction:
        return Fraction(sum(sector.steps for sector in chosen), sum(sector.steps for sector in self.sectors))


class SpinnerProbabilityTask(Task[State]):
    """Find the probability that a spinner stops on a sector that meets both, or either, of two conditions."""

    scene = TABLE
    queries = tuple(_JOINS)
    answer_type = "fraction"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        asked, *others = draws.setup.sample(list(MARKS), 3 if level < 3 else 4)
        threshold, total = draws.setup.integer(3, 6), sum(_STEPS[level - 1])
        rng, join, sectors = draws.answer, _JOINS[query], []
        counts = range(total // 2 + 1) if join is all else range(total // 2 - 1, total)
        left = int(total * draws.aim([Fraction(count, total) for count in counts]))
        cases = ((True, True), (True, False), (False, True), (False, False))
        for steps in rng.shuffled(_STEPS[level - 1]):
            wins = steps <= left
            left -= steps * wins
            coloured, large = rng.pick([case for case in cases if join(case) == wins])
            number = rng.integer(threshold + 1, 9) if large else rng.integer(1, threshold)
            sectors.append(Sector(number, steps, rng.pick([asked] if coloured else others)))
        state = State(tuple(draws.setup.shuffled(sectors)), asked, threshold)
        require(not left and {(True, False), (False, True)} <= set(map(state.meets, sectors)))
        return state

    def solve(self, state: State, query: str) -> Solution:
        won = {f"sector_{at}": each for at, each in enumerate(state.sectors) if _JOINS[query](state.meets(each))}
        steps, total = sum(each.steps for each in won.values()), sum(each.steps for each in state.sectors)
        condition = f"{state.asked_colour} {query.split('_')[1]} above {state.threshold}"
        named = listing(f"{each.colour} {each.number} ({counted(each.steps, 'step')})" for each in won.values())
        working = [
            f"The pegs divide the circle into {total} equal steps.",
            f"Looking for {condition} finds {named}." if won else f"No sector is {condition}.",
            f"That is {steps} of the {total} steps.",
        ]
        return Solution(Fraction(steps, total), list(won), working)

    def draw(self, state: State, look: Look) -> Canvas:
        small = sum(sector.steps for sector in state.sectors) <= 12
        canvas = look.canvas(*look.layout.pick(((672, 672), (896, 896)) if small else ((896, 896),)))
        table = look.margins(canvas.box, 6, 22)
        draw_spinner(canvas, look, "sector", table.inset(14), state.sectors, draw_table(canvas, look, table))
        return canvas

    def meaning(self, state: State) -> object:
        return state.threshold, sorted((s.number, s.steps, s.colour == state.asked_colour) for s in state.sectors)

    def slots(self, state: State) -> dict[str, object]:
        return {"color": state.asked_colour, "symbol": MARKS[state.asked_colour][1], "threshold": state.threshold}

    def partial(self, state: State, query: str) -> Guesses:
        won = [sector for sector in state.sectors if _JOINS[query](state.meets(sector))]
        colour, number = (state.share([each for each in state.sectors if state.meets(each)[at]]) for at in (0, 1))
        # Some sector always meets just the other condition, so one condition alone is off by a step or more.
        step = Fraction(-1 if _JOINS[query] is all else 1, sum(sector.steps for sector in state.sectors))
        return {
            "colour only, moved by a step": colour + step,
            "number only, moved by a step": number + step,
            "sector sizes ignored": Fraction(len(won), len(state.sectors)),
        }
