"""Reads a chessboard at any angle: its pieces, its bordered squares, its star and its arrows."""

import chess
import numpy as np
from scenes.ocr import likest
from scipy import ndimage

from trace_tasks_core.draw import Box

OUTLINE = 100  # darker than any square, shadow, hatching or coloured arrow
FIGURES = {symbol: letter for letter, symbol in chess.UNICODE_PIECE_SYMBOLS.items()} | {"★": "star"}
ARROW_INKS = ((11, 107, 46), (18, 69, 156), (168, 56, 0))
HALF_RIM = 18


def axes(picture):
    """The middle of a1, and the steps to the next file and rank, by the coordinates that are printed."""
    centers = np.array([box.center for box in picture.placed()])
    middle = centers.mean(axis=0)
    found = []
    for a1 in sorted(centers, key=lambda center: -np.hypot(*center - middle))[:4]:
        x, y = (middle - a1) / 7
        file, rank = np.array([x - y, x + y]), np.array([x + y, y - x])
        out = 0.5 + HALF_RIM / np.hypot(*file)
        labels = (a1 - out * rank, a1 + 7 * file - out * rank, a1 - out * file, a1 + 7 * rank - out * file)
        if all(picture.characters(Box.at(at, 22, 24), "ah18") == text for at, text in zip(labels, "ah18", strict=True)):
            found.append((a1, file, rank))
    (only,) = found
    return only


def read(picture):
    a1, file, rank = axes(picture)
    centers = {name: a1 + at % 8 * file + at // 8 * rank for at, name in enumerate(chess.SQUARE_NAMES)}
    state = {"pieces": {}, "marked": None, "star": None, "arrows": arrows(picture, centers, np.hypot(*file))}
    shades = {True: [], False: []}
    for name, center in centers.items():
        outline = darkness(picture, center, file, rank)
        figure = FIGURES.get(likest(outline, "symbols", FIGURES, limit=0.15)) if outline.max() > 0.5 else None
        corners = [picture.colour_at(center + 0.47 * (x * file + y * rank)) for x in (-1, 1) for y in (-1, 1)]
        if figure == "star" or (not figure and is_red(picture.colour_at(center))):
            state["star"] = name
            continue
        if figure in ("Q", "q"):  # both are mostly spikes, and so alike when small
            figure = "q" if ndimage.minimum_filter(outline > 0.5, len(outline) // 13).sum() > 8 else "Q"
        if figure:
            state["pieces"][name] = figure
        if sum(is_red(corner) or max(corner) < 40 for corner in corners) > 2:
            state["marked"] = name
        else:
            shades[chess.parse_square(name) in chess.SquareSet(chess.BB_LIGHT_SQUARES)] += map(sum, corners)
    assert np.median(shades[True]) > np.median(shades[False])
    return state


def darkness(picture, center, file, rank):
    """How black each pixel is, on and beside the outline of a square's piece."""
    side = np.hypot(*file)
    box = Box.at(center, side).snapped()
    ys, xs = np.ogrid[box.y0 : box.y1, box.x0 : box.x1]
    xs, ys = (xs - center[0]) / side, (ys - center[1]) / side
    inside = np.maximum(abs(xs * file[0] + ys * file[1]), abs(xs * rank[0] + ys * rank[1])) < 0.38 * side
    brightest = picture.crop(box).max(axis=2)
    return ndimage.maximum_filter(inside & (brightest < OUTLINE), 3) * np.clip(1 - brightest / 255, 0, 1) ** 2


def arrows(picture, centers, side):
    """Coloured arrows: a dot on one square, and a shaft from there to the nearest head."""
    ink = np.any([picture.painted(colour) for colour in ARROW_INKS], axis=0)
    thick = np.argwhere(ndimage.minimum_filter(ink, 5))[:, ::-1] + 0.5
    found = []
    for start, a in centers.items():
        if not len(thick) or np.hypot(*(thick - a).T).min() > 0.5 * side:
            continue
        for end, b in sorted(centers.items(), key=lambda other: np.hypot(*other[1] - a))[1:]:
            way = (b - a) / np.hypot(*b - a)
            dot, head = a + 0.39 * side * way, b - (0.04 * side + 11) * way
            if all(np.hypot(*(thick - point).T).min() < 2.5 for point in (dot, head)):
                xs, ys = np.linspace(dot, head, 30).astype(int).T
                if ink[ys, xs].mean() > 0.7:
                    found.append(start + end)
                    break
    return sorted(found)


def is_red(colour):
    return colour[0] > 5 * colour[1]


def published(trace):
    pieces = {chess.square_name(at): piece.symbol() for at, piece in chess.Board(trace["fen"]).piece_map().items()}
    marked = trace["marked_square"] if trace["bordered"] else None
    return {"pieces": pieces, "marked": marked, "star": trace["star_square"], "arrows": sorted(trace["moves"])}
