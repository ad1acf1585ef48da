from dataclasses import dataclass, replace
from fractions import Fraction

from trace_tasks_core import Draws, Guesses, Levels, Solution, Task, listing, mention, require
from trace_tasks_core.draw import Canvas, Look

from .scene import TABLE, draw_table
from .spinners import MARKS, Sector, draw_spinner, wide_spans

_JOINS = {"color_and_number": all, "color_or_number": any}
_THRESHOLDS, _DOTTED_THRESHOLDS = range(3, 7), range(8, 13)
_MOST_PEGS = 340
"""As many as the largest spinner keeps 4 px apart."""

# The canvases for a spinner of at most so many steps.
_CANVASES = {12: ((672, 672), (896, 896)), 60: ((896, 896),), 180: ((1120, 1120),)}
_LARGE_CANVASES = ((1344, 1344),)


@dataclass(frozen=True)
class State:
    sectors: tuple[Sector, ...]
    asked_colour: str
    threshold: int
    dotted: bool = False

    def meets(self, sector: Sector) -> tuple[bool, bool]:
        return sector.colour == self.asked_colour, sector.number > self.threshold

    def share(self, chosen: list[Sector]) -> Fraction:
        return Fraction(sum(sector.steps for sector in chosen), sum(sector.steps for sector in self.sectors))


def _spans(draws: Draws) -> list[int]:
    """The steps in each sector."""
    level = draws.level
    narrow = [1] * level.one_step_sectors + [2] * level.two_step_sectors + [3] * level.three_step_sectors
    require(bool(narrow) != bool(level.wide_sectors))  # beside wide sectors, a narrow one has no room for its label
    return [*narrow, *wide_spans(draws.setup, level.wide_sectors, level.widest_sector, _MOST_PEGS)]


def _nearest_miss(state: State, won: dict[str, Sector]) -> list[str]:
    """A sentence on the sector that comes nearest to winning, if one loses."""
    lost = {f"sector_{at}": each for at, each in enumerate(state.sectors) if f"sector_{at}" not in won}
    nearest = sorted(lost, key=lambda name: (sum(state.meets(lost[name])), lost[name].number))[-1:]
    return [f"The nearest miss is {mention(lost[name].in_words(), name)}." for name in nearest]


class SpinnerProbabilityTask(Task[State]):
    """Find the probability that a spinner stops on a sector that meets both, or either, of two conditions."""

    scene = TABLE
    queries = tuple(_JOINS)
    answer_type = "fraction"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting", "formula_evaluation")
    levels = Levels(
        colours=(3, 3, 4, 4, 4, 4, 4, 5, 5, 5),
        one_step_sectors=(6, 6, 6, 7, 9, 0, 0, 0, 0, 0),
        two_step_sectors=(0, 1, 3, 3, 4, 0, 0, 0, 0, 0),
        three_step_sectors=(0, 0, 0, 1, 1, 0, 0, 0, 0, 0),
        wide_sectors=(0, 0, 0, 0, 0, 14, 15, 16, 18, 20),
        widest_sector=(1, 2, 2, 3, 3, 4, 7, 11, 16, 22),
        dotted=(False,) * 7 + (True,) * 3,
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        asked, *others = draws.setup.sample(list(MARKS), draws.level.colours)
        dotted = draws.level.dotted
        threshold, spans = draws.setup.pick(_DOTTED_THRESHOLDS if dotted else _THRESHOLDS), _spans(draws)
        # Dots stay near the threshold, where a glance cannot place them.
        lowest, highest = (threshold - 1, threshold + 2) if dotted else (1, 9)
        rng, join, sectors, total = draws.answer, _JOINS[query], [], sum(spans)
        counts = range(total // 2 + 1) if join is all else range(total // 2 - 1, total)
        if draws.level.wide_sectors:
            counts = range(total // 5, total // 2)
        left = int(total * draws.aim([Fraction(count, total) for count in counts]))
        cases = ((True, True), (True, False), (False, True), (False, False))
        for steps in rng.shuffled(spans):
            wins = steps <= left
            left -= steps * wins
            coloured, large = rng.pick([case for case in cases if join(case) == wins])
            number = rng.integer(threshold + 1, highest) if large else rng.integer(lowest, threshold)
            sectors.append(Sector(number, steps, rng.pick([asked] if coloured else others)))
        state = State(tuple(draws.setup.shuffled(sectors)), asked, threshold, dotted)
        require(not left and {(True, False), (False, True)} <= set(map(state.meets, sectors)))
        return state

    def solve(self, state: State, query: str) -> Solution:
        won = {f"sector_{at}": each for at, each in enumerate(state.sectors) if _JOINS[query](state.meets(each))}
        steps, total = sum(each.steps for each in won.values()), sum(each.steps for each in state.sectors)
        condition = f"{state.asked_colour} {query.split('_')[1]} above {state.threshold}"
        named = listing(mention(each.in_words(), name) for name, each in won.items())
        spans = " + ".join(str(each.steps) for each in state.sectors)
        working = [
            f"Going round, the sectors span {spans} = {total} equal steps.",
            f"Looking for {condition} finds {named}." if won else f"No sector is {condition}.",
            *_nearest_miss(state, won),
            f"That is {steps} of the {total} steps.",
        ]
        return Solution(Fraction(steps, total), list(won), working)

    def in_words(self, state: State) -> str:
        sectors = listing(sector.in_words() for sector in state.sectors)
        return f"A spinner whose rim is divided into equal steps. Clockwise, its sectors are {sectors}."

    def draw(self, state: State, look: Look) -> Canvas:
        total = sum(sector.steps for sector in state.sectors)
        sizes = next((sizes for limit, sizes in _CANVASES.items() if total <= limit), _LARGE_CANVASES)
        canvas = look.canvas(*look.layout.pick(sizes))
        table = look.margins(canvas.box, 6, 22)
        edge = draw_table(canvas, look, table)
        draw_spinner(canvas, look, "sector", table.inset(14), state.sectors, edge, dotted=state.dotted)
        return canvas

    def meaning(self, state: State) -> object:
        return state.threshold, sorted((s.number, s.steps, s.colour == state.asked_colour) for s in state.sectors)

    def slots(self, state: State) -> dict[str, object]:
        return {"color": state.asked_colour, "symbol": MARKS[state.asked_colour][1], "threshold": state.threshold}

    def prompt_notes(self, state: State) -> list[str]:
        return ["dotted"] if state.dotted else []

    def partial(self, state: State, query: str) -> Guesses:
        won = [sector for sector in state.sectors if _JOINS[query](state.meets(sector))]
        colour, number = (state.share([each for each in state.sectors if state.meets(each)[at]]) for at in (0, 1))
        # Some sector always meets just the other condition, so one condition alone is off by a step or more.
        step = Fraction(-1 if _JOINS[query] is all else 1, sum(sector.steps for sector in state.sectors))
        loose = replace(state, threshold=state.threshold - 1)
        return {
            "limit included": state.share([each for each in state.sectors if _JOINS[query](loose.meets(each))]),
            "colour only, moved by a step": colour + step,
            "number only, moved by a step": number + step,
            "sector sizes ignored": Fraction(len(won), len(state.sectors)),
        }
