from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Solution, listing

from .schedule import Booking, Planner, Schedule, ScheduleTask, in_order

# For each level: the rooms needed, the durations in slots, and the widest gap between a needed room's bookings.
_LEVELS = ((2, (1, 2), 2), (2, (2, 3), 3), (3, (2, 3), 4), (3, (2, 3, 4), 4), (4, (3, 4, 5, 6), 5))


def _free(bookings: Sequence[Booking], rooms: Sequence[int], duration: int, slots: int, query: str) -> list[int]:
    """Where a meeting could start, the best first."""
    busy = {slot for room, start, end, _ in bookings if room in rooms for slot in range(start, end)}
    starts = [start for start in range(slots - duration + 1) if busy.isdisjoint(range(start, start + duration))]
    return starts if query == "earliest" else starts[::-1]


def _blocked(plan: Planner, bookings: Sequence[Booking], room: int, start: int) -> list[Booking]:
    """The bookings and one more of the shortest length, merged with those that it would overlap."""
    end = start + plan.shortest
    clashes = [other for other in bookings if other.room == room and other.overlaps(start, end)]
    start, end = min([start, *(b.start for b in clashes)]), max([end, *(b.end for b in clashes)])
    return [*(other for other in bookings if other not in clashes), plan.booking(room, start, end)]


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
        # The answer keeps off the far end of the day, which leaves room there for a second period that would do.
        starts = range(day.slots - durations[-1] + 1)[:: 1 if query == "earliest" else -1][: -durations[0] - shortest]
        starts = starts[shortest if shortest > 1 else 0 :]  # a booking must fit before the answer
        times = [day.time(start) for start in starts]
        wanted = starts[times.index(draws.aim(times))]
        if query == "latest":  # built as the earliest, in a day that runs backward
            wanted = day.slots - duration - wanted
        # The needed rooms are about to be thinned out, so the others start emptier.
        bookings = plan.fill(rng, [gap if room in needed else 4 * gap for room in range(len(day.rooms))])
        bookings = plan.cleared(bookings, needed, wanted, wanted + duration)
        bystander = rng.pick([room for room in range(len(day.rooms)) if room not in needed])
        bookings = _blocked(plan, bookings, bystander, wanted + rng.below(duration))
        hosts, beyond = rng.shuffled(needed), wanted + duration + shortest
        length = min(duration + rng.integer(1, 2) * shortest, day.slots - beyond)
        second = min(beyond + rng.integer(0, shortest), day.slots - length)
        bookings = plan.cleared(bookings, needed, second, second + length)
        bookings = _blocked(plan, bookings, rng.pick(needed), second - shortest)
        # Each room has a turn before the answer in which the others are free, so that none can be skipped.
        for turn, host in enumerate(hosts if wanted else ()):
            first = wanted * turn // count
            bookings = plan.cleared(bookings, [room for room in needed if room != host], first, first + duration)
        # Each better start is spoiled by a short booking at its far end, which leaves a gap that is a little too short.
        while (start := _free(bookings, needed, duration, day.slots, "earliest")[0]) != wanted:
            first = min(start + duration, wanted) - shortest
            bookings = _blocked(plan, bookings, hosts[start * count // wanted], first)
        if query == "latest":
            bookings = [plan.booking(room, day.slots - end, day.slots - start) for room, start, end, _ in bookings]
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

        def best(rooms: Sequence[int], duration: int) -> list[int]:
            return _free(state.bookings, rooms, duration, day.slots, query)[:1]

        load = {room: sum(b.end - b.start for b in state.bookings if b.room == room) for room in range(len(day.rooms))}
        found = {
            "one room ignored": best(rooms[:-1], duration),
            "duration ignored": best(rooms, 1),
            "the emptiest rooms taken": best(sorted(load, key=load.__getitem__)[: len(rooms)], duration),
            "the longest gap": next(filter(None, (best(rooms, slots) for slots in range(day.slots, 0, -1)))),
            "any period that would do": _free(state.bookings, rooms, duration, day.slots, query),
        }
        return {name: list(map(day.time, starts)) for name, starts in found.items()}
