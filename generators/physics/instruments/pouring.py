"""What the questions about a row of vessels share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Levels, Task, counted, listing, mention
from trace_tasks_core.draw import Canvas, Look

from .cylinders import draw_cylinders
from .scene import INSTRUMENTS, amount, from_numeral
from .vessels import SCALES, Cylinder, random_shape

GLASSWARE = Levels(
    scales=("coarse", "medium", "mixed", "mixed", "fine", "finer", "finer", "sparse", "sparse", "bare"),
    shapes=("cylinders",) * 6 + ("straight", "straight", "tapered", "curved"),
    from_numeral=(0, 0, 0, 0, 0, 1, 2, 3, 6, 12),
    guide_ticks=(True,) * 8 + (False,) * 2,
)


@dataclass(frozen=True)
class Pouring:
    """`poured_labels` are the vessels that the question names."""

    cylinders: tuple[Cylinder, ...]
    poured_labels: tuple[str, ...]

    @property
    def poured(self) -> list[Cylinder]:
        return [cylinder for cylinder in self.cylinders if cylinder.label in self.poured_labels]


def empty_vessels(draws: Draws) -> list[Cylinder]:
    """The level's vessels, each with another scale."""
    scales = draws.setup.sample(SCALES[draws.level.scales], draws.level.vessels)
    return [
        Cylinder(label, *scale, 0, random_shape(draws.setup, draws.level.shapes), draws.level.guide_ticks)
        for label, scale in zip(LETTERS, scales, strict=False)
    ]


def fillings(draws: Draws, vessel: Cylinder) -> list[int]:
    """The ticks that the level may fill a vessel to."""
    least = min(draws.level.from_numeral, vessel.numbered_every // 2)
    return [tick for tick in range(2, vessel.divisions) if from_numeral(tick, vessel.numbered_every) >= least]


def reading_step(vessel: Cylinder) -> str:
    """The working that reads one vessel."""
    every, below = vessel.numbered_every, vessel.numeral_below
    span, division = amount(vessel.ml(every)), amount(vessel.ml(1))
    return (
        f"On {vessel.label}, {every} divisions make {span} mL, so each is {division} mL, "
        f"and the bottom of the {mention('meniscus', vessel.label)} is {counted(vessel.filled - below, 'division')} "
        f"above {amount(vessel.ml(below))}, at {amount(vessel.volume)} mL."
    )


def misreadings(vessel: Cylinder) -> dict[str, float]:
    """What careless readers make of one vessel."""
    every, below = vessel.numbered_every, vessel.numeral_below
    misread = {
        "nearest numerals only": vessel.ml(round(vessel.filled / every) * every),
        "every division taken as 1 mL": vessel.ml(below) + vessel.filled - below,
        "ten divisions taken between numerals": vessel.ml(below) + vessel.ml(every) * (vessel.filled - below) / 10,
        "the meniscus read at the wall": vessel.ml(vessel.filled + 1),
    }
    if vessel.shape != "cylinder":
        low, at, high = (vessel.height(tick) for tick in (below, vessel.filled, below + every))
        misread["ticks taken as evenly spaced"] = vessel.ml(below + round((at - low) / (high - low) * every))
    return misread


class PouringTask(Task[Pouring]):
    """A question about the liquid in some lettered vessels."""

    scene = INSTRUMENTS

    def draw(self, state: Pouring, look: Look) -> Canvas:
        return draw_cylinders(state.cylinders, look)

    def slots(self, state: Pouring) -> Mapping[str, object]:
        return {"cylinders": listing(state.poured_labels)}

    def prompt_notes(self, state: Pouring) -> Sequence[str]:
        return ("tapered",) if any(vessel.shape != "cylinder" for vessel in state.cylinders) else ()

    def in_words(self, state: Pouring) -> str:
        return "\n".join(
            f"{one.label} is a vessel with {one.divisions} divisions up to {one.capacity_ml} mL. "
            f"The bottom of its meniscus is {one.filled} divisions up."
            for one in state.cylinders
        )
