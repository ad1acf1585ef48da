from collections.abc import Iterable
from itertools import pairwise

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, Stream, counted, listing, mention, require

from .bookings import CANCELED, SIZES, STATUS_STICKERS, Booking, Planner, Schedule, in_order
from .schedule import ScheduleTask
from .stickers import looked_up

_SIZES = SIZES | STATUS_STICKERS
_DECOYS = 3  # other long bookings, so that the named one must be found by its title
_SESSION_HELD, _BREAK_TAKEN, _LATE_START = 0.8, 0.9, 0.25
_CANCELED_SHARE = 0.3
_LEAST_GRAZES = 2  # overlaps of a single slot


def _shared(subject: Booking, bookings: Iterable[Booking]) -> dict[Booking, int]:
    """The slots that each booking in another room shares with one: 0 if they only touch, and less if they are apart."""
    return {b: min(b.end, subject.end) - max(b.start, subject.start) for b in bookings if b.room != subject.room}


def _count(subject: Booking, bookings: Iterable[Booking]) -> int:
    return sum(slots > 0 for slots in _shared(subject, bookings).values())


def _open_day(draws: Draws, plan: Planner, count: int) -> list[Booking]:
    """Unrelated bookings, of which `count` are left overlapping the named one."""
    rng, longest = draws.answer, draws.level.longest_subject
    length, room = rng.integer(draws.level.shortest_subject, longest), rng.below(len(plan.day.rooms))
    start = rng.integer(0, plan.day.slots - length)
    end, bookings = start + length, plan.fill(rng, [(plan.longest + 1) // 3] * len(plan.day.rooms))
    for _ in range(_DECOYS):
        slots, host = rng.integer(length, longest), rng.below(len(plan.day.rooms))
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
    return [subject, *rivals[:count], *cut]


def _sessions(rng: Stream, plan: Planner, shortest: int, longest: int) -> list[Booking]:
    """A conference: the rooms change over at about the same times, each a slot early, on time or a slot late."""
    breaks, bookings = [rng.integer(1, plan.shortest)], []
    while (time := breaks[-1] + rng.integer(shortest, longest)) + shortest <= plan.day.slots:
        breaks.append(time)
    for room in range(len(plan.day.rooms)):
        changes = [time + rng.integer(-1, 1) for time in breaks if rng.chance(_BREAK_TAKEN)]
        for start, end in pairwise([*changes, plan.day.slots]):
            if end - start > plan.shortest and rng.chance(_SESSION_HELD):
                bookings.append(plan.booking(room, start + rng.chance(_LATE_START), end))
    return plan.with_statuses(rng, bookings, _CANCELED_SHARE)


def _conference(draws: Draws, plan: Planner, count: int) -> list[Booking]:
    """The named session is chosen last, so nothing but its title sets it apart."""
    bookings = _sessions(draws.answer, plan, draws.level.shortest_subject, draws.level.longest_subject)
    held = [booking for booking in bookings if booking.status != CANCELED]
    for subject in draws.answer.deal(held):
        found = [b for b in held if b.start < subject.end and subject.start < b.end and b is not subject]
        if len(found) == count and list(_shared(subject, found).values()).count(1) >= _LEAST_GRAZES:
            return [b._replace(title=plan.spare_title) if b == subject else b for b in bookings]
    raise Reject


class PagesOverlapCountTask(ScheduleTask):
    """Count the bookings in other rooms that overlap a named one in time."""

    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "counting")
    levels = _SIZES | Levels(
        least_count=(0, 0, 0, 0, 0, 6, 7, 7, 5, 6),
        greatest_count=(3, 4, 5, 7, 9, 11, 13, 13, 12, 14),
        shortest_subject=(2, 4, 4, 4, 7, 5, 5, 7, 12, 12),
        longest_subject=(3, 6, 6, 7, 10, 8, 8, 11, 20, 20),
        conference=(False,) * 5 + (True,) * 5,
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Schedule:
        plan = Planner(draws.setup, level, draws.level)
        if plan.stickers:  # each block must hold a title and, under it, a sticker
            require(draws.level.conference and draws.level.shortest_subject > 2 * plan.shortest)
        count = draws.aim_count(range(draws.level.least_count, draws.level.greatest_count + 1))
        build = _conference if draws.level.conference else _open_day
        return Schedule(plan.day, in_order(build(draws, plan, count)), plan.spare_title, stickers=plan.stickers)

    def solve(self, state: Schedule, query: str) -> Solution:
        day, subject = state.day, state.named()
        shared = _shared(subject, state.held)
        found = [booking for booking, slots in shared.items() if slots > 0]
        steps = [
            *looked_up(state.key, CANCELED),
            f"The named booking is {day.spoken(subject)}.",
            f"It shares some of that time with {listing(map(day.spoken, found), 'no other booking')}.",
        ]
        at_that_time = [booking for booking in state.bookings if booking.overlaps(subject.start, subject.end)]
        if canceled := [mention(b.title, b.id) for b in at_that_time if b.status == CANCELED]:
            steps.append(f"It would also overlap {listing(canceled)}, but for the {CANCELED} sticker.")
        if touching := [booking for booking, slots in shared.items() if slots == 0]:
            steps.append(f"It only touches {listing(map(day.spoken, touching))}.")
        steps.append(f"So it overlaps {counted(len(found), 'booking')}.")
        return Solution(len(found), [booking.id for booking in found], steps)

    def partial(self, state: Schedule, query: str) -> Guesses:
        subject = state.named()
        shared = _shared(subject, state.held)
        longest = max(booking.end - booking.start for booking in state.held)
        return {
            **{name: _count(subject, held) for name, held in state.misreadings().items()},
            "title unread": [_count(b, state.held) for b in state.held if b.end - b.start == longest],
            "rooms counted": len({booking.room for booking, slots in shared.items() if slots > 0}),
            "only those that start during it": sum(subject.start <= b.start < subject.end for b in shared),
            "touching counted": sum(slots >= 0 for slots in shared.values()),
            "overlaps of one slot missed": sum(slots > 1 for slots in shared.values()),
        }
