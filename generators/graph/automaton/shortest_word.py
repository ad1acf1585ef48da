from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, product

from trace_tasks_core import Draws, Guesses, Reject, Solution, listing, only, require

from .machine import Machine, Site, build
from .scene import MachineTask

# For each level: the states, the symbols, and the lengths that the word may have.
_LEVELS = ((6, 2, (2, 3)), (8, 2, (3,)), (9, 3, (3,)), (9, 2, (4,)), (9, 3, (4, 5)))


@cache
def _words(symbols: int, lengths: tuple[int, ...]) -> list[str]:
    return ["".join(word) for length in lengths for word in product("abc"[:symbols], repeat=length)]


@cache
def _gaps(sites: tuple[Site, ...], state: int) -> list[int]:
    """The square of each state's distance from this one on the page, in half steps."""
    x, y = sites[state]
    return [(u - x) * (u - x) + 3 * (v - y) * (v - y) for u, v in sites]


def _ways(machine: Machine, accepting: Sequence[int]) -> Iterator[str]:
    """The words that end at their first accepting state and visit none twice, as found by heading for the nearest."""
    gaps = [min(row) for row in zip(*(_gaps(machine.sites, end) for end in accepting), strict=True)]
    stack: list[tuple[int, int, tuple[int, ...], str]] = [(0, machine.start, (), "")]
    while stack:
        _, state, visited, word = stack.pop()
        if state in accepting:
            yield word
            continue
        visited, onward = (*visited, state), dict(zip(machine.moves[state], machine.alphabet, strict=True))
        stack += sorted(
            [(gaps[to], to, visited, word + onward[to]) for to in onward if to not in visited], reverse=True
        )


def _accepting(draws: Draws, machine: Machine, reached: dict[int, str], length: int, level: int) -> tuple[int, Machine]:
    """Choose the accepting states, and name the one that the shortest word ends in."""
    misleading = draws.setup.chance(0.5) and level > 1
    farther = draws.answer.shuffled(state for state in reached if len(reached[state]) > length)
    ends = draws.answer.shuffled(state for state in reached if len(reached[state]) == length)
    for end, others in product(ends, combinations(farther, min(len(farther), 1 + level // 3)) if farther else ()):
        # With only one way to acceptance, any walk that got there would do.
        first, *second = islice(_ways(machine, (end, *others)), 2)
        if (second or level == 1) and (len(first) > length or not misleading):
            return end, replace(machine, accepting=tuple(sorted((end, *others))))
    raise Reject


class ShortestWordTask(MachineTask):
    """Find the one shortest word that a finite automaton accepts."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("path_finding", "reading")

    def sample(self, draws: Draws, query: str, level: int) -> Machine:
        count, symbols, lengths = _LEVELS[level - 1]
        word = draws.aim(_words(symbols, lengths))
        machine = build(draws, count, symbols, ("abc",), depth=len(word) + 1)
        reached = machine.first_words()
        end, machine = _accepting(draws, machine, reached, len(word), level)
        moves, way = [list(row) for row in machine.moves], machine.run(reached[end])
        # Swap labels at each state on the way, so that the way spells the word.
        for state, has, wanted in zip(way, reached[end], word, strict=False):
            row, a, b = moves[state], machine.alphabet.index(has), machine.alphabet.index(wanted)
            row[a], row[b] = row[b], row[a]
        # Labels off the way leave the answer alone, so they may move until the machine lies in the split.
        for state in [state for state in reached if state not in way[:-1]] * symbols:
            if draws.belongs(self.family(trial := replace(machine, moves=tuple(map(tuple, moves))))):
                return trial
            moves[state].append(moves[state].pop(0))
        raise Reject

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
        reached, ways = state.first_words(), list(_ways(state, state.accepting))
        return {
            "the accepting state nearest on the page": reached[
                min(state.accepting, key=_gaps(state.sites, state.start).__getitem__)
            ],
            "always head for an accepting state": ways[0],
            "the first way found, trying symbols in order": min(ways),
        }
