"""Up to hundreds of look-alike beetles, butterflies, fish, keys or leaves, scattered off any grid."""

from collections.abc import Iterable, Mapping
from typing import Protocol, TypeVar

from trace_tasks_core import ABSENT, Draws, Levels, Scene, Task
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.grounds import GROUNDS

from .designs import KINDS, spoken
from .field import Field, specimen_id
from .painting import PALETTES, Painter

DENSE_SEARCH = Scene(
    "perception", "dense_search", {"ground": tuple(GROUNDS), "palette": tuple(PALETTES)}, described_by_geometry=True
)

TILTS = Levels(tilt=(15, 15, 30, 45, 60, 90, 180, 180, 180, 180))
"""How far a specimen may be turned from the way that its kind rests, in degrees."""

ZONES = range(9)
"""Equal shares of the places in reading order. An absent target is as likely as any one of them."""


class Shown(Protocol):
    @property
    def field(self) -> Field: ...


State = TypeVar("State", bound=Shown)


class SearchTask(Task[State]):
    scene = DENSE_SEARCH
    knobs = {"kind": tuple(KINDS)}

    def meaning(self, state: State) -> object:
        field = state.field
        return field.layout, field.kind, field.designs, field.headings, self.sought(state)

    def sought(self, state: State) -> object:
        """What the question adds to the field, as plain values."""
        return None

    def family(self, state: State) -> object:
        return state.field.layout

    def slots(self, state: State) -> Mapping[str, object]:
        return {"thing": state.field.kind, "things": state.field.species.plural}

    def draw(self, state: State, look: Look) -> Canvas:
        painter = Painter(state.field, look)
        self.annotate(state, painter)
        return painter.canvas

    def annotate(self, state: State, painter: Painter) -> None:
        """Add the task's card or ring."""

    def in_words(self, state: State) -> str:
        field = state.field
        lines = [
            f"The picture is {field.width} by {field.height} pixels. Each {field.kind} is listed with its center "
            f"(x, y) and the direction of its {field.species.front}, in degrees clockwise from straight up."
        ]
        for at, design in enumerate(field.designs):
            tag = f", tagged {field.tags[at]}" if field.tags else ""
            lines.append(f"{field.center(at)}, {field.headings[at]}°{tag}: {spoken(field.species, design)}.")
        return "\n".join([*lines, *self.extras_in_words(state)])

    def extras_in_words(self, state: State) -> list[str]:
        """What `annotate` adds."""
        return []


def aim_place(draws: Draws, count: int) -> int | None:
    """One of this many places for the target, uniformly, or none."""
    zone = draws.aim((*ZONES, ABSENT))
    within = draws.setup.below(count)
    return (zone * count + within) // len(ZONES) if isinstance(zone, int) else None


def pointed(places: Iterable[int]) -> list[str]:
    """What a shortcut answers when it is left with these places."""
    return [specimen_id(at) for at in places] or [ABSENT]
