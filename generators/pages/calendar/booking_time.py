from trace_tasks_core import Draws, Guesses, Solution, counted, mention

from .bookings import SIZES, Booking, Planner, Schedule, in_order
from .schedule import ScheduleTask


def _edge(booking: Booking, query: str) -> int:
    return booking.start if query == "start" else booking.end


class PagesBookingTimeTask(ScheduleTask):
    """Read the time at which a named booking starts, or ends."""

    queries = ("start", "end")
    answer_type = "time"
    annotation_type = "bbox"
    reasoning = ("reading",)
    levels = SIZES
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> Schedule:
        plan, rng = Planner(draws.setup, level, draws.level), draws.answer
        day = plan.day
        edges = range(day.slots - plan.longest + 1) if query == "start" else range(plan.longest, day.slots + 1)
        edge = plan.aimed_slot(draws, edges)
        room, length = rng.below(len(day.rooms)), rng.integer(plan.shortest, plan.longest)
        start = edge if query == "start" else edge - length
        subject = Booking(room, start, start + length, plan.spare_title)
        others = plan.cleared(plan.fill(rng, [plan.longest] * len(day.rooms)), [room], subject.start, subject.end)
        return Schedule(day, in_order([subject, *others]), subject.title)

    def solve(self, state: Schedule, query: str) -> Solution:
        day, subject = state.day, state.named()
        edge = _edge(subject, query)
        ticks = edge % day.slots_per_line
        where = f"the line for {day.time(edge - ticks)}"
        if ticks:
            where = f"{counted(ticks, 'tick')} of {day.slot_minutes} minutes below {where}"
        steps = [
            f"{mention(subject.title, subject.id)} is in the column for {day.rooms[subject.room]}.",
            f"Its {'top' if query == 'start' else 'bottom'} edge lies {where if ticks else f'on {where}'}.",
        ]
        return Solution(day.time(edge), subject.id, steps)

    def partial(self, state: Schedule, query: str) -> Guesses:
        day, edge = state.day, _edge(state.named(), query)
        return {
            "title unread": [day.time(_edge(booking, query)) for booking in state.bookings],
            "the hour alone": day.time(edge - edge % (60 // day.slot_minutes)) if day.slot_minutes < 60 else [],
        }
