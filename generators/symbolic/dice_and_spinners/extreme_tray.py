from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Stream, Task, listing, only, require, tied_best
from trace_tasks_core.draw import Canvas, Look, option_cards

from .dice import DIE_COLOURS, Die, scatter
from .scene import TABLE, draw_table

# For each level: the trays, the fewest and most dice in one, and how far the other totals lie from the extreme one.
_LEVELS = ((4, 2, 3, (2, 5)), (4, 3, 4, (1, 4)), (4, 4, 5, (1, 4)), (6, 4, 5, (1, 4)), (6, 5, 6, (1, 3)))
_SIGNS = {"highest": 1, "lowest": -1}


@dataclass(frozen=True)
class State:
    trays: tuple[tuple[int, ...], ...]


def _throw(rng: Stream, count: int, total: int) -> tuple[int, ...]:
    require(count <= total <= 6 * count)
    faces = []
    for others in reversed(range(count)):
        faces.append(rng.integer(max(1, total - 6 * others), min(6, total - others)))
        total -= faces[-1]
    return tuple(faces)


def _best(scores: list[int], query: str) -> list[str]:
    return tied_best(LETTERS, scores, _SIGNS[query])


class DiceExtremeTrayTask(Task[State]):
    """Find the tray whose dice add up to the highest, or the lowest, total."""

    scene = TABLE
    queries = tuple(_SIGNS)
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("counting", "aggregation", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        count, fewest, most, gaps = _LEVELS[level - 1]
        rng, sign = draws.setup, _SIGNS[query]
        extreme = 7 * (fewest + most) // 4 + sign * rng.integer(0, 4)
        totals = [extreme, *(extreme - sign * rng.integer(*gaps) for _ in range(count - 1))]
        trays = [_throw(rng, rng.integer(fewest, most), total) for total in totals]
        wanted = draws.aim_option(count)
        trays[0], trays[wanted] = trays[wanted], trays[0]
        return State(tuple(trays))

    def solve(self, state: State, query: str) -> Solution:
        letter = only(_best([sum(tray) for tray in state.trays], query))
        lettered = zip(LETTERS, state.trays, strict=False)
        sums = listing(f"{label} has {' + '.join(map(str, tray))} = {sum(tray)}" for label, tray in lettered)
        total = sum(state.trays[LETTERS.index(letter)])
        return Solution(letter, f"option_{letter}", [f"Tray {sums}.", f"The {query} total is {total}."])

    def draw(self, state: State, look: Look) -> Canvas:
        rng, count, most = look.layout, len(state.trays), max(map(len, state.trays))
        layouts = ((896, 672, 2), (896, 896, 2), (1120, 672, 2)) if count == 4 else ((1120, 896, 3), (896, 896, 2))
        width, height, columns = rng.pick(layouts)
        canvas, colours = look.canvas(width, height), rng.sample(list(DIE_COLOURS), rng.pick((1, 3, 5)))
        cells = look.margins(canvas.box, 10, 48).grid(columns, count // columns, rng.integer(10, 24))
        for at, (tray, room) in enumerate(zip(state.trays, option_cards(canvas, rng.shuffled(cells)), strict=True)):
            own = rng.fork(at)
            dice = [Die(own.pick(colours), pips) for pips in tray]
            scatter(canvas, look, own, room.inset(9), dice, most, draw_table(canvas, look, room))
        return canvas

    def meaning(self, state: State) -> object:
        return sorted(sorted(tray) for tray in state.trays)

    def options(self, state: State) -> str:
        return LETTERS[: len(state.trays)]

    def partial(self, state: State, query: str) -> Guesses:
        return {
            "number of dice only": _best([len(tray) for tray in state.trays], query),
            "largest die only": _best([max(tray) for tray in state.trays], query),
            "two largest dice only": _best([sum(sorted(tray)[-2:]) for tray in state.trays], query),
            "smallest die only": _best([min(tray) for tray in state.trays], query),
        }
