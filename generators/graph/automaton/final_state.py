from dataclasses import replace
from itertools import groupby, pairwise
from statistics import multimode

from trace_tasks_core import Draws, Guesses, Levels, Solution, require
from trace_tasks_core.draw.node_names import renamed

from .machine import Machine, build
from .scene import MachineTask
from .tangle import WIRING, on_lattice, permuting

_STATES_PER_ACCEPTING = 6
_FORGETFUL_SHARE = 0.2
_NEW_ARROW_SHARE = 0.7  # of a tangled run's moves, the least that follow an arrow to another state for the first time


def _likeliest(machine: Machine, word: str) -> list[int]:
    """Where the word most often ends, over all the states that it might start from."""
    return multimode(machine.run(word, state)[-1] for state in range(len(machine.names)))


def _require_memory(draws: Draws, machine: Machine, word: str, level: int) -> None:
    """Random machines soon forget where they began, which would make the start arrow and the early symbols idle."""
    visited = machine.run(word)
    require(len(set(visited)) > min(len(word), len(machine.names)) // 2 + (level < 3))
    guessed = _likeliest(machine, word) + _likeliest(machine, word[len(word) // 2 :])
    require(visited[-1] not in guessed or draws.answer.chance(_FORGETFUL_SHARE))


class FinalStateTask(MachineTask):
    """Run a finite automaton on an input, and name the state that it ends in."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("simulation",)
    levels = WIRING | Levels(
        states=(4, 5, 6, 7, 9, 9, 11, 11, 12, 13),
        symbols=(2, 2, 2, 3, 3, 3, 3, 3, 3, 3),
        length=(3, 5, 7, 9, 12, 12, 13, 14, 15, 16),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Machine:
        count, symbols, length = draws.level.states, draws.level.symbols, draws.level.length
        inputs = [draws.setup.below(symbols) for _ in range(length)]
        require(len(set(inputs)) == symbols)
        accepting = tuple(sorted(draws.setup.sample(range(count), 1 + count // _STATES_PER_ACCEPTING)))
        machine = build(draws, count, symbols) if on_lattice(draws) else permuting(draws)
        word = "".join(machine.alphabet[symbol] for symbol in inputs)
        visited = machine.run(word)
        if on_lattice(draws):
            _require_memory(draws, machine, word, level)
        else:
            require(len({(a, b) for a, b in pairwise(visited) if a != b}) >= _NEW_ARROW_SHARE * length)
        names = renamed(machine.names, {visited[-1]: draws.aim(sorted(machine.names))})
        return replace(machine, names=names, accepting=accepting, words=(word,))

    def solve(self, state: Machine, query: str) -> Solution:
        (word,) = state.words
        visited = state.run(word)
        moves = ", ".join(f"{symbol} to {state.cite(to)}" for symbol, to in zip(word, visited[1:], strict=True))
        steps = [
            f"The start arrow points at {state.cite(state.start)}.",
            f"From there, the symbols lead in turn: {moves}.",
        ]
        return Solution(state.names[visited[-1]], state.ids(visited), steps)

    def meaning(self, state: Machine) -> object:
        return super().meaning(replace(state, accepting=()))

    def slots(self, state: Machine) -> dict[str, object]:
        return {"word": " ".join(state.words[0])}

    def partial(self, state: Machine, query: str) -> Guesses:
        (word,), names = state.words, state.names
        middle = len(word) // 2

        def end(symbols: str) -> str:
            return names[state.run(symbols)[-1]]

        return {
            "the last two symbols only": end(word[-2:]),
            "the first symbol left out": end(word[1:]),
            "the middle symbol left out": end(word[:middle] + word[middle + 1 :]),
            "the last symbol left out": end(word[:-1]),
            "a repeated symbol read once": end("".join(symbol for symbol, _ in groupby(word))),
            "read from right to left": end(word[::-1]),
            "where the second half leads most states": [names[at] for at in _likeliest(state, word[middle:])],
            "the start arrow ignored": [names[at] for at in _likeliest(state, word)],
            "an accepting state": [names[at] for at in state.accepting],
        }
