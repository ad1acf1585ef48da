from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution, Task, listing, require
from trace_tasks_core.draw import Canvas, Look

from .dice import DIE_COLOURS, Die, scatter
from .scene import TABLE, draw_table

# For each level: the dice, their colours, and the largest total.
_LEVELS = ((5, 2, 8), (8, 2, 12), (11, 3, 18), (15, 3, 24), (20, 4, 30))
_FACES = {"even_faces": (2, 4, 6), "odd_faces": (1, 3, 5)}


@dataclass(frozen=True)
class State:
    dice: tuple[Die, ...]
    asked_colour: str


class DiceFilteredPipTotalTask(Task[State]):
    """Add up the pips of the dice that have one color and show an even, or an odd, number."""

    scene = TABLE
    queries = tuple(_FACES)
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("counting", "filtering", "aggregation")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        count, colour_count, largest = _LEVELS[level - 1]
        asked, *others = draws.setup.sample(list(DIE_COLOURS), colour_count)
        rng, faces = draws.answer, _FACES[query]
        left = draws.aim(range(0, largest + 1, faces[0]))
        # Two dice always meet just one condition. The others miss at random, until they are needed for the total.
        dice = [Die(asked, 7 - rng.pick(faces)), Die(rng.pick(others), rng.pick(faces))]
        for _ in range(count - 2):
            colour, face, pips = rng.pick([asked, *others]), rng.pick(faces), rng.integer(1, 6)
            if left:
                face = max(fitting for fitting in faces if fitting <= min(face, left))
                dice.append(Die(asked, face))
                left -= face
            else:
                dice.append(Die(colour, 7 - face if colour == asked else pips))
        require(not left)
        return State(tuple(draws.setup.shuffled(dice)), asked)

    def solve(self, state: State, query: str) -> Solution:
        asked, parity = state.asked_colour, query.removesuffix("_faces")
        coloured = {f"die_{at}": die.pips for at, die in enumerate(state.dice) if die.colour == asked}
        found = {name: pips for name, pips in coloured.items() if pips in _FACES[query]}
        total = sum(found.values())
        shown = (
            f"The {asked} {'die shows' if len(coloured) == 1 else 'dice show'} {listing(sorted(coloured.values()))}."
        )
        if len(found) > 1:
            added = f"The {parity} ones add up to {' + '.join(map(str, sorted(found.values())))} = {total}."
        else:
            added = f"Only the {total} is {parity}." if found else f"No {asked} die is {parity}."
        return Solution(total, list(found), [shown, added])

    def draw(self, state: State, look: Look) -> Canvas:
        count = len(state.dice)
        sizes = ((672, 448), (672, 672), (896, 448)) if count < 10 else ((896, 672), (896, 896), (1120, 672))
        canvas = look.canvas(*look.layout.pick(sizes))
        table = look.margins(canvas.box, 8, 28)
        edge = draw_table(canvas, look, table)
        for at, box in enumerate(scatter(canvas, look, look.layout, table.inset(16), state.dice, count + 1, edge)):
            canvas.place(f"die_{at}", box)
        return canvas

    def meaning(self, state: State) -> object:
        return sorted((die.colour == state.asked_colour, die.pips) for die in state.dice)

    def slots(self, state: State) -> dict[str, str]:
        return {"color": state.asked_colour}

    def partial(self, state: State, query: str) -> Guesses:
        coloured = [die.pips for die in state.dice if die.colour == state.asked_colour]
        fitting = [die.pips for die in state.dice if die.pips in _FACES[query]]
        return {
            "colour ignored, and any one die left out": [sum(fitting) - pips for pips in fitting],
            "parity ignored, and any one die left out": [sum(coloured) - pips for pips in coloured],
            "first two matches only": sum([pips for pips in coloured if pips in _FACES[query]][:2]),
        }
