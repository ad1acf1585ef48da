"""The size that a server gives a picture before the model sees it, in whose pixels the model then answers."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from trace_tasks_core.errors import OptionError
from trace_tasks_core.options import whole

from .clicked import point_tasks

Resized = str | Sequence[int] | None
"""As a user gives it: `(896, 672)`, `"896x672"`, or a rule such as `"max_pixels=1003520,multiple=28"`."""

_MOST_SIDE = 100_000
_TIMES = re.compile(r"[x×*]")
_FORMS = (
    "Write a size, such as 896x672, or a rule of max_side, max_pixels, min_pixels and multiple, such as "
    "max_side=1568 or max_pixels=1003520,multiple=28."
)


@dataclass(frozen=True)
class FixedSize:
    """Every picture is stretched to one size."""

    width: int
    height: int

    def size_of(self, width: int, height: int) -> tuple[int, int]:
        """The size that a picture gets."""
        return self.width, self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


@dataclass(frozen=True)
class Limits:
    """A picture keeps its shape. It shrinks to `max_side`, and then the rest is Qwen2.5-VL's `smart_resize`."""

    max_side: int | None = None
    max_pixels: int | None = None
    min_pixels: int | None = None
    multiple: int | None = None

    def size_of(self, width: int, height: int) -> tuple[int, int]:
        """The size that a picture gets."""
        sides, step = [width, height], self.multiple or 1
        if self.max_side and max(sides) > self.max_side:
            sides = [max(round(side * self.max_side / max(sides)), 1) for side in sides]
        steps = [round(side / step) for side in sides]
        area = math.prod(steps) * step**2
        if self.max_pixels and area > self.max_pixels:
            shrink = math.sqrt(math.prod(sides) / self.max_pixels)
            steps = [math.floor(side / shrink / step) for side in sides]
        elif self.min_pixels and area < self.min_pixels:
            growth = math.sqrt(self.min_pixels / math.prod(sides))
            steps = [math.ceil(side * growth / step) for side in sides]
        return max(steps[0], 1) * step, max(steps[1], 1) * step

    def __str__(self) -> str:
        return ",".join(f"{name}={limit}" for name, limit in asdict(self).items() if limit)


Resizing = FixedSize | Limits


def resizing_for(resized: Resized, settings: Mapping[str, Any]) -> Resizing | None:
    """What `resized` says, in a run with these settings. It is refused where it could change no score."""
    if resized is None:
        return None
    resizing = read_resizing(resized)
    reasons = {
        "a blind run sends no picture": settings.get("blind"),
        "a text run sends no picture": settings.get("text"),
        "these rows ask for the answer alone": settings["mode"] == "answer_only" and not point_tasks(settings),
        f"{settings['coords']} coordinates are the same at any size": settings["coords"] != "pixel",
    }
    for reason, holds in reasons.items():
        if holds:
            raise OptionError(f"--resized says in whose pixels the model annotates, and {reason}. Drop it.")
    return resizing


def read_resizing(resized: str | Sequence[int]) -> Resizing:
    """A size or a rule, as a user wrote it."""
    try:
        if isinstance(resized, str) and "=" in resized:
            return _limits(resized.lower())
        width, height = map(int, _TIMES.split(resized.lower())) if isinstance(resized, str) else resized
    except OptionError:
        raise
    except (TypeError, ValueError):
        raise OptionError(f"Cannot read --resized {resized!r}. {_FORMS}") from None
    return FixedSize(*(whole("Each side of --resized", side, 1, _MOST_SIDE) for side in (width, height)))


def _limits(rule: str) -> Limits:
    known, given = [field.name for field in fields(Limits)], dict[str, int]()
    for part in rule.split(","):
        name, factors = part.split("=")
        name = name.strip().replace("-", "_")
        if name not in known or name in given:
            raise ValueError(name)
        most = _MOST_SIDE**2 if name.endswith("pixels") else _MOST_SIDE
        given[name] = whole(f"{name} in --resized", math.prod(map(int, _TIMES.split(factors))), 1, most)
    if given.get("min_pixels", 0) > given.get("max_pixels", math.inf):
        raise OptionError("min_pixels in --resized is above its max_pixels; swap them.")
    return Limits(**given)
