from trace_tasks_core import Draws, Guesses, Solution, counted, listing, only, require

from .schedule import Booking, Planner, Schedule, ScheduleTask, in_order

# For each level: the greatest count, and the named booking's shortest and longest length in slots.
_LEVELS = ((3, 2, 3), (4, 4, 6), (5, 4, 6), (7, 4, 7), (9, 7, 10))
_DECOYS = 3  # other long bookings, so that the named one must be found by its title


def _split(state: Schedule) -> tuple[Booking, list[Booking]]:
    subject = only(booking for booking in state.bookings if booking.title == state.subject)
    return subject, [booking for booking in state.bookings if booking.room != subject.room]


class PagesOverlapCountTask(ScheduleTask):
    """Count the bookings in other rooms that overlap a named one in time."""

    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "counting")
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Schedule:
        plan, rng, (most, *lengths) = Planner(draws.setup, level), draws.answer, _LEVELS[level - 1]
        count, length, room = draws.aim_count(range(most + 1)), rng.integer(*lengths), rng.below(len(plan.day.rooms))
        start = rng.integer(0, plan.day.slots - length)
        end, bookings = start + length, plan.fill(rng, [(plan.longest + 1) // 3] * len(plan.day.rooms))
        for _ in range(_DECOYS):
            slots, host = rng.integer(length, lengths[1]), rng.below(len(plan.day.rooms))
            first = rng.integer(0, plan.day.slots - slots)
            bookings = [*plan.cleared(bookings, [host], first, first + slots), plan.booking(host, first, first + slots)]
        rivals = rng.shuffled(booking for booking in bookings if booking.room != room and booking.overlaps(start, end))
        require(len(rivals) >= count)
        if rng.chance():  # or most would be alone in their rooms, and counting rooms would do
            rooms = [rival.room for rival in rivals]
            rivals.sort(key=lambda rival: rooms.index(rival.room))
        # The others are cut back until they only touch the named booking.
        cut = [part for b in bookings if b not in rivals[:count] for part in b.outside(start, end, plan.shortest)]
        subject = Booking(room, start, end, plan.spare_title)
        return Schedule(plan.day, in_order([subject, *rivals[:count], *cut]), subject.title)

    def solve(self, state: Schedule, query: str) -> Solution:
        day, (subject, others) = state.day, _split(state)
        found = [booking for booking in others if booking.overlaps(subject.start, subject.end)]
        each = (f"{b.title} in {day.rooms[b.room]} ({day.between(b.start, b.end)})" for b in found)
        steps = [
            f"{subject.title} is in {day.rooms[subject.room]} from {day.between(subject.start, subject.end)}.",
            f"It shares some of that time with {listing(each, 'no other booking')}.",
            f"That makes {counted(len(found), 'booking')}.",
        ]
        return Solution(len(found), [booking.id for booking in found], steps)

    def slots(self, state: Schedule) -> dict[str, str]:
        return {"title": state.subject}

    def partial(self, state: Schedule, query: str) -> Guesses:
        (_, start, end, _), others = _split(state)
        longest = max(booking.end - booking.start for booking in state.bookings)
        return {
            "title unread": [
                sum(other.room != b.room and other.overlaps(b.start, b.end) for other in state.bookings)
                for b in state.bookings
                if b.end - b.start == longest
            ],
            "rooms counted": len({booking.room for booking in others if booking.overlaps(start, end)}),
            "only those that start during it": sum(start <= booking.start < end for booking in others),
        }
