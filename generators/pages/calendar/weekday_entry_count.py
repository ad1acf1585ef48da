from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing, ordinal

from .month import KINDS, WEEKDAYS, MonthTask, Page, any_month, dates
from .stickers import STICKER_SETS, looked_up, sticker_set


class PagesWeekdayEntryCountTask(MonthTask):
    """Count the days of a month that fall on the named weekdays and have an entry of the named kind."""

    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "counting")
    levels = Levels(
        weekdays_named=(1, 2, 2, 3, 4, 4, 4, 4, 5, 5),
        least_count=(0, 0, 0, 0, 0, 1, 2, 3, 4, 5),
        greatest_count=(4, 6, 7, 9, 12, 12, 12, 13, 15, 16),
        kinds=(2, 3, 4, 5, 6, 6, 6, 6, 6, 6),
        fewest_entries=(0, 0, 0, 0, 0, 1, 1, 1, 2, 2),
        most_entries=(1, 1, 2, 2, 3, 3, 3, 3, 4, 4),
        share_elsewhere=(0.3,) * 5 + (0.5,) * 5,
        sticker_set=STICKER_SETS,
    )

    def sample(self, draws: Draws, query: str, level: int) -> Page:
        rng, sizes = draws.setup, draws.level
        month, weekdays = any_month(rng), sorted(rng.sample(range(7), sizes.weekdays_named))
        kind, *others = rng.sample(KINDS, sizes.kinds)
        entries = [rng.sample(others, rng.integer(sizes.fewest_entries, sizes.most_entries)) for _ in month.days]
        lines = [rng.below(sizes.most_entries) for _ in month.days]
        stickers = sticker_set(rng, sizes.sticker_set, sizes.kinds)
        days = draws.answer.shuffled(day for day in month.days if month.weekday(day) in weekdays)
        elsewhere = [day for day in month.days if day not in days and draws.answer.chance(sizes.share_elsewhere)]
        for day in days[: draws.aim(range(sizes.least_count, sizes.greatest_count + 1))] + elsewhere:
            entries[day - 1][lines[day - 1] : lines[day - 1] + 1] = [kind]
        return Page(month, tuple(map(tuple, entries)), kind, tuple(others), tuple(weekdays), stickers=stickers)

    def solve(self, state: Page, query: str) -> Solution:
        days = [day for day in state.month.days if state.month.weekday(day) in state.weekdays]
        found = [day for day in state.marked() if day in days]
        where = f"the {dates(found)}" if found else "none of them"
        steps = [
            *looked_up(state.key, state.kind),
            f"The {self.slots(state)['weekdays']} are the {listing(map(ordinal, days))}.",
            f"{state.kind} is entered on {where}, which makes {counted(len(found), 'day')}.",
        ]
        if elsewhere := [day for day in state.marked() if day not in days]:
            steps.append(f"It is also on the {dates(elsewhere)}, but the question is not about that part of the week.")
        return Solution(len(found), [f"day_{day}" for day in found], steps)

    def slots(self, state: Page) -> dict[str, str]:
        return {"kind": state.kind, "weekdays": listing(f"{WEEKDAYS[weekday]}s" for weekday in state.weekdays)}

    def partial(self, state: Page, query: str) -> Guesses:
        month, weekdays = state.month, [state.month.weekday(day) for day in state.marked()]

        def count(marked: list[int]) -> int:
            return sum(month.weekday(day) in state.weekdays for day in marked)

        return {
            **{name: list(map(count, ways)) for name, ways in state.misreadings().items()},
            "kind ignored": sum(bool(state.entries[d - 1]) for d in month.days if month.weekday(d) in state.weekdays),
            "first weekday only": weekdays.count(state.weekdays[0]),
            "week taken to start on the other day": [
                sum((weekday + slip) % 7 in state.weekdays for weekday in weekdays) for slip in (0, 1)
            ],
        }
