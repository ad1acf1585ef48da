"""Reads a chessboard: its pieces, its marked square and its star."""

import chess
import numpy as np
from scenes.games.rim import named_cells
from scenes.ocr import likest
from scipy import ndimage

OUTLINE = 110  # darker than any square or shadow
FIGURES = {symbol: letter for letter, symbol in chess.UNICODE_PIECE_SYMBOLS.items()}


def read(picture):
    state = {"pieces": {}, "marked_square": None, "star_square": None}
    shades = {True: [], False: []}
    for name, box in named_cells(picture, "abcdefgh").items():
        outline = darkness(picture.crop(box))
        has_piece = outline.max() > 0.5
        if has_piece:
            state["pieces"][name] = FIGURES.get(likest(outline, "symbols", FIGURES, limit=0.1))
        corner = picture.colour_at((box.x0 + 1, box.y0 + 1))
        if is_red(corner):
            state["star_square" if is_red(picture.colour_at(box.center)) and not has_piece else "marked_square"] = name
        else:
            shades[chess.parse_square(name) in chess.SquareSet(chess.BB_LIGHT_SQUARES)].append(sum(corner))
    assert min(shades[True]) > max(shades[False])
    return state


def darkness(pixels):
    """How black each pixel is, on and beside a piece's outline."""
    brightest = pixels.max(axis=2)
    return ndimage.maximum_filter(brightest < OUTLINE, 3) * np.clip(1 - brightest / 255, 0, 1) ** 2


def is_red(colour):
    return colour[0] > 3 * colour[1]


def published(trace):
    pieces = {chess.square_name(at): piece.symbol() for at, piece in chess.Board(trace["fen"]).piece_map().items()}
    return {"pieces": pieces, "marked_square": trace["marked_square"], "star_square": trace["star_square"]}
