"""Machines that are made first and laid out afterwards, so that where a state stands says nothing of its arrows."""

from collections.abc import Sequence
from dataclasses import replace

from trace_tasks_core import Draws, Levels, Reject, require

from .machine import ALPHABETS, Machine, state_names

WIRING = Levels(
    wiring=("lattice",) * 5 + ("ring", "ring", "routed", "routed", "wavy"),
    bends=(0, 0, 0, 0, 0, 0, 0, 0, 3, 4),
)

_MOST_IN_A_RING = 11
_MOST_ENTERING = 4  # a state has no room for more arrowheads
_TRIES = 30  # for each symbol

Targets = list[list[int]]
"""For each state, where its arrows lead so far."""


def on_lattice(draws: Draws) -> bool:
    """Whether this level's machines are drawn without crossings."""
    return bool(draws.level.wiring == "lattice")


def _blank(draws: Draws, alphabets: Sequence[str]) -> Machine:
    """Named states without moves. The first is the start."""
    level = draws.level
    require(level.wiring != "ring" or level.states <= _MOST_IN_A_RING)
    names, alphabet = draws.setup.shuffled(state_names(level.states)), draws.setup.pick(alphabets)[: level.symbols]
    return Machine(tuple(names), (), alphabet, 0, (), wiring=level.wiring, bends=level.bends)


def _open(machine: Machine, targets: Targets, state: int, candidates: Sequence[int]) -> list[int]:
    """The candidates that the state may have one more arrow to. A ring has no room for one each way."""
    new = [to for to in candidates if to not in targets[state]]
    return [to for to in new if state not in targets[to]] if machine.wiring == "ring" else new


def _with_permutation(draws: Draws, machine: Machine, targets: Targets) -> Targets:
    """One more arrow out of each state, and one more into each."""
    for _ in range(_TRIES):
        grown, left = [list(row) for row in targets], list(range(len(targets)))
        for state, row in enumerate(grown):
            if not (allowed := _open(machine, grown, state, left)):
                break
            row.append(draws.answer.pick(allowed))
            left.remove(row[-1])
        if not left:
            return grown
    raise Reject


def permuting(draws: Draws) -> Machine:
    """A machine in which no symbol leads two states to the same one, so a run never recovers from one wrong move."""
    machine = _blank(draws, ALPHABETS)
    targets: Targets = [[] for _ in machine.names]
    for _ in machine.alphabet:
        targets = _with_permutation(draws, machine, targets)
    machine = replace(machine, moves=tuple(map(tuple, targets)))
    require(len(machine.first_words()) == len(targets))
    return machine


def _depths(draws: Draws, length: int) -> list[int]:
    """How many moves each state needs: first those on the way, then two that need one move more, then the rest."""
    depths = [*range(length + 1), length + 1, length + 1, length, 1]
    spare = draws.level.states - len(depths)
    require(spare >= 0)
    between = [*draws.answer.shuffled(range(2, length)), 1]
    return depths + [between[turn % len(between)] for turn in range(spare)]


def layered(draws: Draws, length: int) -> tuple[int, Machine]:
    """The state that ends a machine's one shortest way to acceptance, and the machine. Two rivals need a move more."""
    machine, depths, rng = _blank(draws, ("abc",)), _depths(draws, length), draws.answer
    states, symbols, end = range(len(depths)), len(machine.alphabet), length
    targets: Targets = [[state + 1] if state < end else [] for state in states]
    for state in states[end + 1 :]:
        parents = [at for at in states if depths[at] == depths[state] - 1 and len(targets[at]) < symbols and at != end]
        require(parents)
        targets[rng.pick(parents)].append(state)
    entering = [1 for _ in states]  # the start has its pointer
    # The nearer a state is to the start, the fewer places it can lead to without opening a shorter way.
    for state in sorted(states, key=depths.__getitem__):
        no_shorter = [to for to in states if depths[to] <= depths[state] + (to > end)]
        while len(targets[state]) < symbols:
            allowed = [to for to in _open(machine, targets, state, no_shorter) if entering[to] < _MOST_ENTERING]
            require(allowed)
            to = rng.pick(allowed)
            targets[state].append(to)
            entering[to] += 1
    moves = tuple(tuple(rng.shuffled(row)) for row in targets)
    return end, replace(machine, moves=moves, accepting=(end, end + 1, end + 2))
