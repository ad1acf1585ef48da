from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, product

from trace_tasks_core import Draws, Foil, Guesses, Levels, Reject, Solution, counted, listing, only

from .machine import Machine, Site, build
from .scene import MachineTask
from .tangle import WIRING, layered, on_lattice

_HEAD_FOR_FARTHEST = "head for the accepting state farthest on the page"


@cache
def _words(symbols: int, least: int, most: int) -> list[str]:
    lengths = range(least, most + 1)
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
        steps = [(gaps[to], to, visited, word + onward[to]) for to in onward if to not in visited]
        stack += sorted(steps, reverse=True)


def _walk_towards(machine: Machine, goal: int) -> str:
    """Step to an accepting state if there is one, or else to the new state nearest the goal, and never go back."""
    gaps, state, word, seen = _gaps(machine.sites, goal), machine.start, "", {machine.start}
    while state not in machine.accepting and (exits := [step for step in machine.exits(state) if step[1] not in seen]):
        seen.update(machine.moves[state])
        symbol, state = min(exits, key=lambda step: (step[1] not in machine.accepting, gaps[step[1]]))
        word += symbol
    return word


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


def _machine(draws: Draws, word: str, level: int) -> tuple[int, Machine]:
    """A machine whose shortest accepted word is as long as this one, and the state where that ends."""
    if not on_lattice(draws):
        return layered(draws, len(word))
    machine = build(draws, draws.level.states, draws.level.symbols, ("abc",), depth=len(word) + 1)
    return _accepting(draws, machine, machine.first_words(), len(word), level)


def _depth_first(machine: Machine, symbols: str) -> str:
    """The first accepted word that a search finds if it tries the symbols in this order, and no state twice."""
    stack, seen = [("", machine.start)], set()
    while stack[-1][1] not in machine.accepting:
        word, state = stack.pop()
        if state not in seen:
            seen.add(state)
            stack += [(word + symbol, machine.run(symbol, state)[-1]) for symbol in reversed(symbols)]
    return stack[-1][0]


def _shortest(machine: Machine, exits: Sequence[Sequence[tuple[str, int]]]) -> list[str]:
    """The shortest words that reach an accepting state, given each state's exits. There may be none."""
    ends, seen = [("", machine.start)], {machine.start}
    while ends and seen.isdisjoint(machine.accepting):
        ends = [(word + symbol, to) for word, end in ends for symbol, to in exits[end] if to not in seen]
        seen.update(to for _, to in ends)
    return [word for word, end in ends if end in machine.accepting]


def _heads_ignored(machine: Machine) -> list[str]:
    """The shortest words, if an arrow that has none coming back could be followed in either direction."""
    states = range(len(machine.names))
    exits = [machine.exits(state) for state in states]
    for state in states:
        for symbol, to in machine.exits(state):
            if state not in machine.moves[to]:
                exits[to].append((symbol, state))
    return _shortest(machine, exits)


def _working(machine: Machine, word: str) -> list[str]:
    """A breadth-first search, and the accepting state that comes second."""
    reached, way = machine.first_words(), machine.run(word)
    steps = [f"Search outward from the start state, {machine.cite(machine.start)}, for states not yet reached."]
    for length in range(1, len(word) + 1):
        new = listing(f"{machine.cite(state)} by {by}" for state, by in reached.items() if len(by) == length)
        steps.append(f"With {counted(length, 'symbol')}: {new}.")
    rival = next(state for state in reached if state in machine.accepting and state != way[-1])
    return [
        *steps,
        f"The first accepting state to appear is {machine.names[way[-1]]}, along {machine.spelled(way)}.",
        f"The next one, {machine.cite(rival)}, takes {len(reached[rival])} symbols.",
    ]


class ShortestWordTask(MachineTask):
    """Find the one shortest word that a finite automaton accepts."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("path_finding", "reading")
    levels = WIRING | Levels(
        states=(6, 8, 9, 9, 9, 11, 11, 12, 13, 14),
        symbols=(2, 2, 3, 2, 3, 2, 2, 3, 3, 3),
        least_length=(2, 3, 3, 4, 4, 4, 5, 5, 5, 6),
        most_length=(3, 3, 3, 4, 5, 5, 6, 6, 6, 7),
    )
    foils = (Foil(_HEAD_FOR_FARTHEST, share=0.25),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Machine:
        symbols = draws.level.symbols
        word = draws.aim(_words(symbols, draws.level.least_length, draws.level.most_length))
        end, machine = _machine(draws, word, level)
        reached = machine.first_words()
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
        word = only(_shortest(state, [state.exits(at) for at in range(len(state.names))]))
        return Solution(word, state.ids(state.run(word)), _working(state, word))

    def partial(self, state: Machine, query: str) -> Guesses:
        guesses: Guesses = {
            "the first way found, trying symbols in order": _depth_first(state, state.alphabet),
            "the first way found, trying symbols in reverse": _depth_first(state, state.alphabet[::-1]),
            "arrowheads ignored": _heads_ignored(state),
        }
        if state.wiring != "lattice":
            return guesses
        gap = _gaps(state.sites, state.start).__getitem__
        return {
            **guesses,
            "the accepting state nearest on the page": state.first_words()[min(state.accepting, key=gap)],
            _HEAD_FOR_FARTHEST: _walk_towards(state, max(state.accepting, key=gap)),
            "always head for an accepting state": next(_ways(state, state.accepting)),
        }
