"""A kind of picture, which several tasks ask about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Scene:
    """A kind of picture. `axes` are its looks: they change the drawing and never the question."""

    domain: str
    scene_id: str
    axes: Mapping[str, Sequence[str]] = field(default_factory=dict)
