"""Reads a flat net: which squares it has, the number on each, and the letters and the star on its edges."""

from scenes.ocr import CAPITALS
from scenes.read_back import within

from trace_tasks_core.draw import Box, contrast, polar

SIDES = ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))


def read(picture):
    faces = picture.placed("face_")
    whole, squares = faces[0].union(*faces), {}
    for face in faces:
        square = round((face.x0 - whole.x0) / face.width), round((face.y0 - whole.y0) / face.width)
        number = picture.characters(face.inset(12)) if picture.objective == "opposite_sum" else ""
        squares[square] = number, [edge(picture, face, side) for side in SIDES]
    return squares


def edge(picture, face, side):
    """`fold` or `cut`, or what stands on a cut."""
    middle, off_middle = face.point(*side), face.point(*(0.1 if share == 0.5 else share for share in side))
    if within(picture.strength, Box.at(off_middle, 2)).min() < 0.95:
        star = contrast(picture.colour_at(polar(middle, 21, 45)), picture.theme.panel) > 4
        return "★" if star and picture.objective == "glued_edge" else "fold"
    on_disc = within(picture.strength, Box.at(polar(middle, 20.5, 45), 2)).max() > 0.95
    return picture.characters_on_disc(middle, 17, CAPITALS) if on_disc else "cut"


def published(trace):
    net = [(square["column"], square["row"]) for square in trace["net"]]
    edges = [*trace.get("lettered", []), *([trace["marked"]] if "marked" in trace else [])]
    signs = {
        (one["face"], one["side"]): sign for one, sign in zip(edges, CAPITALS[: len(edges) - 1] + "★", strict=False)
    }
    squares = {}
    for face, (x, y) in enumerate(net):
        beyond = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
        sides = ["fold" if square in net else signs.get((face, side), "cut") for side, square in enumerate(beyond)]
        squares[x, y] = str(trace["numbers"][face]) if "numbers" in trace else "", sides
    return squares
