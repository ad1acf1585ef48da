from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Solution, listing

from .schedule import Booking, Planner, Schedule, ScheduleTask, in_order

# For each level: the rooms needed, the durations in slots, and the widest gap between a needed room's bookings.
_LEVELS = ((2, (1, 2), 3), (2, (2, 3), 5), (3, (2, 3), 7), (3, (2, 3, 4), 7), (4, (3, 4, 5, 6), 11))


def _free(bookings: Sequence[Booking], rooms: Sequence[int], duration: int, slots: int, query: str) -> list[int]:
    """Where a meeting could start, the best first."""
    busy = {slot for room, start, end, _ in bookings if room in rooms for slot in range(start, end)}
    starts = [start for start in range(slots - duration + 1) if busy.isdisjoint(range(start, start + duration))]
    return starts if query == "earliest" else starts[::-1]


class PagesCommonFreeSlotTask(ScheduleTask):
    """Find the earliest, or the latest, time from which several named rooms are all free for a given duration."""

    queries = ("earliest", "latest")
    answer_type = "time"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "logic")

    def sample(self, draws: Draws, query: str, level: int) -> Schedule:
        plan, (count, durations, gap) = Planner(draws.setup, level), _LEVELS[level - 1]
        day, rng, shortest = plan.day, draws.answer, plan.shortest
        needed, duration = sorted(draws.setup.sample(range(len(day.rooms)), count)), draws.setup.pick(durations)
        times = [day.time(slot) for slot in range(day.slots - durations[-1] + 1)]
        wanted, bookings = times.index(draws.aim(times)), list[Booking]()
        for booking in plan.fill(rng, [gap if room in needed else gap // 2 for room in range(len(day.rooms))]):
            bookings += booking.outside(wanted, wanted + duration, shortest) if booking.room in needed else [booking]
        # Each better start is spoiled by a short booking at its far end, which leaves a gap that is a little too short.
        hosts = [rng.pick(needed) for _ in range(day.slots)]
        while (start := _free(bookings, needed, duration, day.slots, query)[0]) != wanted:
            first = min(start + duration, wanted) - shortest if start < wanted else max(start, wanted + duration)
            first, last = max(0, first), min(day.slots, first + shortest)
            room = hosts[first]
            clashes = [other for other in bookings if other.room == room and other.overlaps(first, last)]
            first, last = min([first, *(b.start for b in clashes)]), max([last, *(b.end for b in clashes)])
            bookings = [*(other for other in bookings if other not in clashes), plan.booking(room, first, last)]
        return Schedule(day, in_order(bookings), needed=tuple(needed), duration=duration)

    def solve(self, state: Schedule, query: str) -> Solution:
        day, free = state.day, _free(state.bookings, state.needed, 1, state.day.slots, "earliest")
        starts, ends = [s for s in free if s - 1 not in free], [s + 1 for s in free if s + 1 not in free]
        start, named = _free(state.bookings, state.needed, state.duration, day.slots, query)[0], self.slots(state)
        steps = [
            f"{named['rooms']} are free together from {listing(map(day.between, starts, ends))}.",
            f"The {query} {named['minutes']} minutes within that are {day.between(start, start + state.duration)}.",
        ]
        return Solution(day.time(start), [f"period_{room}_{start}" for room in state.needed], steps)

    def slots(self, state: Schedule) -> dict[str, object]:
        rooms = listing(state.day.rooms[room] for room in state.needed)
        return {"rooms": rooms, "minutes": state.duration * state.day.slot_minutes}

    def partial(self, state: Schedule, query: str) -> Guesses:
        day, rooms, duration = state.day, state.needed, state.duration
        found = {
            "one room ignored": _free(state.bookings, rooms[:-1], duration, day.slots, query)[:1],
            "duration ignored": _free(state.bookings, rooms, 1, day.slots, query)[:1],
            "all rooms taken": _free(state.bookings, range(len(day.rooms)), duration, day.slots, query)[:1],
        }
        return {name: list(map(day.time, starts)) for name, starts in found.items()}
