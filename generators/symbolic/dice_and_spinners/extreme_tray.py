from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Task, listing, mention, only, tied_best
from trace_tasks_core.draw import Canvas, Look, option_cards

from .dice import DIE_COLOURS, Die, scatter, scatter_cubes
from .scene import TABLE, draw_table
from .throws import CUBES, faces_totalling

_SIGNS = {"highest": 1, "lowest": -1}
# A canvas's width and height, and its columns of trays.
_FOUR_TRAYS = ((896, 672, 2), (896, 896, 2), (1120, 672, 2))
_SIX_TRAYS = ((1120, 896, 3), (896, 896, 2))
_LARGE_TRAYS = ((1568, 1120, 3), (1344, 1120, 3))
_SMALL_TRAY = 6
_ROOM_PER_CUBE = 1.2


@dataclass(frozen=True)
class State:
    trays: tuple[tuple[int, ...], ...]
    as_cubes: bool = False


def _best(scores: list[int], query: str) -> list[str]:
    return tied_best(LETTERS, scores, _SIGNS[query])


class DiceExtremeTrayTask(Task[State]):
    """Find the tray whose dice add up to the highest, or the lowest, total."""

    scene = TABLE
    queries = tuple(_SIGNS)
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("counting", "aggregation", "ranking")
    levels = CUBES | Levels(
        trays=(4, 4, 4, 6, 6, 6, 6, 6, 6, 6),
        fewest_dice=(2, 3, 4, 4, 5, 6, 9, 13, 18, 26),
        most_dice=(3, 4, 5, 5, 6, 7, 10, 15, 20, 28),
        least_gap=(2, 1, 1, 1, 1, 1, 1, 1, 1, 1),
        greatest_gap=(5, 4, 4, 4, 3, 3, 3, 2, 2, 2),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        count, fewest, most = draws.level.trays, draws.level.fewest_dice, draws.level.most_dice
        gaps = draws.level.least_gap, draws.level.greatest_gap
        rng, sign = draws.setup, _SIGNS[query]
        extreme = 7 * (fewest + most) // 4 + sign * rng.integer(0, 4)
        totals = [extreme, *(extreme - sign * rng.integer(*gaps) for _ in range(count - 1))]
        trays = [faces_totalling(rng, rng.integer(fewest, most), total) for total in totals]
        wanted = draws.aim_option(count)
        trays[0], trays[wanted] = trays[wanted], trays[0]
        return State(tuple(trays), draws.level.as_cubes)

    def solve(self, state: State, query: str) -> Solution:
        totals = dict(zip(LETTERS, map(sum, state.trays), strict=False))
        letter = only(_best(list(totals.values()), query))
        rival = max((label for label in totals if label != letter), key=lambda label: _SIGNS[query] * totals[label])
        steps = [
            f"Tray {mention(label, f'option_{label}')} has {' + '.join(map(str, tray))} = {sum(tray)}."
            for label, tray in zip(totals, state.trays, strict=True)
        ]
        steps.append(f"The {query} total is {totals[letter]} in {letter}, and the next is {totals[rival]} in {rival}.")
        return Solution(letter, f"option_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        rng, count, most = look.layout, len(state.trays), max(map(len, state.trays))
        small = _FOUR_TRAYS if count == 4 else _SIX_TRAYS
        width, height, columns = rng.pick(small if most <= _SMALL_TRAY and not state.as_cubes else _LARGE_TRAYS)
        columns = columns if count % columns == 0 else 2
        lay, most = (scatter_cubes, round(_ROOM_PER_CUBE * most)) if state.as_cubes else (scatter, most)
        canvas, colours = look.canvas(width, height), rng.sample(list(DIE_COLOURS), rng.pick((1, 3, 5)))
        cells = look.margins(canvas.box, 10, 48).grid(columns, count // columns, rng.integer(10, 24))
        for at, (tray, room) in enumerate(zip(state.trays, option_cards(canvas, rng.shuffled(cells)), strict=True)):
            own = rng.fork(at)
            dice = [Die(own.pick(colours), pips) for pips in tray]
            lay(canvas, look, own, room.inset(9), dice, most, draw_table(canvas, look, room))
        return canvas

    def in_words(self, state: State) -> str:
        lines = [f"{label}: {listing(tray)}." for label, tray in zip(LETTERS, state.trays, strict=False)]
        return "\n".join(["Lettered trays of dice. For each tray, the pips on top of each die:", *lines])

    def prompt_notes(self, state: State) -> list[str]:
        return ["cubes"] if state.as_cubes else []

    def meaning(self, state: State) -> object:
        return sorted(sorted(tray) for tray in state.trays)

    def options(self, state: State) -> str:
        return LETTERS[: len(state.trays)]

    def partial(self, state: State, query: str) -> Guesses:
        return {
            "number of dice only": _best([len(tray) for tray in state.trays], query),
            "largest die only": _best([max(tray) for tray in state.trays], query),
            "two largest dice only": _best([sum(sorted(tray)[-2:]) for tray in state.trays], query),
            "sixes less ones": _best([tray.count(6) - tray.count(1) for tray in state.trays], query),
            "smallest die only": _best([min(tray) for tray in state.trays], query),
        }
