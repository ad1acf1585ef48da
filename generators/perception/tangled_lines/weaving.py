"""Fills a whole field with cords, far more densely than laying them one by one can.

Each cell pairs its sides at random. That leaves strands of all lengths and many loops, which exchanges then even out.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from math import prod

from trace_tasks_core.draw.textures import random_bytes
from trace_tasks_core.seeding import Stream

from .field import SIDE_OF, STEPS, Field, Route, inner_cells, outer_ring, walls

_ODDS = (0, 1, 3, 2)  # of joining two sides, by how far apart they are
_SMALLEST_LOOP = 8  # smaller ones are dropped, which leaves some air
_EXCHANGES = 2  # for each cord
_EVEN = 1.6  # the longest cord over the shortest


def _pairings(sides: Sequence[int]) -> Iterator[dict[int, int]]:
    if not sides:
        yield {}
    for other in sides[1:]:
        for rest in _pairings([side for side in sides[1:] if side != other]):
            yield {sides[0]: other, other: sides[0], **rest}


@cache
def _tiles(open_sides: int) -> list[dict[int, int]]:
    """The ways to pair a cell's open sides, by their odds. Three straight ones would meet in a point."""
    tiles = []
    for tile in _pairings([side for side in range(6) if open_sides >> side & 1]):
        spans = [min(b - a, 6 - b + a) for a, b in tile.items() if a < b]
        if spans != [3, 3, 3]:
            tiles += [tile] * prod(_ODDS[span] for span in spans)
    return tiles


def _strands(rng: Stream, field: Field, tips: Sequence[int]) -> tuple[list[Route], list[Route]]:
    """What random tiles make: the strands between tips, and the loops."""
    open_sides = {cell: ~closed & 63 for cell, closed in walls(field).items()}
    doors = {tip: rng.pick([side for side, step in enumerate(STEPS) if tip + step in open_sides]) for tip in tips}
    for tip, side in doors.items():
        open_sides[tip + STEPS[side]] |= 1 << (side + 3) % 6
    for cell, following in pairwise(outer_ring(field)):
        if open_sides[cell].bit_count() % 2:  # a side would be left over, so one is closed
            open_sides[cell] ^= 1 << SIDE_OF[following - cell]
            open_sides[following] ^= 1 << SIDE_OF[cell - following]
    luck = random_bytes(str(rng.word()), 2 * len(open_sides)).view("<u2").tolist()
    choices = map(_tiles, open_sides.values())
    tiles = {cell: some[lot % len(some)].copy() for cell, some, lot in zip(open_sides, choices, luck, strict=True)}

    def followed(cell: int, entry: int) -> Route:
        """The cells from here on, as far as a tip or the start. Their pieces are taken off the tiles."""
        route = [cell]
        while entry in (tile := tiles.get(cell, {})):
            side = tile.pop(entry)
            del tile[side]
            cell, entry = cell + STEPS[side], (side + 3) % 6
            route.append(cell)
        return tuple(route)

    strands = [(tip, *followed(tip + STEPS[side], (side + 3) % 6)) for tip, side in doors.items()]
    loops = [followed(cell, side)[:-1] for cell in inner_cells(field) for side in list(tiles[cell])]
    return [strand for strand in strands if len(strand) > 2], [loop for loop in loops if len(loop) >= _SMALLEST_LOOP]


def meetings(first: Route, second: Route) -> Iterator[tuple[int, int]]:
    """The positions in each of the cells where two routes could exchange their ways out, or one could with itself."""
    steps = {cell: step for step, cell in enumerate(first[:-1]) if step}
    for step, cell in enumerate(second[:-1]):
        if step and (own := steps.get(cell)) and first[own - 1] != second[step - 1]:
            both_straight = first[own - 1] + second[step + 1] == 2 * cell == second[step - 1] + first[own + 1]
            if not both_straight:  # they might meet a third in one point
                yield own, step


def _take_in(cords: list[Route], loop: Route) -> None:
    """Make a loop part of the shortest cord that it meets."""
    cords.sort(key=len)
    for number, cord in enumerate(cords):
        for own, step in meetings(cord, loop):
            cords[number] = cord[:own] + loop[step:] + loop[:step] + cord[own:]
            return


def _cut_out(cords: list[Route], steps: int) -> Route | None:
    """Take a loop of about so many steps out of the longest cord."""
    cords.sort(key=len)
    cord = cords[-1]
    end, start = min(meetings(cord, cord), key=lambda at: abs(at[0] - at[1] - steps), default=(0, 0))
    cords[-1] = cord[:start] + cord[end:]
    return cord[start:end] if 2 * (end - start) > steps else None


def _evened(short: Route, long: Route) -> tuple[Route, Route] | None:
    """Two cords after the exchange that leaves them most alike in length, if it makes the shorter one longer."""
    gap = len(long) - len(short)
    own, step = min(meetings(short, long), key=lambda at: abs(2 * (at[0] - at[1]) + gap), default=(0, 0))
    return (short[:own] + long[step:], long[:step] + short[own:]) if 0 < step - own < gap else None


def _even_out(cords: list[Route]) -> None:
    for _ in range(_EXCHANGES * len(cords)):
        cords.sort(key=len)
        if len(cords[-1]) < _EVEN * len(cords[0]):
            return
        for number, way in product(range(len(cords) - 1, 0, -1), (1, -1)):
            if evened := _evened(cords[0][::way], cords[number]):
                cords[0], cords[number] = evened
                break
        else:
            return


def woven(rng: Stream, field: Field, tips: Sequence[int], loops: int) -> list[Route] | None:
    """Routes that pair up the tips, and then the loops, all of about one length. None if they stay uneven."""
    cords, spare = _strands(rng, field, tips)
    for loop in sorted(spare, key=len, reverse=True):
        _take_in(cords, loop)
    steps, rings = sum(map(len, cords)) // (len(cords) + loops), []
    for _ in range(loops):
        if not (ring := _cut_out(cords, steps)):
            return None
        rings.append(ring)
    _even_out(cords)
    if 3 * min(map(len, cords)) < steps:
        return None
    return [cord[:: rng.pick((1, -1))] for cord in rng.shuffled(cords)] + rng.shuffled(rings)
