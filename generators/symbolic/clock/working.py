"""The steps that the clock tasks share: read a clock, move a time, and find it among the options."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from trace_tasks_core import LETTERS, Measure, Thing, Things, counted, listing, mention, tied_best

from .dials import HOURS, Dial, View
from .misreadings import time_on
from .times import DAY, HOUR, TICKS, TICKS_PER_NUMERAL, gap, hhmm, hour_of, reading


def hour_hand_rounded(time: int) -> int:
    """From half past, the numeral nearest to the hour hand is the next hour's."""
    return (time + HOUR) % DAY if time % HOUR >= HOUR // 2 else time


HOUR_HAND_ROUNDED = "hour hand rounded"
TIME = Measure[int]("time", lambda time: time, text=hhmm, slips={HOUR_HAND_ROUNDED: hour_hand_rounded})


def read(time: int) -> int:
    """The time that a solver takes from a clock's hands. It is the true one, unless this run makes a slip."""
    return int(TIME.reader()(time))


def hand(name: str, clock: str = "clock", *, tip: bool = False) -> str:
    """`the hour hand`, tied to that hand of a placed clock, or to its tip."""
    return mention(f"the {name} hand", f"{clock}.{name}_tip" if tip else f"{clock}.{name}")


@lru_cache(maxsize=8192)  # a foil solves many walls for each that it keeps
def clock_reading(time: int, spoken: str = "the clock", clock: str = "clock", *, tips: bool = False) -> str:
    """The step that reads the placed `clock`, which the working calls `spoken`."""
    hands = hand("hour", clock, tip=tips), hand("minute", clock, tip=tips)
    return f"On {mention(spoken, f'{clock}.face')}, {reading(time, *hands)}."


def _from_numeral(tick: int, view: View) -> str:
    """`7 ticks before the 3`, counted from the nearest numeral that is printed."""
    hour = min(view.numerals, key=lambda hour: gap(hour * TICKS_PER_NUMERAL, tick, TICKS))
    past = (tick - hour * TICKS_PER_NUMERAL + TICKS // 2) % TICKS - TICKS // 2
    return f"{counted(abs(past), 'tick')} {'past' if past > 0 else 'before'} the {hour}" if past else f"on the {hour}"


def getting_bearings(dial: Dial, spoken: str = "the clock", clock: str = "clock") -> list[str]:
    """The steps before a dial can be read: which way it runs, and where its unnumbered hours lie."""
    view, on_clock = dial.view, f"On {mention(spoken, f'{clock}.face')}"
    if view is None:
        return []
    steps = []
    if view.may_be_mirrored:
        way = "counterclockwise, so it is mirrored" if view.mirrored else "clockwise, so it is not mirrored"
        steps.append(f"{on_clock}, the numerals rise {way}.")
    if view.plain_ticks:
        counting = f"{hand('minute', clock)} is {_from_numeral(dial.time % HOUR, view)}"
        if dial.second is not None:
            counting += f" and {hand('second', clock)} is {_from_numeral(dial.second, view)}"
        if dial.alarm is not None:
            counting += f" and {hand('alarm', clock)} is {_from_numeral(dial.alarm * TICKS // DAY, view)}"
        steps.append(f"{'There' if steps else on_clock}, counting from the nearest numeral, {counting}.")
    elif view.numerals != HOURS:
        start = "triangle at 12" if view.has_triangle else "numerals"
        steps.append(f"{on_clock}, the bold marks are the hours, counted from the {start}.")
    return steps


@lru_cache(maxsize=64)  # each fumbled run reads the same wall again
def dial_reading(dial: Dial, spoken: str = "the clock", clock: str = "clock", *, tips: bool = False) -> Sequence[str]:
    """All the steps that read a clock's hours and minutes."""
    return *getting_bearings(dial, spoken, clock), clock_reading(dial.time, spoken, clock, tips=tips)


def moving(start: int, minutes: int) -> str:
    """The step that moves a time on, or back if `minutes` is negative: whole hours first, then the rest."""
    way, sign = ("forward", 1) if minutes > 0 else ("back", -1)
    hours, rest = divmod(abs(minutes), HOUR)
    end = hhmm(start + minutes)
    if not hours:
        return f"Going {way} {counted(rest, 'minute')} from {hhmm(start)} gives {end}."
    by_hours = f"Going {way} {counted(hours, 'hour')} from {hhmm(start)} gives {hhmm(start + sign * hours * HOUR)}"
    return f"{by_hours}, and a further {counted(rest, 'minute')} gives {end}." if rest else f"{by_hours}."


def waiting(start: int, minutes: int) -> list[str]:
    """The steps that count the minutes from one time on to another."""
    hours, rest = divmod(minutes, HOUR)
    if not hours:
        return [moving(start, minutes)]
    terms = f"{hours} × {HOUR} + {rest}" if rest else f"{hours} × {HOUR}"
    return [moving(start, minutes), f"That is {terms} = {minutes} minutes."]


def lettered(noun: str, times: Iterable[int]) -> Things[int]:
    """The options A, B and so on, each with its time as its value."""
    cards = zip(LETTERS, times, strict=False)
    return Things(noun, (Thing(f"option_{letter}", letter, time) for letter, time in cards))


def option_clocks(dials: Sequence[Dial], *earlier_steps: str) -> Things[int]:
    """Options that are analog clocks, and so have to be read."""
    clocks = lettered("option", (read(time_on(dial)) for dial in dials))
    steps = list(earlier_steps)
    for clock, dial in zip(clocks, dials, strict=True):
        steps += getting_bearings(dial, f"option {clock.name}", clock.id)
    return clocks.say(*steps, f"The option clocks show {listing(map(TIME.reading, clocks))}.")


def showing(options: Things[int], time: int) -> Things[int]:
    """The option with this time, found by its hour and then by its minute. The working names the nearest miss."""
    hour, minute = hour_of(time), time % HOUR
    found = options.where(f"the hour is {hour}", lambda option: hour_of(option) == hour)
    found = found.where(f"the minute is {minute}", lambda option: option % HOUR == minute)
    misses = [option for option in options if option.value != time]
    nearest = tied_best(misses, (gap(option.value, time, DAY) for option in misses), -1)
    subject = "The nearest miss is" if len(nearest) == 1 else "The nearest misses are"
    return found.say(f"{subject} {listing(map(TIME.aside, nearest))}.")
