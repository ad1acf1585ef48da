from collections.abc import Sequence

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, Stream, require

from .month import KINDS, WEEKDAYS, Month, MonthTask, Page, any_month, dates
from .stickers import STICKER_SETS, looked_up, sticker_set

HOLIDAY = "Holiday"

_STEPS = {"after": 1, "before": -1}
_OFFSETS = 3  # at each level
_SHARE_PER_LINE = (0.04, 0.17)
_ONE_MORE = "holidays added once, and one more assumed"
_ROLLED_ON = "holidays added once, and a last one stepped over"


def _weekdays_from(month: Month, start: int, step: int, skipped: Sequence[int] = ()) -> list[int]:
    days = range(start + step, month.length + 1 if step > 0 else 0, step)
    return [day for day in days if month.weekday(day) < 5 and day not in skipped]


def _other_entries(rng: Stream, kinds: Sequence[str], days: int, most: int) -> list[list[str]]:
    """Each kind has its own share of the days, so that holidays need not be the rarest or the commonest."""
    shares = {kind: rng.uniform(*_SHARE_PER_LINE) * (most + 1) for kind in kinds}
    return [rng.shuffled(kind for kind in kinds if rng.chance(shares[kind]))[:most] for _ in range(days)]


class PagesWorkingDayOffsetTask(MonthTask):
    """Find the date some working days after, or before, the circled one, skipping weekends and marked holidays."""

    queries = tuple(_STEPS)
    answer_type = "integer"
    annotation_type = "bbox_sequence"
    reasoning = ("simulation", "counting")
    levels = Levels(
        greatest_offset=(4, 6, 8, 10, 11, 10, 10, 10, 10, 10),
        fewest_holidays=(0, 1, 1, 2, 2, 2, 2, 2, 2, 2),
        most_holidays=(1, 2, 4, 4, 4, 5, 5, 5, 5, 5),
        other_kinds=(4,) * 5 + (5,) * 5,
        most_entries=(0, 1, 1, 2, 3, 3, 3, 4, 4, 5),
        sticker_set=STICKER_SETS,
    )
    foils = (Foil(_ROLLED_ON, share=0.7, since=3), Foil(_ONE_MORE, share=0.3, since=6))
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Page:
        rng, step, sizes = draws.setup, _STEPS[query], draws.level
        month, offset = any_month(rng), sizes.greatest_offset - rng.below(_OFFSETS)
        # Only dates that the level's longest count can reach are aimed at, so the offset says nothing of the answer.
        weekdays = sizes.greatest_offset + sizes.most_holidays
        reach = weekdays + 2 * -(-weekdays // 5)
        end = draws.aim(range(1 + reach, 31) if step > 0 else range(1, 31 - reach))
        require(month.length >= 30 and month.weekday(end) < 5)
        kinds = tuple(rng.sample(KINDS, sizes.other_kinds))
        stickers = sticker_set(rng, sizes.sticker_set, 1 + len(kinds))
        entries = [list(day) for day in draws.once(_other_entries, kinds, month.length, sizes.most_entries)]
        closed = draws.answer.integer(sizes.fewest_holidays, sizes.most_holidays)
        *way, start = _weekdays_from(month, end, -step)[: offset + closed]
        spare = [
            day for day in draws.answer.sample(month.days, 2 * sizes.most_holidays + 1) if day not in (*way, start, end)
        ]
        for day in draws.answer.sample(way, closed) + spare:
            line = day % max(1, sizes.most_entries)
            entries[day - 1][line : line + 1] = [HOLIDAY]
        return Page(month, tuple(map(tuple, entries)), HOLIDAY, kinds, (), start, offset, stickers)

    def solve(self, state: Page, query: str) -> Solution:
        month, start, holidays = state.month, state.circled or 0, state.marked()
        days = _weekdays_from(month, start, _STEPS[query], holidays)[: state.offset]
        weekdays = _weekdays_from(month, start, _STEPS[query])
        passed = [day for day in weekdays[: weekdays.index(days[-1])] if day in holidays]
        steps = [
            *looked_up(state.key, state.kind),
            f"The circled day is {WEEKDAYS[month.weekday(start)]} the {dates([start])}.",
            f"Of the weekdays on the way, the {dates(passed)} {'are holidays' if passed[1:] else 'is a holiday'}."
            if passed
            else "No weekday on the way is a holiday.",
            f"The {state.offset} working days {query} the circled day are the {dates(days)}.",
        ]
        return Solution(days[-1], [f"day_{day}" for day in days], steps)

    def slots(self, state: Page) -> dict[str, int]:
        return {"count": state.offset}

    def partial(self, state: Page, query: str) -> Guesses:
        days, holidays = _weekdays_from(state.month, state.circled or 0, _STEPS[query]), state.marked()
        last = state.offset - 1
        added_once = days[last + sum(day in holidays for day in days[: state.offset]) :]

        def reached(skipped: list[int]) -> list[int]:
            return [day for day in days if day not in skipped][last : last + 1]

        return {
            **{name: [day for way in ways for day in reached(way)] for name, ways in state.misreadings().items()},
            "holidays ignored": days[last],
            "one holiday assumed": days[last + 1 : last + 2],
            "all holidays on that side added": days[last + len(set(days) & set(holidays)) :][:1],
            "holidays added once": added_once[:1],
            _ONE_MORE: [day for day in added_once[1:] if day not in holidays][:1],
            _ROLLED_ON: [day for day in added_once if day not in holidays][:1],
        }
