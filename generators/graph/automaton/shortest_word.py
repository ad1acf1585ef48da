from dataclasses import replace
from functools import cache
from itertools import product

from trace_tasks_core import Draws, Guesses, Solution, listing, only, require

from .machine import Machine, build
from .scene import MachineTask

# For each level: the states, the symbols, and the lengths that the word may have.
_LEVELS = ((5, 2, (2, 3)), (6, 2, (3,)), (7, 2, (3, 4)), (8, 2, (4, 5)), (9, 3, (4, 5)))


@cache
def _words(symbols: int, lengths: tuple[int, ...]) -> list[str]:
    return ["".join(word) for length in lengths for word in product("abc"[:symbols], repeat=length)]


def _apart(machine: Machine, state: int) -> int:
    """The square of a state's distance from the start on the page, in half steps."""
    (x, y), (u, v) = machine.sites[machine.start], machine.sites[state]
    return (u - x) * (u - x) + 3 * (v - y) * (v - y)


class ShortestWordTask(MachineTask):
    """Find the one shortest word that a finite automaton accepts."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("path_finding", "reading")

    def sample(self, draws: Draws, query: str, level: int) -> Machine:
        count, symbols, lengths = _LEVELS[level - 1]
        word, machine = draws.aim(_words(symbols, lengths)), build(draws, count, symbols, ("abc",), deep=True)
        reached = machine.first_words()
        ends = [state for state in reached if len(reached[state]) == len(word)]
        farther = [state for state in reached if len(reached[state]) > len(word)]
        require(ends and farther)
        end, moves = draws.answer.pick(ends), [list(row) for row in machine.moves]
        # The other accepting states need longer words, yet look as near to the start as can be.
        accepting = [end, *sorted(farther, key=lambda state: _apart(machine, state))[: 1 + level // 3]]
        # Swap labels at each state on the way, so that the way spells the word.
        for state, has, wanted in zip(machine.run(reached[end]), reached[end], word, strict=False):
            row, a, b = moves[state], machine.alphabet.index(has), machine.alphabet.index(wanted)
            row[a], row[b] = row[b], row[a]
        return replace(machine, moves=tuple(map(tuple, moves)), accepting=tuple(sorted(accepting)))

    def solve(self, state: Machine, query: str) -> Solution:
        ends, seen = [("", state.start)], {state.start}
        while not any(end in state.accepting for _, end in ends):
            onward = [
                (word + symbol, to)
                for word, end in ends
                for symbol, to in zip(state.alphabet, state.moves[end], strict=True)
            ]
            ends = [(word, to) for word, to in onward if to not in seen]
            seen.update(to for _, to in ends)
            require(ends)
        word, reached = only(word for word, end in ends if end in state.accepting), state.first_words()
        needs = listing(f"{len(reached[end])} to {state.names[end]}" for end in state.accepting)
        steps = [
            f"From the start state, {state.names[state.start]}, the fewest moves to an accepting state are {needs}.",
            f"The shortest way is {state.spelled(state.run(word))}, and its labels spell {word}.",
        ]
        return Solution(word, state.ids(state.run(word)), steps)

    def partial(self, state: Machine, query: str) -> Guesses:
        reached, least = state.first_words(), min(_apart(state, end) for end in state.accepting)
        nearest = [end for end in state.accepting if _apart(state, end) == least]
        return {
            "the accepting state nearest on the page": reached[min(nearest, key=state.names.__getitem__)],
            "the first accepting state by name": reached[min(state.accepting, key=state.names.__getitem__)],
        }
