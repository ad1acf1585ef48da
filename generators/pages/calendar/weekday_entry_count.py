from trace_tasks_core import Draws, Guesses, Solution, counted, listing, ordinal

from .month import KINDS, WEEKDAYS, MonthTask, Page, any_month

# For each level: the weekdays named, the greatest count, the kinds of entry, and the most entries on a day.
_LEVELS = ((1, 4, 2, 1), (2, 6, 3, 1), (2, 7, 4, 2), (3, 9, 5, 2), (4, 12, 6, 3))


class PagesWeekdayEntryCountTask(MonthTask):
    """Count the days of a month that fall on the named weekdays and have an entry of the named kind."""

    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Page:
        rng, (named, most, variety, busiest) = draws.setup, _LEVELS[level - 1]
        month, weekdays, (kind, *others) = (
            any_month(rng),
            sorted(rng.sample(range(7), named)),
            rng.sample(KINDS, variety),
        )
        entries = [rng.sample(others, rng.integer(0, busiest)) for _ in month.days]
        lines = [rng.below(busiest) for _ in month.days]
        days = draws.answer.shuffled(day for day in month.days if month.weekday(day) in weekdays)
        elsewhere = [day for day in month.days if day not in days and draws.answer.chance(0.3)]
        for day in days[: draws.aim(range(most + 1))] + elsewhere:
            entries[day - 1][lines[day - 1] : lines[day - 1] + 1] = [kind]
        return Page(month, tuple(map(tuple, entries)), kind, tuple(others), tuple(weekdays))

    def solve(self, state: Page, query: str) -> Solution:
        days = [day for day in state.month.days if state.month.weekday(day) in state.weekdays]
        found = [day for day in state.marked() if day in days]
        where = f"the {listing(map(ordinal, found))}" if found else "none of them"
        steps = [
            f"The {self.slots(state)['weekdays']} are the {listing(map(ordinal, days))}.",
            f"{state.kind} is entered on {where}, which makes {counted(len(found), 'day')}.",
        ]
        return Solution(len(found), [f"day_{day}" for day in found], steps)

    def slots(self, state: Page) -> dict[str, str]:
        return {"kind": state.kind, "weekdays": listing(f"{WEEKDAYS[weekday]}s" for weekday in state.weekdays)}

    def partial(self, state: Page, query: str) -> Guesses:
        month, weekdays = state.month, [state.month.weekday(day) for day in state.marked()]
        return {
            "kind ignored": sum(bool(state.entries[d - 1]) for d in month.days if month.weekday(d) in state.weekdays),
            "first weekday only": weekdays.count(state.weekdays[0]),
            "week taken to start on the other day": [
                sum((weekday + slip) % 7 in state.weekdays for weekday in weekdays) for slip in (0, 1)
            ],
        }
