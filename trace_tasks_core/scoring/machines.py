"""Small machines that a plan is run on. A task returns one, and `ground_truth` holds its kind and its fields.

To add a kind, subclass `Machine`, enter it in `MACHINES`, and say in `output_v1.json` how its moves are written.
"""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, Self

from .moves import MovesReader, SwapsReader, move_name
from .values import Reader

MOST_MOVES = 64
"""A longer plan might not fit into the characters that are read as one answer."""

_SWAP = re.compile(r"([1-9]\d{0,3})-([1-9]\d{0,3})", re.ASCII)


@dataclass(frozen=True, kw_only=True)
class Machine(ABC):
    """A plan works if it has `limit` moves at most, each is legal in its turn, and the last leaves the goal reached."""

    kind: ClassVar[str]
    limit: int

    def __post_init__(self) -> None:
        if type(self.limit) is not int or not 0 < self.limit <= MOST_MOVES:
            raise ValueError(f"the move limit {self.limit!r:.40} is not a whole number from 1 to {MOST_MOVES}")

    @property
    @abstractmethod
    def reader(self) -> Reader:
        """Reads a reply as a list of moves."""

    @abstractmethod
    def reaches_goal(self, moves: Sequence[str]) -> bool:
        """Whether the moves are legal and end at the goal, however many they are."""

    @abstractmethod
    def shares_a_plan(self, other: Self) -> bool:
        """Whether one plan may work on both. It may err towards yes."""

    def works(self, moves: Sequence[str]) -> bool:
        """Whether a plan is right."""
        return len(moves) <= self.limit and self.reaches_goal(moves)

    def stored(self) -> dict[str, Any]:
        """The machine as `ground_truth` holds it."""
        return {"kind": self.kind, **{field.name: getattr(self, field.name) for field in fields(self)}}


def _are_names(values: Any) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(value, str) for value in values)


@dataclass(frozen=True, kw_only=True)
class Swaps(Machine):
    """Items at the places 1, 2 and so on. The move `2-5` swaps what is at those two. Equal items are alike."""

    kind = "swaps"
    start: Sequence[str]
    goal: Sequence[str]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (_are_names(self.start) and _are_names(self.goal) and sorted(self.start) == sorted(self.goal)):
            raise ValueError("the start and the goal of the swaps are not orders of the same strings")

    @property
    def reader(self) -> Reader:
        """Pairs of numbers."""
        return SwapsReader()

    def reaches_goal(self, moves: Sequence[str]) -> bool:
        """A swap needs two different places."""
        items = list(self.start)
        for move in moves:
            if not (places := _SWAP.fullmatch(move)):
                return False
            first, second = int(places[1]) - 1, int(places[2]) - 1
            if first == second or max(first, second) >= len(items):
                return False
            items[first], items[second] = items[second], items[first]
        return items == list(self.goal)

    def shares_a_plan(self, other: Self) -> bool:
        """One plan moves the two items of a place together, so their pairs must be those of the goals."""
        if len(self.start) != len(other.start):
            return True
        return Counter(zip(self.start, other.start, strict=True)) == Counter(zip(self.goal, other.goal, strict=True))


@dataclass(frozen=True, kw_only=True)
class Walk(Machine):
    """Named states. `moves[state][name]` is where a move leads, and a move that a state does not list is illegal."""

    kind = "walk"
    start: str
    goals: Sequence[str]
    moves: Mapping[str, Mapping[str, str]]

    def __post_init__(self) -> None:
        super().__post_init__()
        is_table = isinstance(self.moves, dict) and all(
            isinstance(exits, dict) and _are_names([state, *exits, *exits.values()])
            for state, exits in self.moves.items()
        )
        if not (is_table and isinstance(self.start, str) and _are_names(self.goals) and self.goals):
            raise ValueError("a walk needs a start, a list of goals and a dict of each state's moves, all of strings")
        if any(len(self._table[state]) != len(exits) for state, exits in self.moves.items()):
            raise ValueError("two moves from one state of the walk have names that read the same")

    @cached_property
    def _table(self) -> dict[str, dict[str, str]]:
        return {state: {move_name(name): to for name, to in exits.items()} for state, exits in self.moves.items()}

    @property
    def reader(self) -> Reader:
        """Names, which may run together if each is one letter."""
        names = {name for exits in self.moves.values() for name in exits}
        return MovesReader(lettered=all(len(name) == 1 and name.isalpha() for name in names))

    def reaches_goal(self, moves: Sequence[str]) -> bool:
        """Passing through a goal is not enough, or one long plan could try several."""
        state = self.start
        for name in map(move_name, moves):
            if name not in self._table.get(state, ()):
                return False
            state = self._table[state][name]
        return state in self.goals

    def shares_a_plan(self, other: Self) -> bool:
        """Both are walked in step, breadth first."""
        reached = frontier = {(self.start, other.start)}
        for _ in range(min(self.limit, other.limit)):
            frontier = {
                (to, other._table[there][name])
                for here, there in frontier
                for name, to in self._table.get(here, {}).items()
                if name in other._table.get(there, ())
            } - reached
            reached = reached | frontier
        return any(here in self.goals and there in other.goals for here, there in reached)


MACHINES: Mapping[str, type[Machine]] = {machine.kind: machine for machine in (Swaps, Walk)}
