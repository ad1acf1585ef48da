"""A point as the answer: one click, which must lie in a region, or the word that says there is nothing to click."""

import json
import re
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from math import dist, hypot
from typing import Any

from ..annotations import to_pixels
from ..answers import ABSENT, answer_json
from .literals import Bare, Fields
from .marks import read_marks
from .polygons import Polygon, holds
from .values import HEDGE, MAX_VALUE_CHARS, NOTHING, NULLS, AnswerKey, Reader, Reading, without_lead_in

_AGREEING = 0.02
"""The share of the picture's diagonal within which two clicks are votes for the same thing."""

_NUMBER = r"-?\d{1,9}(?:\.\d{1,20})?"
_PAIR = re.compile(rf"[(\[]*({_NUMBER})(?: ?, ?| )({_NUMBER})[)\]]*(?: (?:px|pixels))?", re.ASCII)
_NAMED_PAIR = re.compile(rf"\W*([xy])\W? ?[=:] ?({_NUMBER}),? \W?([xy])\W? ?[=:] ?({_NUMBER})[)\]}}]?", re.ASCII)
_NOUN = re.compile(r"^(?:the )?(?:point|click|pixel|position|coordinates)(?: at)?:? ?")
_ANY_PAIR = re.compile(r"\d ?, ?-?\d")
_ABSENT = re.compile(rf"(?:it is |it's )?(?:{ABSENT}|not (?:present|there|in the (?:picture|image)))|none")
_OR = re.compile(r"\bor\b")


def _click(coords: list[float], plain: bool) -> Reading:
    return Reading(json.dumps([answer_json(value) for value in coords]), plain=plain, leads=True)


@dataclass(frozen=True)
class ClickReader(Reader):
    """Two numbers in the reply's frame, or `absent`. A box is no click, and several points are a hedge."""

    frame: str

    def read(self, stated: Any) -> Reading:
        """A point may be wrapped as an annotation's may."""
        if isinstance(stated, Fields):
            return self._read_marks(stated)
        return NOTHING if isinstance(stated, Bare) and stated in NULLS else super().read(stated)

    def _read_list(self, stated: list[Any]) -> Reading:
        return self._read_marks(stated) if 2 <= len(stated) <= MAX_VALUE_CHARS else super()._read_list(stated)

    def _read_marks(self, stated: list[Any] | Fields) -> Reading:
        points = [mark["coords"] for mark in read_marks(stated, "point", self.frame) or ()]
        if not any(points):
            return NOTHING
        if len(points) > 1:
            return HEDGE
        return _click(points[0], plain=isinstance(stated, list) and all(type(one) is Bare for one in stated))

    def _read_text(self, text: str) -> Reading:
        text = text.casefold()
        if _ABSENT.fullmatch(without_lead_in(text)):
            return Reading(ABSENT, plain=text == ABSENT, leads=True)
        bare = _NOUN.sub("", without_lead_in(text))
        if pair := _PAIR.fullmatch(bare):
            return _click([float(pair[1]), float(pair[2])], plain=False)
        if (named := _NAMED_PAIR.fullmatch(bare)) and named[1] != named[3]:
            by_axis = {named[1]: float(named[2]), named[3]: float(named[4])}
            return _click([by_axis[axis] for axis in ("yx" if self.frame == "norm1000_yx" else "xy")], plain=False)
        pairs = len(_ANY_PAIR.findall(text))
        return HEDGE if pairs > 1 or (_OR.search(text) and (pairs or ABSENT in text)) else NOTHING


class ClickKey(AnswerKey):
    """`region` is in pixels of the picture, and is empty if the thing is absent."""

    def __init__(self, truth: str, region: Polygon, frame: str, size: tuple[int, int]) -> None:
        super().__init__(ClickReader(frame), truth if truth == ABSENT else list(map(Bare, json.loads(truth))))
        is_polygon = len(region) > 2 and all(-1e9 < x < 1e9 and -1e9 < y < 1e9 for x, y in region)
        if not isinstance(region, list) or (bool(region) if truth == ABSENT else not is_polygon):
            raise ValueError(f"its region {region!r:.40} does not suit the answer {truth!r:.40}")
        self.region, self._frame, self._size = region, frame, size
        self._scales = (1.0, 1.0)

    def resized(self, size: tuple[int, int]) -> "ClickKey":
        """Only pixels depend on the size."""
        key = copy(self)
        if self._frame == "pixel":
            key._scales = (self._size[0] / size[0], self._size[1] / size[1])
        return key

    def pixels(self, value: str) -> list[float]:
        """A click that was read, in pixels of the picture, x first."""
        coords = to_pixels(json.loads(value), self._frame, *self._size)
        return [round(length * scale, 6) for length, scale in zip(coords, self._scales, strict=True)]

    def support(self, votes: Mapping[str, int]) -> Mapping[str, int]:
        """Clicks agree if they are near each other."""
        clicks = {answer: self.pixels(answer) for answer in votes if answer != ABSENT}
        radius = _AGREEING * hypot(*self._size)
        near = {
            answer: sum(votes[other] for other in clicks if dist(clicks[other], click) <= radius)
            for answer, click in clicks.items()
        }
        return {**votes, **near}

    def accepts(self, reading: Reading) -> bool:
        """The true point counts when it is rounded too, since a tiny region may hold no whole number of a frame."""
        if not reading.firm or reading.value is None:
            return False
        if ABSENT in (reading.value, self.expected):
            return reading.value == self.expected
        rounded = [round(length / scale) for length, scale in zip(json.loads(self.expected), self._scales, strict=True)]
        return json.loads(reading.value) == rounded or holds(self.region, self.pixels(reading.value))
