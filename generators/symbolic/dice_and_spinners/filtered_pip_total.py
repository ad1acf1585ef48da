from trace_tasks_core import Draws, Guesses, Levels, Solution, listing, mention, require

from .dice import DIE_COLOURS, Die
from .throws import CUBES, Throw, ThrowTask

State = Throw

_FACES = {"even_faces": (2, 4, 6), "odd_faces": (1, 3, 5)}


def _faces(dice: dict[str, int]) -> list[str]:
    return [mention(dice[name], name) for name in sorted(dice, key=dice.__getitem__)]


class DiceFilteredPipTotalTask(ThrowTask):
    """Add up the pips of the dice that have one color and show an even, or an odd, number."""

    queries = tuple(_FACES)
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("counting", "filtering", "aggregation")
    levels = CUBES | Levels(
        dice=(5, 8, 11, 15, 20, 24, 40, 70, 120, 160),
        colours=(2, 2, 3, 3, 4, 4, 4, 4, 3, 3),
        least_total=(0, 0, 0, 0, 0, 6, 12, 20, 34, 46),
        greatest_total=(8, 12, 18, 24, 30, 32, 40, 50, 70, 86),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        asked, *others = draws.setup.sample(list(DIE_COLOURS), draws.level.colours)
        rng, faces = draws.answer, _FACES[query]
        left = draws.aim(range(draws.level.least_total, draws.level.greatest_total + 1, faces[0]))
        # Two dice always meet just one condition. The others miss at random, until they are needed for the total.
        dice = [Die(asked, 7 - rng.pick(faces)), Die(rng.pick(others), rng.pick(faces))]
        for _ in range(draws.level.dice - 2):
            colour, face, pips = rng.pick([asked, *others]), rng.pick(faces), rng.integer(1, 6)
            if left:
                face = max(fitting for fitting in faces if fitting <= min(face, left))
                dice.append(Die(asked, face))
                left -= face
            else:
                dice.append(Die(colour, 7 - face if colour == asked else pips))
        require(not left)
        return State(tuple(draws.setup.shuffled(dice)), asked, draws.level.as_cubes)

    def solve(self, state: State, query: str) -> Solution:
        asked, parity = state.asked_colour, query.removesuffix("_faces")
        found = {name: pips for name, pips in state.asked().items() if pips in _FACES[query]}
        missed = {name: pips for name, pips in state.asked().items() if name not in found}
        total, other = sum(found.values()), "odd" if parity == "even" else "even"
        steps = [f"Of the {asked} dice, leave out the {other} {listing(_faces(missed))}."]
        if len(found) > 1:
            steps.append(f"The {parity} ones add up to {' + '.join(_faces(found))} = {total}.")
        else:
            steps.append(f"Only the {_faces(found)[0]} is {parity}." if found else f"No {asked} die is {parity}.")
        return Solution(total, list(found), steps)

    def meaning(self, state: State) -> object:
        return sorted((die.colour == state.asked_colour, die.pips) for die in state.dice)

    def partial(self, state: State, query: str) -> Guesses:
        coloured = list(state.asked().values())
        matches = [pips for pips in coloured if pips in _FACES[query]]
        fitting = [die.pips for die in state.dice if die.pips in _FACES[query]]
        return {
            "colour ignored, and any one die left out": [sum(fitting) - pips for pips in fitting],
            "parity ignored, and any one die left out": [sum(coloured) - pips for pips in coloured],
            "first two matches only": sum(matches[:2]),
            "each match taken as the middle face": len(matches) * _FACES[query][1],
        }
