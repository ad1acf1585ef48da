"""Lays cords one after another. Each heads for one far-off cell after another, and at last for the rim or its start."""

from collections.abc import Sequence
from functools import cache

from trace_tasks_core.draw import bearing, cos
from trace_tasks_core.seeding import Stream

from .field import ROW, STEPS, Field, Route, apart, inner_cells, middle, rim_cells, walls

_LIKING = {0: 0.75, 1: 1.0, -1: 1.0, 2: 0.0, -2: 0.0}  # for each turn, in sixths of a circle
_SWING = 0.3  # for bending on the same way, which makes sweeps and curls in place of wiggles
_WHIM, _WHIMS = 0.9, 16
_HOURS = 12  # directions to a goal
_ARRIVED = 1.5  # cell widths
_BARE_BIAS = 1.5
_DETOUR = 1.4  # steps for each cell width of the way home
_SHORTEST, _LONGEST = 0.8, 1.4  # of the length asked for
_TRIES = (1, 1, 0.8, 0.7, 0.6, 0.5, 0.5, 0.4, 0.4, 0.4)  # shares of the length, as a cord that is hemmed in makes do
_FEWEST_STEPS = 7
_PATIENCE = 1.7  # moves for each step of a cord, before it is begun afresh
_RETREAT = 9
_CENTRE = 50 * ROW + 50
_ALL_SIDES = 63
_STRAIGHT = 64  # above a cell's six bits of taken sides, a count of the cords that go straight through it
_NO_MORE_STRAIGHT = 2 * _STRAIGHT  # since three would meet in a point
_BLIND_ALLEY = [(state & _ALL_SIDES).bit_count() == 5 for state in range(3 * _STRAIGHT)]


@cache
def _way(offset: int) -> tuple[int, float]:
    """The hour, clockwise from the right, and the distance of a cell that lies so much further on."""
    degrees = bearing(middle(_CENTRE), middle(_CENTRE + offset)) - 90
    return round(degrees * _HOURS / 360) % _HOURS, apart(_CENTRE, _CENTRE + offset)


@cache
def _choices(heading: int, last_turn: int, hour: int) -> list[list[tuple[int, int]]]:
    """For each whim, the sides to leave a cell by and their turns, from the best liked down."""
    whims, orders = Stream("whims", heading, last_turn, hour), []
    appeal = {
        turn: cos(60 * (heading + turn) - 360 * hour / _HOURS) + liking + _SWING * (turn * last_turn > 0)
        for turn, liking in _LIKING.items()
    }
    for _ in range(_WHIMS):
        turns = sorted(appeal, key=lambda turn: -appeal[turn] - whims.uniform(0, _WHIM))
        orders.append([((heading + turn) % 6, turn) for turn in turns])
    return orders


class _Floor:
    """A field, which sides of each inner cell are taken, and which rim cells are free."""

    def __init__(self, rng: Stream, field: Field, starts: Sequence[int]) -> None:
        self._rng, self._inner, self._walls = rng, inner_cells(field), walls(field)
        self._taken = self._walls.copy()
        self._free = [cell for cell in rim_cells(field) if cell not in starts]

    def _traffic(self, cell: int) -> int:
        return (self._taken[cell] ^ self._walls[cell]).bit_count()

    def _somewhere_bare(self) -> int:
        first, second = self._rng.pick(self._inner), self._rng.pick(self._inner)
        return first if self._traffic(first) <= self._traffic(second) else second

    def _far_from(self, cell: int) -> int:
        first, second = self._somewhere_bare(), self._rng.pick(self._inner)
        return first if _way(first - cell)[1] * _BARE_BIAS > _way(second - cell)[1] else second

    def lay(self, start: int | None, steps: int) -> Route | None:
        """A cord of about so many steps from a rim cell to another, or a closed loop. None if it gets stuck."""
        for share in _TRIES:
            taken, first = self._taken.copy(), start or self._somewhere_bare()
            sides = [side for side, step in enumerate(STEPS) if first + step in taken]
            sides = [side for side in sides if not taken.get(first, 0) >> side & 1]
            length = max(_FEWEST_STEPS, round(steps * share))
            if sides and (route := self._wander(taken, first, self._rng.pick(sides), length)):
                self._taken = taken
                if start:
                    self._free.remove(route[-1])
                return route
        return None

    def _way_out(self, cell: int, heading: int) -> int | None:
        """A side by which a cord can leave the field here, without a sharp turn."""
        sides = (heading + 1) % 6, heading, (heading - 1) % 6
        exits = [side for side in sides if cell + STEPS[side] in self._free]
        return self._rng.pick(exits) if exits else None

    def _wander(self, taken: dict[int, int], start: int, door: int, steps: int) -> Route | None:
        rng, closed = self._rng, start in taken
        if closed:
            taken[start] |= 1 << door
        home, goal = start if closed else rng.pick(self._free), self._far_from(start)
        cell, heading, turn = start + STEPS[door], door, 0
        shortest, longest = int(steps * _SHORTEST), int(steps * _LONGEST)
        trail: list[tuple[int, int, int, int]] = []
        for _ in range(int(steps * _PATIENCE) + _RETREAT):
            count, before = len(trail), taken[cell]
            state = before | 1 << (heading + 3) % 6
            if count >= shortest and (cell == start if closed else self._walls[cell]):
                out = door if closed else self._way_out(cell, heading)
                if out is not None and (out != heading or state < _NO_MORE_STRAIGHT):
                    taken[cell] = state + _STRAIGHT * (out == heading)
                    route = (start, *[step[0] for step in trail])
                    return route if closed else (*route, cell, cell + STEPS[out])
            hour, way = _way(home - cell)
            if count + way * _DETOUR < steps:
                hour, way = _way(goal - cell)
                if way < _ARRIVED:
                    goal = self._far_from(cell)
            for side, bend in _choices(heading, turn, hour)[rng.word() % _WHIMS] if count <= longest else ():
                if state >> side & 1 or (not bend and state >= _NO_MORE_STRAIGHT):
                    continue
                ahead = cell + STEPS[side]
                if ahead == home or not _BLIND_ALLEY[taken[ahead]]:
                    trail.append((cell, heading, turn, before))
                    taken[cell] = state | 1 << side if bend else (state | 1 << side) + _STRAIGHT
                    cell, heading, turn = ahead, side, bend
                    break
            else:
                if not trail:
                    return None
                for _ in range(min(count, rng.integer(2, _RETREAT))):
                    cell, heading, turn, taken[cell] = trail.pop()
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
