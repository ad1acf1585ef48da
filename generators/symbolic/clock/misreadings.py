"""How a dial is misread by someone who mistakes the way that it is seen."""

from collections.abc import Callable, Iterable

from trace_tasks_core import LETTERS, Guesses, tied_best
from trace_tasks_core.draw import bearing
from trace_tasks_core.fumbles import slipped

from .camera import Camera
from .dials import Dial, View
from .makes import MINUTE_REACH
from .times import DAY, DEGREES_PER_HOUR, DEGREES_PER_TICK, HOUR, gap, hands

SLANT_IGNORED = "slant ignored"
NEAREST_TO_FLAT = "slant ignored, and the nearest option taken"


def _in_picture(view: View, angle: float) -> float:
    camera = Camera(view)
    return bearing(camera.at(0, 0), camera.at(MINUTE_REACH, angle))


def _measured(dial: Dial, twelve: float, sign: int) -> int:
    """The time by the hands' bearings in the picture, taken from a bearing for the 12, clockwise if `sign` is 1."""
    hour, minute = (sign * (_in_picture(dial.view or View(), angle) - twelve) for angle in hands(dial.time))
    minutes = round(minute / DEGREES_PER_TICK) % HOUR
    return (round((hour - minutes / 2) / DEGREES_PER_HOUR) * HOUR + minutes) % DAY


def read_flat(dial: Dial) -> int:
    """The time by a protractor that is laid on the picture, from the 12 and the right way round."""
    view = dial.view or View()
    return _measured(dial, _in_picture(view, 0), -1 if view.mirrored else 1)


def time_on(dial: Dial) -> int:
    """Where a solver finds the hands on the dial. That is the true time, unless this run mistakes the view."""
    view = dial.view
    if view is None:
        return dial.time
    slips: dict[str, Callable[[Dial], int]] = {"read as upright": lambda dial: _measured(dial, 0, 1)}
    if view.distorts:
        slips[SLANT_IGNORED] = read_flat
    if view.may_be_mirrored:
        slips["mirror ignored"] = lambda dial: -dial.time % DAY if view.mirrored else dial.time
    return slipped(lambda dial: dial.time, slips)(dial)


def nearest_to_flat(options: Iterable[int], time: int, letters: Iterable[str] = LETTERS) -> Guesses:
    """What a solver picks who has read the dials flat, and settles for a near match."""
    return {NEAREST_TO_FLAT: tied_best(letters, (gap(option, time, DAY) for option in options), -1)}
