"""The bundled pictograms' names, groups and measures, for samplers. `pictograms` paints them."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from .colours import Colour, rgb
from .raster import Floats

DATA = Path(__file__).parent / "fonts" / "pictograms.json"
GRID = 1024
"""The stored outlines' units along a pictogram's longer side."""

_PLAIN_CHANGE = 36  # percent of the ink
_HANDED_CHANGE = 30
_LARGE_BODY = 50


@dataclass(frozen=True)
class Pictogram:
    """One drawing. `width` and `height` are those of its ink at size 1, so the greater is 1."""

    name: str
    plural: str
    group: str
    width: float
    height: float
    colours: tuple[Colour, ...]
    """Of its layers, from the back."""
    body: tuple[int, ...]
    """The layers in its main hue, the largest first. A tint changes these."""
    shows_tint: bool
    """Whether its body is half of its ink or more."""
    shows_mirror: bool
    """Whether it plainly changes when left and right are exchanged."""
    shows_turn: bool
    """Whether it plainly changes in a turn of 30 degrees or more."""
    handed: bool
    """Whether its mirror image also differs from every turn of it. A slanted pencil's does not."""
    outlines: str = field(repr=False)

    @property
    def colour(self) -> Colour:
        """Its main colour."""
        return self.colours[self.body[0]]


@cache
def pictogram_set() -> Mapping[str, Pictogram]:
    """Every pictogram by its spoken name, group by group. The file is read at the first call."""
    found = {}
    for name, entry in json.loads(DATA.read_bytes()).items():
        plural, group, (width, height), codes, body, body_share, (mirrored, turned, both), outlines = entry
        found[name] = Pictogram(
            name, plural, group, width / GRID, height / GRID, tuple(map(rgb, codes)), tuple(body),
            shows_tint=body_share >= _LARGE_BODY, shows_mirror=mirrored >= _PLAIN_CHANGE,
            shows_turn=turned >= _PLAIN_CHANGE, handed=both >= _HANDED_CHANGE, outlines=outlines,
        )  # fmt: skip
    return found


def pictogram(name: str) -> Pictogram:
    """The pictogram of this name."""
    known = pictogram_set()
    if name not in known:
        nearest = ", ".join(map(repr, get_close_matches(name, known, cutoff=0)))
        raise ValueError(f"No pictogram is called {name!r}; the nearest names are {nearest}.")
    return known[name]


@cache
def groups() -> tuple[str, ...]:
    """The names of the groups."""
    return tuple(dict.fromkeys(each.group for each in pictogram_set().values()))


@cache
def names_in(*wanted: str) -> tuple[str, ...]:
    """The names of the pictograms in these groups, or of all if none is given."""
    for group in wanted:
        if group not in groups():
            raise ValueError(f"No group of pictograms is called {group!r}; choose from {', '.join(groups())}.")
    return tuple(name for name, each in pictogram_set().items() if not wanted or each.group in wanted)


@cache
def unpacked(outlines: str) -> tuple[Floats, tuple[slice, ...]]:
    """The rows x0, y0, x1 and y1 of a pictogram's edges at size 1, and which of them each layer has.

    Stored are 16-bit words, their low bytes first: the number of layers, each layer's contours, each contour's
    points, and the steps from point to point in x and then in y.
    """
    halves = np.frombuffer(zlib.decompress(base64.b64decode(outlines)), np.uint8).reshape(2, -1)
    words = np.ascontiguousarray(halves.T).view("<i2").ravel().astype(np.intp)
    contours, rest = np.split(words[1:], words[:1])
    counts, steps = np.split(rest, [contours.sum()])
    starts, ends = steps.reshape(2, -1).cumsum(axis=1) / GRID, counts.cumsum()
    following = np.arange(1, ends[-1] + 1)
    following[ends - 1] -= counts
    limits = [0, *ends[contours.cumsum() - 1].tolist()]
    return np.concatenate((starts, starts.take(following, axis=1))), tuple(slice(*pair) for pair in pairwise(limits))
