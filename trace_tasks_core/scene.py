"""A kind of picture, which several tasks ask about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .errors import DefinitionError


@dataclass(frozen=True)
class Scene:
    """A kind of picture. `axes` are its looks: they change the drawing and never the question.

    From level 6, an axis in `higher_axes` takes its values from there. `textbook` says that the scene can be read
    without colour, so that it may be printed black on white from that level. `described_by_geometry` says that its
    descriptions give coordinates, as words would give the answer away or cannot hold the picture.
    """

    domain: str
    scene_id: str
    axes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    higher_axes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    textbook: bool = False
    described_by_geometry: bool = False

    def __post_init__(self) -> None:
        if stray := sorted(self.higher_axes.keys() - self.axes.keys()):
            raise DefinitionError(
                f"The scene {self.scene_id} has {stray[0]!r} in higher_axes only. Give its values for levels 1 to 5 "
                "in axes."
            )
