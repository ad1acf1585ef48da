from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Solution, listing, ordinal, require

from .month import KINDS, WEEKDAYS, Month, MonthTask, Page, any_month

HOLIDAY = "Holiday"

_STEPS = {"after": 1, "before": -1}
# For each level: the offsets, the holidays on the way, and the most other entries on a day.
_LEVELS = (
    ((2, 3, 4), (0, 1, 1), 0),
    ((4, 5, 6), (0, 1, 2), 1),
    ((6, 7, 8), (1, 2), 1),
    ((8, 9, 10), (1, 2, 3), 2),
    ((9, 10, 11), (2, 3, 4), 2),
)


def _weekdays_from(month: Month, start: int, step: int, skipped: Sequence[int] = ()) -> list[int]:
    days = range(start + step, month.length + 1 if step > 0 else 0, step)
    return [day for day in days if month.weekday(day) < 5 and day not in skipped]


class PagesWorkingDayOffsetTask(MonthTask):
    """Find the date some working days after, or before, the circled one, skipping weekends and marked holidays."""

    queries = tuple(_STEPS)
    answer_type = "integer"
    annotation_type = "bbox_sequence"
    reasoning = ("simulation", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Page:
        rng, step, (offsets, closures, busiest) = draws.setup, _STEPS[query], _LEVELS[level - 1]
        month, offset, kinds = any_month(rng), rng.pick(offsets), rng.sample(KINDS, 4)
        entries = [rng.sample(kinds, max(0, rng.integer(-1, busiest))) for _ in month.days]
        # Only dates that the level's longest count can reach are aimed at, so the offset says nothing of the answer.
        weekdays = offsets[-1] + closures[-1]
        reach = weekdays + 2 * -(-weekdays // 5)
        end = draws.aim(range(1 + reach, 31) if step > 0 else range(1, 31 - reach))
        require(month.length >= 30 and month.weekday(end) < 5)
        closed = draws.answer.pick(closures)
        *way, start = _weekdays_from(month, end, -step)[: offset + closed]
        spare = [day for day in draws.answer.sample(month.days, 2 + closures[-1]) if day not in (*way, start, end)]
        for day in draws.answer.sample(way, closed) + spare:
            entries[day - 1].insert(day % 3, HOLIDAY)
        return Page(month, tuple(map(tuple, entries)), HOLIDAY, tuple(kinds), circled=start, offset=offset)

    def solve(self, state: Page, query: str) -> Solution:
        month, start = state.month, state.circled or 0
        days = _weekdays_from(month, start, _STEPS[query], state.marked())[: state.offset]
        closed = [day for day in _weekdays_from(month, start, _STEPS[query]) if day in state.marked()]
        passed = [ordinal(day) for day in closed if abs(day - start) < abs(days[-1] - start)]
        steps = [
            f"The circled day is {WEEKDAYS[month.weekday(start)]} the {ordinal(start)}.",
            f"The {listing(passed)} {'are holidays' if passed[1:] else 'is a holiday'}."
            if passed
            else "No weekday on the way is a holiday.",
            f"The {state.offset} working days {query} the circled day are the {listing(map(ordinal, days))}.",
        ]
        return Solution(days[-1], [f"day_{day}" for day in days], steps)

    def slots(self, state: Page) -> dict[str, int]:
        return {"count": state.offset}

    def partial(self, state: Page, query: str) -> Guesses:
        start, step = state.circled or 0, _STEPS[query]
        days = _weekdays_from(state.month, start, step)
        return {
            "holidays ignored": days[state.offset - 1],
            "one holiday assumed": days[state.offset : state.offset + 1],
            "all holidays on that side added": days[state.offset - 1 + len(set(days) & set(state.marked())) :][:1],
        }
