"""Deterministic finite automata, and how to build one whose arrows join neighbours on a triangular lattice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from trace_tasks_core import Draws, require
from trace_tasks_core.draw.node_names import NamedNodes

Site = tuple[int, int]
"""Half steps across, and rows down."""

Arrow = tuple[int, int]
"""The state that it leaves, and the state that it enters."""

ALPHABETS = ("abc", "xyz", "012")
STEPS = ((1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))

# For each number of states, some patches of the lattice. Each row is (its first site, its length).
_PATCHES = {
    4: (((0, 2), (1, 2)),),
    5: (((0, 3), (1, 2)), ((1, 2), (0, 2), (1, 1))),
    6: (((0, 3), (1, 3)), ((0, 3), (1, 2), (2, 1)), ((1, 2), (0, 3), (1, 1))),
    7: (((0, 4), (1, 3)), ((1, 2), (0, 3), (1, 2)), ((0, 3), (1, 2), (0, 2))),
    8: (((0, 4), (1, 4)), ((0, 3), (1, 2), (0, 3)), ((1, 3), (0, 3), (1, 2))),
    9: (((0, 3), (1, 3), (0, 3)), ((1, 3), (0, 4), (1, 2))),
}


@dataclass(frozen=True)
class Machine(NamedNodes):
    """`moves[state][k]` is where symbol `k` of the alphabet leads. `words` are the inputs that the question gives.

    Only a machine on the lattice has `sites`. A routed or wavy arrow turns about `bends` times or more. `source` is the
    state that the question names, if it names one.
    """

    names: tuple[str, ...]
    sites: tuple[Site, ...]
    alphabet: str
    start: int
    moves: tuple[tuple[int, ...], ...]
    accepting: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    wiring: Literal["lattice", "ring", "routed", "wavy"] = "lattice"
    bends: int = 0
    source: int | None = None

    def arrows(self) -> list[Arrow]:
        """Symbols that lead from one state to the same state share an arrow."""
        return list(dict.fromkeys((state, to) for state, row in enumerate(self.moves) for to in row))

    def exits(self, state: int) -> list[tuple[str, int]]:
        """Each symbol, and where it leads from this state."""
        return list(zip(self.alphabet, self.moves[state], strict=True))

    def run(self, word: str, start: int | None = None) -> list[int]:
        """The states visited, the first included."""
        visited = [self.start if start is None else start]
        for symbol in word:
            visited.append(self.moves[visited[-1]][self.alphabet.index(symbol)])
        return visited

    def accepts(self, word: str) -> bool:
        """Whether the word ends in an accepting state."""
        return self.run(word)[-1] in self.accepting

    def spelled(self, states: Iterable[int]) -> str:
        """A run, as `q1 → q3`."""
        return " → ".join(self.names[state] for state in states)

    def in_order(self, states: Iterable[int]) -> list[int]:
        """The states by the numbers in their names."""
        return sorted(states, key=lambda state: int(self.names[state][1:]))

    def ids(self, states: Iterable[int]) -> list[str]:
        """The states as a proof names them."""
        return [f"node_{self.names[state]}" for state in states]

    def first_words(self) -> dict[int, str]:
        """For each state, the shortest word that reaches it, the first in alphabetical order if several do."""
        words, queue = {self.start: ""}, [self.start]
        for state in queue:
            for symbol, to in self.exits(state):
                if to not in words:
                    words[to] = words[state] + symbol
                    queue.append(to)
        return words

    def canonical(self) -> list[list[int]]:
        """The moves and then the accepting states, renumbered from the start so that names and places drop out."""
        number = {state: position for position, state in enumerate(self.first_words())}
        moves = [[number[to] for to in self.moves[state]] for state in number]
        return [*moves, sorted(number[state] for state in self.accepting)]


@cache
def _patch(rows: tuple[tuple[int, int], ...]) -> tuple[tuple[Site, ...], list[list[int]]]:
    """The sites, and each one's neighbours."""
    sites = tuple((first + 2 * step, row) for row, (first, length) in enumerate(rows) for step in range(length))
    return sites, [[sites.index((x + u, y + v)) for u, v in STEPS if (x + u, y + v) in sites] for x, y in sites]


def state_names(count: int) -> list[str]:
    """`q1`, `q2` and so on."""
    return [f"q{number + 1}" for number in range(count)]


def build(draws: Draws, count: int, symbols: int, alphabets: Sequence[str] = ALPHABETS, *, depth: int = 0) -> Machine:
    """A machine whose states can all be reached. Given a `depth`, one of them needs a word at least that long."""
    require(count in _PATCHES)
    setup, rng = draws.setup, draws.answer
    sites, neighbours = _patch(setup.pick(_PATCHES[count]))
    names, alphabet = setup.shuffled(state_names(count)), setup.pick(alphabets)[:symbols]
    start = setup.pick([state for state in range(count) if len(neighbours[state]) < 5])
    depths, targets, to = {start: 0}, [list[int]() for _ in sites], start
    for _ in range(count - 1):
        ways = [(a, b) for a in depths if len(targets[a]) < symbols for b in neighbours[a] if b not in depths]
        require(ways)
        onward = [way for way in ways if way[0] == to]
        source, to = rng.pick(ways + onward * 3 ** max(0, depth - 3))
        depths[to] = depths[source] + 1
        targets[source].append(to)
    require(max(depths.values()) >= depth)
    for state, row in enumerate(targets):
        # A state in the middle has no room for a loop.
        allowed = [to for to in neighbours[state] if not depth or depths[to] <= depths[state] + 1]
        allowed += [state] * (len(neighbours[state]) < 6 and (rng.chance(0.7) or len(allowed) < symbols))
        dealt = rng.shuffled(allowed)[:symbols]
        row += ([to for to in dealt if to not in row] + dealt)[: symbols - len(row)]
        require(len(row) == symbols)
        for to in row:
            # Two arrows side by side leave room for only one symbol on each.
            if to != state and state in targets[to]:
                require(row.count(to) == targets[to].count(state) == 1)
    moves = tuple(tuple(rng.shuffled(row)) for row in targets)
    return Machine(tuple(names), sites, alphabet, start, moves)
