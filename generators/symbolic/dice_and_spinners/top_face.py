from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, mention, only

from .dice import DIE_COLOURS, Die
from .throws import CUBES, Throw, ThrowTask

_FACES = range(1, 7)


class DiceTopFaceTask(ThrowTask):
    """Read the pips on top of the only die of one color."""

    answer_type = "integer"
    annotation_type = "bbox"
    reasoning = ("reading",)
    levels = CUBES | Levels(dice=(3, 5, 9, 14, 20, 20, 40, 70, 120, 160))

    def sample(self, draws: Draws, query: str, level: int) -> Throw:
        asked, *others = draws.setup.shuffled(DIE_COLOURS)
        dice = [Die(draws.setup.pick(others), draws.answer.pick(_FACES)) for _ in range(draws.level.dice - 1)]
        dice.insert(draws.setup.below(draws.level.dice), Die(asked, draws.aim(_FACES)))
        return Throw(tuple(dice), asked, draws.level.as_cubes)

    def solve(self, state: Throw, query: str) -> Solution:
        name, pips = only(state.asked().items())
        die = mention(f"The {state.asked_colour} die", name)
        return Solution(pips, name, [f"{die} has {counted(pips, 'pip')} on top."])

    def meaning(self, state: Throw) -> object:
        return state.asked_colour, sorted((die.colour, die.pips) for die in state.dice)

    def partial(self, state: Throw, query: str) -> Guesses:
        return {"colour ignored": [die.pips for die in state.dice]}
