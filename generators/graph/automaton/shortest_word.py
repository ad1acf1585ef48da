from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, product

from trace_tasks_core import Draws, Guesses, Reject, Solution, listing, only, require

from .machine import Machine, build
from .scene import MachineTask

# For each level: the states, the symbols, and the lengths that the word may have.
_LEVELS = ((6, 2, (2, 3)), (8, 2, (3,)), (9, 3, (3,)), (9, 2, (4,)), (9, 3, (4, 5)))


@cache
def _words(symbols: int, lengths: tuple[int, ...]) -> list[str]:
    return ["".join(word) for length in lengths for word in product("abc"[:symbols], repeat=length)]


def _apart(machine: Machine, first: int, second: int) -> int:
    """The square of the distance between two states on the page, in half steps."""
    (x, y), (u, v) = machine.sites[first], machine.sites[second]
    return (u - x) * (u - x) + 3 * (v - y) * (v - y)


def _ways(machine: Machine, word: str = "") -> Iterator[str]:
    """The words that end at their first accepting state and visit none twice, as found by heading for the nearest."""
    visited = machine.run(word)
    if visited[-1] in machine.accepting:
        yield word
        return
    onward = {to: s for s, to in zip(machine.alphabet, machine.moves[visited[-1]], strict=True) if to not in visited}
    for to in sorted(onward, key=lambda to: (min(_apart(machine, to, end) for end in machine.accepting), to)):
        yield from _ways(machine, word + onward[to])


def _accepting(draws: Draws, machine: Machine, length: int, level: int) -> tuple[int, Machine]:
    """Choose the accepting states, and name the one that the shortest word ends in."""
    reached, misleading = machine.first_words(), draws.setup.chance(0.5) and level > 1
    farther = draws.answer.shuffled(state for state in reached if len(reached[state]) > length)
    ends = draws.answer.shuffled(state for state in reached if len(reached[state]) == length)
    for end, others in product(ends, combinations(farther, min(len(farther), 1 + level // 3)) if farther else ()):
        trial = replace(machine, accepting=tuple(sorted((end, *others))))
        # With only one way to acceptance, any walk that got there would do.
        first, *second = islice(_ways(trial), 2)
        if (second or level == 1) and (len(first) > length or not misleading):
            return end, trial
    raise Reject


class ShortestWordTask(MachineTask):
    """Find the one shortest word that a finite automaton accepts."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("path_finding", "reading")

    def sample(self, draws: Draws, query: str, level: int) -> Machine:
        count, symbols, lengths = _LEVELS[level - 1]
        word, machine = draws.aim(_words(symbols, lengths)), build(draws, count, symbols, ("abc",), deep=True)
        reached = machine.first_words()
        end, machine = _accepting(draws, machine, len(word), level)
        moves = [list(row) for row in machine.moves]
        # Swap labels at each state on the way, so that the way spells the word.
        for state, has, wanted in zip(machine.run(reached[end]), reached[end], word, strict=False):
            row, a, b = moves[state], machine.alphabet.index(has), machine.alphabet.index(wanted)
            row[a], row[b] = row[b], row[a]
        return replace(machine, moves=tuple(map(tuple, moves)))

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
        reached, ways = state.first_words(), list(_ways(state))
        return {
            "the accepting state nearest on the page": reached[
                min(state.accepting, key=lambda end: _apart(state, state.start, end))
            ],
            "always head for an accepting state": ways[0],
            "the first way found, trying symbols in order": min(ways),
        }
