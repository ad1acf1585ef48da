"""Reads one line of printed text from pixels, by comparing it with what FreeType makes of the same font file.

    read_characters(image, box, font, alphabet)   numbers and capitals, a character at a time; spaces are dropped
    read_word(image, box, font, candidates)       whichever of the candidates is printed; None if none is like it
    text_boxes(image, box)                        where in a larger box the pieces of text are

The first two give "" for a box without ink. `font` is the trace's "font"; size, weight and colours need not be known.
The box must be mostly plain background and leave a pixel free around the text. Whatever touches its edge (a border, a
rim, a gridline) is ignored. A word is read as the nearest candidate, so list every word that could stand there.
"""

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont
from scipy import ndimage

import trace_tasks_core.draw

FONT_FOLDER = Path(trace_tasks_core.draw.__file__).parent / "fonts"
DIGITS = "0123456789"
CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

MODEL_SIZE = 48
FINER = 4  # models are drawn this much larger first, so that hinting does not move their strokes
FAINTEST_INK = 60  # summed over the three channels
STROKE = 0.42  # less ink than this is a stroke's fringe
DIAGONALS = np.ones((3, 3))
SMALL_MARK = 0.45  # a point, comma or minus is lower than this share of the line
TALLEST_TEXT = 60
SPECK = 0.28  # nothing else is as low as this
SAME_CHARACTER, SAME_WORD = 0.04, 0.04  # the largest mismatch that still counts as a reading


def _marks(image, box):
    """How far each pixel is from the commonest colour, and which belong to marks that keep off the box's edge."""
    crop = image.crop([round(edge) for edge in box])
    _, background = max(crop.getcolors(crop.width * crop.height))
    red, green, blue = ImageChops.difference(crop, Image.new("RGB", crop.size, background)).split()
    contrast = np.asarray(red, np.int16) + np.asarray(green) + np.asarray(blue)
    parts, count = ndimage.label(contrast > FAINTEST_INK, DIAGONALS)
    kept = np.arange(count + 1) > 0
    kept[np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])] = False
    return contrast, kept[parts]


def ink_in(image, box):
    """How much of each pixel in the box is ink, from 0 to 1."""
    contrast, inside = _marks(image, box)
    if not inside.any():
        return np.zeros(contrast.shape)
    fringe = ndimage.maximum_filter(inside, 3) & (contrast <= FAINTEST_INK)
    return contrast * (inside | fringe) / contrast[inside].max()


def text_boxes(image, box, gap=8):
    """A box to read around each group of marks that lie less than `gap` apart on one line, in reading order."""
    _, inside = _marks(image, box)
    blocks = np.zeros_like(inside)
    for ys, xs in ndimage.find_objects(ndimage.label(inside, DIAGONALS)[0]):
        blocks[ys, xs] |= ys.stop - ys.start < TALLEST_TEXT
    groups, _ = ndimage.label(ndimage.maximum_filter(blocks, (3, gap)))
    left, top = round(box[0]), round(box[1])
    found = [
        (left + xs.start - 2, top + ys.start - 2, left + xs.stop + 2, top + ys.stop + 2)
        for ys, xs in ndimage.find_objects(groups * blocks)
    ]
    return sorted(found, key=lambda own: (min(other[1] for other in found if other[3] - 4 > own[1]), own[0]))


def read_word(image, box, font, candidates, turned=False):
    """The candidate that is printed in the box. `turned` text reads upwards."""
    ink = np.rot90(ink_in(image, box), -1 if turned else 0)
    return likest(ink, font, candidates) if ink.any() else ""


def likest(ink, font, candidates, limit=SAME_WORD):
    """The candidate that an array of ink is most like, or None if none is within the limit."""
    texts = [text for text in candidates if text.strip()]
    models = np.array([_word_model(font, bold, text) for text in texts for bold in (False, True)])
    mismatches = _mismatches(_word_shape(ink), models)
    return texts[mismatches.argmin() // 2] if mismatches.min() < limit else None


def read_characters(image, box, font, alphabet=DIGITS, turned=False):
    """The characters in the box from left to right, with "?" for a mark that is not in the alphabet."""
    ink = np.rot90(ink_in(image, box), -1 if turned else 0)
    if not ink.any():
        return ""
    line_height = _height(ink)
    return "".join(_spelled(piece, font, alphabet, line_height)[1] for piece in _pieces(ink))


def _pieces(ink):
    """The ink, cut wherever a column holds no part of a stroke."""
    inked, _ = ndimage.label(ink.max(axis=0) > STROKE)
    pieces = [ink[:, max(span.start - 1, 0) : span.stop + 1] for (span,) in ndimage.find_objects(inked)]
    return [piece * ndimage.maximum_filter(piece > STROKE, 3) for piece in pieces]


def _height(ink):
    rows = np.flatnonzero(ink.max(axis=1) > 0.3)
    return rows[-1] - rows[0] + 1 if len(rows) else 0


def _spelled(piece, font, alphabet, line_height):
    """The mismatch and the text of a piece, which may be several characters that touch."""
    whole = _closest(piece, font, alphabet, line_height)
    narrowest = max(2, round(0.2 * line_height))
    if whole[0] < SAME_CHARACTER / 3 or piece.shape[1] < 0.7 * line_height:
        return whole
    readings = [whole]
    for cut in range(narrowest, min(piece.shape[1] - narrowest, round(1.5 * line_height)) + 1):
        first = _closest(piece[:, :cut], font, alphabet, line_height)
        readings.append((first[0], first[1], cut))
    best = whole
    for mismatch, character, cut in sorted(readings[1:])[:3]:
        if mismatch < min(best[0], SAME_CHARACTER):
            rest = _spelled(piece[:, cut:], font, alphabet, line_height)
            best = min(best, (max(mismatch, rest[0]), character + rest[1]))
    return best


def _closest(piece, font, alphabet, line_height):
    if not _height(piece):
        return 1.0, "?"
    models, small = _alphabet_models(font, alphabet)
    mismatches = _mismatches(_character_shape(piece), models)
    share = _height(piece) / line_height
    if share < SPECK or (share < SMALL_MARK and mismatches.min() > SAME_CHARACTER / 2):
        # A mark of a few pixels has little shape, so it is only told from the other small marks.
        mismatches = np.where(small, mismatches / 30, 1.0)
    elif share > 1 - SMALL_MARK:
        mismatches = np.where(small, 1.0, mismatches)
    best = mismatches.argmin()
    return mismatches[best], alphabet[best // 2] if mismatches[best] < SAME_CHARACTER else "?"


def _mismatches(shape, models):
    """One minus the cosine, as shapes have length 1."""
    return 1 - models @ shape


def _moments(profile):
    """Each pixel's distance from the ink's middle along one axis, and the ink's spread."""
    weights = profile / profile.sum()
    offsets = np.arange(len(profile)) - weights @ np.arange(len(profile))
    return offsets, np.sqrt(weights @ offsets**2)


def _sampler(offsets, reach, count, blur=0):
    """Weights that take `count` samples from `-reach` to `reach`, each blurred by a step or more."""
    step = 2 * reach / (count - 1)
    samples = np.arange(count) * step - reach
    return np.exp(-(((offsets - samples[:, None]) / max(step, blur)) ** 2))


def _character_shape(ink):
    """The ink around its centre of mass, at a size that follows its spread, so that position and size drop out."""
    (down, spread_down), (across, spread_across) = _moments(ink.sum(axis=1)), _moments(ink.sum(axis=0))
    reach = 1.9 * np.hypot(spread_down, spread_across) + 1e-3
    shape = (_sampler(down, reach, 14) @ ink @ _sampler(across, reach, 14).T).ravel()
    return shape / np.linalg.norm(shape)


def _word_shape(ink):
    (down, spread_down), (across, spread_across) = _moments(ink.sum(axis=1)), _moments(ink.sum(axis=0))
    columns = _sampler(across, 2.2 * spread_across + 2 * spread_down, 64, blur=0.35 * spread_down)
    shape = (_sampler(down, 2.8 * spread_down, 14) @ ink @ columns.T).ravel()
    return shape / np.linalg.norm(shape)


@cache
def _face(font, bold):
    path = next(FONT_FOLDER.glob(f"{font}-{'bold' if bold else 'regular'}.*"))
    return ImageFont.truetype(path, MODEL_SIZE * FINER, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyph(font, bold, character):
    """A character's ink on a tile with room all round, and its advance."""
    size = MODEL_SIZE * FINER
    face, tile = _face(font, bold), Image.new("L", (2 * size, 2 * size))
    ImageDraw.Draw(tile).text((size // 4, 1.4 * size), character, 255, face, anchor="ls")
    return np.asarray(tile.reduce(FINER)) / 255, face.getlength(character) / FINER


def _printed(font, bold, text):
    """The text set a glyph at a time, since the pictures have no kerning or ligatures."""
    glyphs = [_glyph(font, bold, character) for character in text]
    line = np.zeros((2 * MODEL_SIZE, round(sum(advance for _, advance in glyphs)) + 2 * MODEL_SIZE))
    pen = 0.0
    for tile, advance in glyphs:
        line[:, round(pen) : round(pen) + 2 * MODEL_SIZE] += tile
        pen += advance
    return line


@cache
def _word_model(font, bold, text):
    return _word_shape(_printed(font, bold, text))


@cache
def _alphabet_models(font, alphabet):
    """Each character's shape, regular then bold, and whether it is a small mark."""
    inks = [_glyph(font, bold, character)[0] for character in alphabet for bold in (False, True)]
    capital = _height(_glyph(font, False, "H")[0])
    small = [_height(ink) < SMALL_MARK * capital for ink in inks]
    return np.array([_character_shape(ink) for ink in inks]), np.array(small)
