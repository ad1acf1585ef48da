from dataclasses import replace
from statistics import multimode

from trace_tasks_core import Draws, Guesses, Solution, require

from .machine import Machine, build
from .scene import MachineTask

# For each level: the states, the symbols, and the length of the input.
_LEVELS = ((4, 2, 3), (5, 2, 5), (6, 2, 7), (7, 3, 9), (9, 3, 12))


def _likeliest(machine: Machine, word: str) -> list[int]:
    """Where the word most often ends, over all the states that it might start from."""
    return multimode(machine.run(word, state)[-1] for state in range(len(machine.names)))


class FinalStateTask(MachineTask):
    """Run a finite automaton on an input, and name the state that it ends in."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("simulation",)

    def sample(self, draws: Draws, query: str, level: int) -> Machine:
        count, symbols, length = _LEVELS[level - 1]
        inputs = [draws.setup.below(symbols) for _ in range(length)]
        require(len(set(inputs)) == symbols)
        accepting = tuple(sorted(draws.setup.sample(range(count), 1 + count // 6)))
        machine = build(draws, count, symbols)
        word = "".join(machine.alphabet[symbol] for symbol in inputs)
        visited = machine.run(word)
        # Random machines soon forget where they began, which would make the start arrow and the early symbols idle.
        require(len(set(visited)) > min(length, count) // 2 + (level < 3))
        guessed = _likeliest(machine, word) + _likeliest(machine, word[length // 2 :])
        require(visited[-1] not in guessed or draws.answer.chance(0.2))
        names, name = list(machine.names), draws.aim(sorted(machine.names))
        names[names.index(name)], names[visited[-1]] = names[visited[-1]], name
        return replace(machine, names=tuple(names), accepting=accepting, words=(word,))

    def solve(self, state: Machine, query: str) -> Solution:
        (word,), names = state.words, state.names
        visited = state.run(word)
        moves = ", ".join(f"{symbol} to {names[to]}" for symbol, to in zip(word, visited[1:], strict=True))
        steps = [f"The start arrow points at {names[state.start]}.", f"From there, the symbols lead in turn: {moves}."]
        return Solution(names[visited[-1]], state.ids(visited), steps)

    def meaning(self, state: Machine) -> object:
        return super().meaning(replace(state, accepting=()))

    def slots(self, state: Machine) -> dict[str, object]:
        return {"word": " ".join(state.words[0])}

    def partial(self, state: Machine, query: str) -> Guesses:
        (word,), names = state.words, state.names
        return {
            "the last two symbols only": names[state.run(word[-2:])[-1]],
            "where the second half leads most states": [
                names[end] for end in _likeliest(state, word[len(word) // 2 :])
            ],
            "the start arrow ignored": [names[end] for end in _likeliest(state, word)],
            "an accepting state": [names[end] for end in state.accepting],
        }
