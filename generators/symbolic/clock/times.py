"""Times on a 12-hour dial, as minutes past 12:00, and how a person reads them."""

from collections.abc import Iterable
from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Stream, counted, listing
from trace_tasks_core.errors import GenerationError

HOUR = 60
DAY = 720
TICKS = 60
TICKS_PER_NUMERAL = 5
DEGREES_PER_TICK = 6
DEGREES_PER_HOUR = 30
MINUTES_PER_ALARM_TICK = 12
MIN_HAND_GAP = 20
"""Degrees between any two hands, so that neither hides the other."""


@dataclass(frozen=True)
class TimeOption:
    label: str
    time: str


def hour_of(time: int) -> int:
    """The hour as it is spoken, 1 to 12."""
    return time // 60 % 12 or 12


def hhmm(time: int) -> str:
    """`01:00` to `12:59`."""
    return f"{hour_of(time):02}:{time % 60:02}"


def span(minutes: int) -> str:
    """`95 minutes (1 hour 35 minutes)`."""
    parts = [counted(count, unit) for count, unit in zip(divmod(minutes, 60), ("hour", "minute"), strict=True) if count]
    return counted(minutes, "minute") + (f" ({' '.join(parts)})" if minutes >= 60 else "")


def gap(a: float, b: float, turn: int = 360) -> float:
    """The shorter way round between two angles, or two times."""
    return min((a - b) % turn, (b - a) % turn)


def hands(time: int) -> tuple[float, float]:
    """The angles of the hour hand, which moves with the minutes, and of the minute hand."""
    return time % DAY / 2, time % 60 * 6.0


def apart(*angles: float) -> bool:
    """Whether no hand hides another."""
    return all(gap(a, b) >= MIN_HAND_GAP for i, a in enumerate(angles) for b in angles[:i])


_CLEAR = frozenset(time for time in range(DAY) if apart(*hands(time)))


def clear(*times: int) -> bool:
    """Whether both hands can be seen at each of the times."""
    return all(time % DAY in _CLEAR for time in times)


def random_time(rng: Stream, grain: int) -> int:
    """A time on a multiple of `grain` minutes. Hour and minute are separate draws, so a twin changes one."""
    return rng.below(12) * 60 + rng.pick(range(0, 60, grain))


def knob_in_range(draws: Draws, knob: str, least: str, most: str, stride: str) -> int:
    """A knob's minutes, from the range that three level parameters give. A pinned knob outranks only unpinned ones."""
    level = vars(draws.level)
    allowed = range(level[least], level[most] + 1, level[stride])
    minutes = draws.knob(knob, allowed)
    if minutes not in allowed and (pinned := list(filter(draws.pinned, (least, most, stride)))):
        raise GenerationError(f"{knob}={minutes} is not in the range set by {listing(pinned)}. Pin one or the other.")
    return minutes


def between_numerals(time: int) -> str:
    """Where the hour hand points: `between the 3 and the 4`, or `on the 3`."""
    hour = hour_of(time)
    return f"between the {hour} and the {hour_of(time + HOUR)}" if time % HOUR else f"on the {hour}"


def at_tick(tick: int) -> str:
    """Where a hand points that is on one of the 60 ticks: `2 ticks past the 7`, or `on the 7`."""
    numerals, past = divmod(tick, TICKS_PER_NUMERAL)
    numeral = hour_of(numerals * HOUR)
    return f"{counted(past, 'tick')} past the {numeral}" if past else f"on the {numeral}"


def reading(time: int, hour_hand: str = "the hour hand", minute_hand: str = "the minute hand") -> str:
    """How the time is read off the hands."""
    minute = time % HOUR
    return (
        f"{hour_hand} is {between_numerals(time)}, and {minute_hand} is {at_tick(minute)} "
        f"({counted(minute, 'minute')}), so it shows {hhmm(time)}"
    )


def labelled(times: Iterable[int]) -> tuple[TimeOption, ...]:
    """Options as the trace records them."""
    return tuple(TimeOption(label, hhmm(time)) for label, time in zip(LETTERS, times, strict=False))


def one_hand_guesses(options: Iterable[int], time: int) -> dict[str, list[str]]:
    """The options that are left after getting only the hour, or only the minutes, right."""
    lettered = list(zip(LETTERS, options, strict=False))
    return {
        "hour hand only": [letter for letter, option in lettered if hour_of(option) == hour_of(time)],
        "minute hand only": [letter for letter, option in lettered if option % 60 == time % 60],
    }
