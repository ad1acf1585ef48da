"""The nets of a cube, folded in three dimensions. A net lies printed side up, and that side ends up outside."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from trace_tasks_core.keys import released_key

Vector = tuple[int, ...]
SIDES = ("top", "right", "bottom", "left")
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


@released_key("cube_net.square")
class Square(NamedTuple):
    column: int
    row: int

    def beyond(self, side: int) -> "Square":
        return Square(self.column + STEPS[side][0], self.row + STEPS[side][1])


Net = tuple[Square, ...]


@released_key("cube_net.edge")
class Edge(NamedTuple):
    """A position in the net, and one in `SIDES`."""

    face: int
    side: int


class Face(NamedTuple):
    """Where a folded square faces, and where each of its sides lies from its centre."""

    normal: Vector
    sides: tuple[Vector, ...]


def negated(vector: Vector) -> Vector:
    return tuple(-part for part in vector)


@cache
def fold(net: Net) -> tuple[Face, ...]:
    """Keep the first square still, and bend each neighbour a quarter turn away from the viewer."""
    faces, queue = {net[0]: Face((0, 0, 1), ((0, 1, 0), (1, 0, 0), (0, -1, 0), (-1, 0, 0)))}, [net[0]]
    for square in queue:
        normal, sides = faces[square]
        for side in range(4):
            if (other := square.beyond(side)) in net and other not in faces:
                bent = list(sides)
                bent[side], bent[side ^ 2] = negated(normal), normal
                faces[other] = Face(sides[side], tuple(bent))
                queue.append(other)
    return tuple(faces[square] for square in net)


def _tidied(squares: list[Square]) -> Net:
    left, top = min(square.column for square in squares), min(square.row for square in squares)
    return tuple(sorted(Square(column - left, row - top) for column, row in squares))


@cache
def nets() -> list[Net]:
    """The 11 nets in all their 64 turns and reflections, grown square by square while no two faces coincide."""
    grown: list[Net] = [(Square(0, 0),)]
    for _ in range(5):
        grown = sorted(
            {
                _tidied([*net, square.beyond(side)])
                for net in grown
                for square, face in zip(net, fold(net), strict=True)
                for side in range(4)
                if face.sides[side] not in [other.normal for other in fold(net)]
            }
        )
    return grown


@cache
def nets_with(strips: tuple[int, ...]) -> list[Net]:
    """The nets whose longest straight strip has one of these lengths. Short strips are harder to fold by eye."""
    return [net for net in nets() if max(max(map(lines.count, lines)) for lines in zip(*net, strict=True)) in strips]


@cache
def opposite_pairs(net: Net) -> list[tuple[int, int]]:
    normals = [face.normal for face in fold(net)]
    return [(a, b) for a in range(6) for b in range(a + 1, 6) if normals[a] == negated(normals[b])]


def in_line(net: Net, pair: tuple[int, int]) -> bool:
    """Whether two faces lie in one row or one column."""
    first, second = net[pair[0]], net[pair[1]]
    return first.column == second.column or first.row == second.row


def edge_ends(net: Net, edge: Edge) -> tuple[tuple[int, int], tuple[int, int]]:
    """The grid points that an edge joins, clockwise round its square."""
    x, y = net[edge.face]
    return list(pairwise(((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y))))[edge.side]


@cache
def outline(net: Net) -> list[Edge]:
    """The 14 outer edges, clockwise."""
    outer = [Edge(face, side) for face, square in enumerate(net) for side in range(4) if square.beyond(side) not in net]
    starting, edges = {edge_ends(net, edge)[0]: edge for edge in outer}, outer[:1]
    while len(edges) < len(outer):
        edges.append(starting[edge_ends(net, edges[-1])[1]])
    return edges


def glued_to(net: Net, edge: Edge) -> Edge:
    """The edge of another face that meets this one on the cube."""
    faces = fold(net)
    other = [face.normal for face in faces].index(faces[edge.face].sides[edge.side])
    return Edge(other, faces[other].sides.index(faces[edge.face].normal))


@cache
def corners(net: Net) -> list[tuple[int, int, int]]:
    """The 24 ways to look at a corner: its three faces, counterclockwise from outside."""
    return [
        (face, glued_to(net, Edge(face, (side + 1) % 4)).face, glued_to(net, Edge(face, side)).face)
        for face in range(6)
        for side in range(4)
    ]
