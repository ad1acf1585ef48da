"""Lays any netlist out on a fine grid. Wires cross at right angles, and never share an edge or a corner.

A set of points is an integer with a bit for each, so that a search moves all of its wires at once.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from trace_tasks_core import Reject, Stream, require

from .board import Edge

_TILE = 4
"""Each part has a square of this many points a side to itself, which leaves room for its label."""
_LEVEL_PLACES = [(down, right, False) for down in (1, 2, 3) for right in (0, 1)]
_PLACES = _LEVEL_PLACES + [(down, right, True) for down in (0, 1) for right in (0, 1)] * 2
_PLACES_TRIED = 200
_MOST_BENDS = 3
_FOUR_WAY_SHARE = 0.5
"""How often a wire aims at a junction. That makes one of four ways, which only its dot tells from a crossing."""


def _run(start: int, end: int, step: int) -> int:
    """The points from one to another, both included."""
    low, high = min(start, end), max(start, end)
    return ((1 << high - low + step) - 1) // ((1 << step) - 1) << low


def _slid(starts: int, passable: int, step: int) -> int:
    """The points that straight wires from the starts reach either way, with the first that they cannot pass."""
    onward = back = starts
    clear_onward = clear_back = passable
    for stride in (step, 2 * step, 4 * step, 8 * step, 16 * step):
        onward |= clear_onward & onward << stride
        back |= clear_back & back >> stride
        clear_onward &= clear_onward << stride
        clear_back &= clear_back >> stride
    return onward << step | back >> step


def _closest(points: int, to: int) -> int:
    """The one of the points whose number is closest."""
    after, before = points >> to, (points & (1 << to) - 1).bit_length() - 1
    ahead = (after & -after).bit_length() - 1
    return before if not after or (before >= 0 and to - before < ahead) else to + ahead


class _Sheet(NamedTuple):
    """`level` and `upright` are the points where a wire runs straight, so that another may cross it."""

    columns: int
    free: int
    level: int = 0
    upright: int = 0
    nodes: int = 0
    junctions: int = 0
    """Those of three ways."""

    def search(self, start: int, targets: int) -> list[int]:
        """The corners of a wire with the fewest bends from a target to `start`, or none if it would need many."""
        passable = {1: self.free | self.upright, self.columns: self.free | self.level}
        layers, unseen = [1 << start], self.free
        while len(layers) <= _MOST_BENDS + 1:
            reached = 0
            for step in passable:
                reached |= _slid(layers[-1], passable[step], step)
                if reached & targets:
                    corners = [_closest(reached & targets, start)]
                    for layer in reversed(layers):
                        corners.append(_closest(_slid(1 << corners[-1], passable[step], step) & layer, corners[-1]))
                        step = 1 + self.columns - step
                    return corners
            layers.append(reached & unseen)
            unseen &= ~reached
        return []

    def with_wire(self, corners: list[int]) -> tuple["_Sheet", int]:
        """The sheet with a wire through these corners, and the wire's points."""
        columns, free, level, upright, nodes, junctions = self
        wire, joint = 0, 1 << corners[0]
        for start, end in pairwise(corners):
            if abs(end - start) < columns:
                run = _run(start, end, 1)
                level, upright = level | run & free, upright & ~run
            else:
                run = _run(start, end, columns)
                level, upright = level & ~run, upright | run & free
            wire |= run
        junctions ^= joint & (junctions | ~nodes)
        nodes |= sum(1 << corner for corner in corners)
        return _Sheet(columns, free & ~wire, level & ~nodes, upright & ~nodes, nodes, junctions), wire


def _wired_in(
    rng: Stream, sheet: _Sheet, nets: dict[int, int], terminals: dict[int, int]
) -> tuple[_Sheet, list[list[int]]] | None:
    """Join a part's terminals to their nets, if both can be. Neither joins the other's wire, even in a short."""
    paths, added = [], []
    for terminal, net in terminals.items():
        wire = 1 << terminal
        if net in nets:
            junctions, joinable = nets[net] & sheet.junctions, nets[net] & (sheet.level | sheet.upright | sheet.nodes)
            corners = sheet.search(terminal, junctions if junctions and rng.chance(_FOUR_WAY_SHARE) else joinable)
            if not corners:
                return None
            sheet, wire = sheet.with_wire(corners)
            paths.append(corners)
        added.append((net, wire))
    for net, wire in added:
        nets[net] = nets.get(net, 0) | wire
    return sheet, paths


def _stretches(paths: list[list[int]], sheet: _Sheet) -> list[Edge]:
    """Each straight piece of wire from one corner, junction or terminal to the next."""
    stretches: list[Edge] = []
    for low, high in (sorted(ends) for corners in paths for ends in pairwise(corners)):
        points = range(low, high + 1, 1 if high - low < sheet.columns else sheet.columns)
        stretches += pairwise(point for point in points if sheet.nodes >> point & 1)
    return sorted(stretches)


def _tiles_to_try(rng: Stream, tiles: list[int], columns: int, anchors: list[int]) -> Iterator[int]:
    """Those near the part's nets come up more often, as shorter wires keep the sheet from filling up."""
    require(tiles)
    (y, x), (v, u) = (divmod(anchor, columns) for anchor in (anchors[0], anchors[-1]))
    farthest_first = sorted(tiles, key=lambda tile: -abs(tile // columns * 2 - y - v) - abs(tile % columns * 2 - x - u))
    for _ in range(_PLACES_TRIED):
        yield farthest_first[isqrt(rng.below(len(tiles) * len(tiles)))]


def routed(rng: Stream, columns: int, rows: int, netlist: Sequence[Edge]) -> tuple[tuple[Edge, ...], tuple[Edge, ...]]:
    """The wires, and a socket for each pair of nets. Each part is wired in as it is placed, or placed again."""
    # The last column stays empty, or a level wire would run on into the next row.
    sheet = _Sheet(columns, _run(0, columns * rows - 1, 1) & ~_run(columns - 1, columns * rows - 1, columns))
    tiles = [y * columns + x for y in range(0, rows, _TILE) for x in range(0, columns, _TILE)]
    nets, paths, sockets = dict[int, int](), list[list[int]](), list[Edge]()
    anchors = dict.fromkeys(netlist[0], rng.pick(tiles))
    for ends in netlist:
        for tile in _tiles_to_try(rng, tiles, columns, [anchors[net] for net in ends if net in anchors]):
            down, right, is_upright = rng.pick(_PLACES)
            first, step = tile + down * columns + right, columns if is_upright else 1
            last, label = first + 2 * step, is_upright << first + step + 1
            covered = 1 << first | 1 << first + step | 1 << last | label
            if covered & sheet.free != covered:
                continue
            placed = sheet._replace(free=sheet.free & ~covered, nodes=sheet.nodes | 1 << first | 1 << last)
            if wired := _wired_in(rng, placed, nets, dict(zip(rng.shuffled((first, last)), ends, strict=True))):
                sheet = wired[0]
                paths += wired[1]
                tiles.remove(tile)
                anchors |= dict.fromkeys(ends, tile)
                sockets.append((first, last))
                break
        else:
            raise Reject
    return tuple(_stretches(paths, sheet)), tuple(sockets)
