"""Lays cords one after another. Each heads for one far-off cell after another, and at last for the rim or its start."""

from collections.abc import Sequence
from functools import cache
from math import inf, sqrt

from trace_tasks_core.draw import Point
from trace_tasks_core.seeding import Stream

from .field import ROW, ROW_HEIGHT, STEPS, Field, apart, inner_cells, middle, rim_cells

Route = tuple[int, ...]

_LIKING = {0: 0.75, 1: 1.0, -1: 1.0, 2: 0.0, -2: 0.0}  # for each turn, in sixths of a circle
_SWING = 0.3  # for bending on the same way, which makes sweeps and curls in place of wiggles
_WHIM = 0.9 / 256
_ARRIVED = 1.8
_BARE_BIAS = 1.5
_DETOUR = 1.4  # steps for each cell width of the way home
_SLACK = 0.2
_TRIES = 8
_PATIENCE = 2.5  # moves for each step of a cord, before it is begun afresh
_RETREAT = 9
_AHEAD = ((1, 0), (0.5, ROW_HEIGHT), (-0.5, ROW_HEIGHT), (-1, 0), (-0.5, -ROW_HEIGHT), (0.5, -ROW_HEIGHT))
_BACK = (3, 4, 5, 0, 1, 2)
_STRAIGHT = 1 << 6  # above a cell's six bits of taken sides, a count of the cords that go straight through it
_CRUSH = tuple((0, 0, 0, 0, 0.5, 9, 9)[(state % _STRAIGHT).bit_count()] for state in range(3 * _STRAIGHT))
"""What speaks against entering a cell: that it leaves one way out, or none."""


@cache
def _ways_on(heading: int, last_turn: int, state: int) -> list[tuple[int, int, float, float, float]]:
    """The free sides of a cell, each with its turn, direction and liking. Three straight cords would meet in a point."""
    turns = [turn for turn in _LIKING if turn or state < 2 * _STRAIGHT]
    free = [((heading + turn) % 6, turn) for turn in turns if not state >> (heading + turn) % 6 & 1]
    return [(side, turn, *_AHEAD[side], _LIKING[turn] + _SWING * (turn * last_turn > 0)) for side, turn in free]


@cache
def _walls(field: Field) -> dict[int, int]:
    inner = set(inner_cells(field))
    sides = list(enumerate(STEPS))
    return {cell: sum(1 << side for side, step in sides if cell + step not in inner) for cell in inner_cells(field)}


class _Floor:
    """A field, which sides of each inner cell are taken, and which rim cells are free."""

    def __init__(self, rng: Stream, field: Field, starts: Sequence[int]) -> None:
        self._rng, self._inner, self._taken = rng, inner_cells(field), _walls(field).copy()
        self._free = [cell for cell in rim_cells(field) if cell not in starts]

    def _somewhere_bare(self) -> int:
        first, second = self._rng.pick(self._inner), self._rng.pick(self._inner)
        return first if self._taken[first].bit_count() <= self._taken[second].bit_count() else second

    def _far_from(self, cell: int) -> Point:
        first, second = self._somewhere_bare(), self._rng.pick(self._inner)
        return middle(first if apart(cell, first) * _BARE_BIAS > apart(cell, second) else second)

    def lay(self, start: int | None, steps: int) -> Route | None:
        """A cord of about so many steps from a rim cell to another, or a closed loop. None if it gets stuck."""
        for _ in range(_TRIES):
            taken, first = self._taken.copy(), start or self._somewhere_bare()
            sides = [side for side, step in enumerate(STEPS) if first + step in taken]
            sides = [side for side in sides if not taken.get(first, 0) >> side & 1]
            if sides and (route := self._wander(taken, first, self._rng.pick(sides), steps)):
                self._taken = taken
                if start:
                    self._free.remove(route[-1])
                return route
        return None

    def _way_out(self, cell: int, heading: int, state: int) -> int | None:
        """The side by which a cord can leave the field here, without a sharp turn."""
        for turn in (1, -1) if state >= 2 * _STRAIGHT else (0, 1, -1):
            if cell + STEPS[(heading + turn) % 6] in self._free:
                return (heading + turn) % 6
        return None

    def _wander(self, taken: dict[int, int], start: int, door: int, steps: int) -> Route | None:
        rng, closed = self._rng, start in taken
        if closed:
            taken[start] |= 1 << door
        shortest, longest = steps * (1 - _SLACK), steps * (1 + _SLACK) + 2
        home_x, home_y = middle(start if closed else rng.pick(self._free))
        goal_x, goal_y = self._far_from(start)
        cell, heading, turn = start + STEPS[door], door, 0
        trail: list[tuple[int, int, int, int]] = []
        for _ in range(int(steps * _PATIENCE)):
            state = taken[cell] | 1 << _BACK[heading]
            if len(trail) >= shortest and (cell == start or not closed):
                out = door if closed else self._way_out(cell, heading, state)
                if out is not None and (out != heading or state < 2 * _STRAIGHT):
                    taken[cell] = state + _STRAIGHT * (out == heading)
                    route = (start, *[step[0] for step in trail])
                    return route if closed else (*route, cell, cell + STEPS[out])
            ways = _ways_on(heading, turn, state)
            if not ways or len(trail) > longest:
                if not trail:
                    return None
                for _ in range(min(len(trail), rng.integer(2, _RETREAT))):
                    cell, heading, turn, taken[cell] = trail.pop()
                goal_x, goal_y = self._far_from(cell)
                continue
            x, y = cell % ROW / 2, cell // ROW * ROW_HEIGHT
            dx, dy = home_x - x, home_y - y
            way = sqrt(dx * dx + dy * dy)
            if len(trail) + way * _DETOUR < steps:
                dx, dy = goal_x - x, goal_y - y
                way = sqrt(dx * dx + dy * dy)
                if way < _ARRIVED:
                    goal_x, goal_y = self._far_from(cell)
            trail.append((cell, heading, turn, taken[cell]))
            whims, best, pull = rng.word(), -inf, 1 / (way or 1)
            for side, bend, ahead_x, ahead_y, liking in ways:
                whims >>= 8
                score = (ahead_x * dx + ahead_y * dy) * pull + liking + (whims & 255) * _WHIM
                score -= _CRUSH[taken[cell + STEPS[side]]]
                if score > best:
                    best, heading, turn = score, side, bend
            taken[cell] = (state | 1 << heading) + _STRAIGHT * (turn == 0)
            cell += STEPS[heading]
        return None


def laid(rng: Stream, field: Field, starts: Sequence[int], loops: int, steps: int) -> list[Route] | None:
    """A route from each start, and then the loops. They are laid in any order, so that none has the most room."""
    floor, firsts = _Floor(rng, field, starts), [*starts, *[None] * loops]
    routes = {}
    for number in rng.shuffled(range(len(firsts))):
        route = floor.lay(firsts[number], steps)
        if route is None:
            return None
        routes[number] = route
    return [routes[number] for number in range(len(firsts))]
