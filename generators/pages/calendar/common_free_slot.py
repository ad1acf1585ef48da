from collections.abc import Iterator, Sequence
from itertools import takewhile

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, Stream, listing, mention

from .bookings import CANCELED, SIZES, STATUS_STICKERS, Booking, Planner, Schedule, in_order
from .schedule import ScheduleTask
from .stickers import looked_up

_SIZES = SIZES | STATUS_STICKERS
_CANCELED_PER_HOUR = 0.45  # tried in each room
# How many slots the free periods have to spare: those before the answer, its own, and those beyond it.
_SPARE_BEFORE, _SPARE, _SPARE_BEYOND = (-1, -1, -1, -2), (0, 1), (-1, 0, 1, 2, 2)
_BRIEF_CHANCE = 0.4  # that a busy spell is cut short, so that the meeting's first and last slot can lie around it


def _free(bookings: Sequence[Booking], rooms: Sequence[int], duration: int, slots: int, query: str) -> list[int]:
    """Where a meeting could start, the best first."""
    busy = {slot for b in bookings if b.room in rooms for slot in range(b.start, b.end)}
    starts = [start for start in range(slots - duration + 1) if busy.isdisjoint(range(start, start + duration))]
    return starts if query == "earliest" else starts[::-1]


def _free_spans(state: Schedule, query: str) -> list[tuple[int, int]]:
    """The start and the end of each time that the needed rooms are free together, the best first."""
    free = _free(state.held, state.needed, 1, state.day.slots, query)
    starts, ends = [s for s in free if s - 1 not in free], [s + 1 for s in free if s + 1 not in free]
    return list(zip(starts, ends, strict=True))


def _free_at_both_ends(state: Schedule, query: str) -> list[int]:
    """Where a meeting could start if only its first and its last slot had to be free, the best first."""
    free = _free(state.held, state.needed, 1, state.day.slots, query)
    return [start for start in free if start + state.duration - 1 in free]


def _busy_spells(
    rng: Stream, plan: Planner, slots: int, duration: int, spares: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Spells from 0 up to `slots`. The gap after each is longer than the duration by one of the `spares`.

    A brief spell has a shorter gap, so that a meeting which takes in both of them reaches the next free time.
    """
    start, inner = 0, duration - 2
    while start + plan.shortest <= slots:
        length = rng.integer(plan.shortest, min(plan.longest, 3 * plan.shortest))
        gap = max(0, duration + rng.pick(spares))
        if rng.chance(_BRIEF_CHANCE) and plan.shortest <= inner:
            length = min(length, inner)
            gap = rng.integer(1, duration - 1 - length)
        end = min(slots, start + length)
        yield start, end
        start = end + gap


def _occupied(rng: Stream, plan: Planner, rooms: Sequence[int], start: int, end: int) -> Iterator[Booking]:
    """Bookings that cover a spell. Only one room reaches its start, and only another its end, so each room matters."""
    first, last, *others = rng.shuffled(rooms)
    if end - start == plan.shortest:
        yield plan.booking(first, start, end)
        return
    handover = rng.integer(start + plan.shortest, end - 1)
    yield plan.booking(first, start, handover)
    yield plan.booking(last, rng.integer(start + 1, min(handover, end - plan.shortest)), end)
    for room in others:
        if end - start >= plan.shortest + 2 and rng.chance():
            since = rng.integer(start + 1, end - 1 - plan.shortest)
            yield plan.booking(room, since, rng.integer(since + plan.shortest, end - 1))


def _canceled(rng: Stream, plan: Planner, held: Sequence[Booking], room: int) -> list[Booking]:
    """Bookings that look as long as those that are held, wherever the room has space for them."""
    taken, canceled = [booking for booking in held if booking.room == room], []
    for _ in range(round(_CANCELED_PER_HOUR * plan.day.slots * plan.day.slot_minutes / 60)):
        length = rng.integer(plan.shortest, 2 * plan.shortest)
        start = rng.integer(0, plan.day.slots - length)
        if not any(booking.overlaps(start, start + length) for booking in taken):
            taken.append(plan.booking(room, start, start + length))
            canceled.append(taken[-1]._replace(status=CANCELED))
    return canceled


class PagesCommonFreeSlotTask(ScheduleTask):
    """Find the earliest, or the latest, time from which several named rooms are all free for a given duration."""

    queries = ("earliest", "latest")
    answer_type = "time"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "logic")
    levels = _SIZES | Levels(
        rooms_needed=(2, 2, 3, 3, 4, 4, 4, 5, 5, 6),
        shortest_duration=(1, 2, 2, 2, 3, 3, 3, 4, 7, 7),
        longest_duration=(2, 3, 3, 4, 6, 4, 4, 6, 10, 10),
        slots_before=(0, 1, 1, 1, 4, 10, 11, 18, 36, 40),
        slots_beyond=(2, 4, 4, 5, 7, 8, 8, 12, 20, 20),
    )
    foils = (Foil("any period that would do", share=0.4),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Schedule:
        plan, rng, sizes = Planner(draws.setup, level, draws.level), draws.answer, draws.level
        day, rooms = plan.day, range(sizes.rooms)
        needed = sorted(draws.setup.sample(rooms, sizes.rooms_needed))
        duration = draws.setup.integer(sizes.shortest_duration, sizes.longest_duration)
        # The answer keeps off the ends of the day, which leaves room for near misses and for a second period.
        starts = range(day.slots - sizes.longest_duration + 1)[:: 1 if query == "earliest" else -1]
        start = plan.aimed_slot(draws, starts[sizes.slots_before : -sizes.slots_beyond])
        if query == "latest":  # built as the earliest, in a day that runs backward
            start = day.slots - duration - start
        end = start + duration + rng.pick(_SPARE)
        before = _busy_spells(rng, plan, start, duration, _SPARE_BEFORE)
        beyond = _busy_spells(rng, plan, day.slots - end, duration, _SPARE_BEYOND)
        spells = [(start - far, start - near) for near, far in before]
        spells += [(end + near, end + far) for near, far in beyond]
        bookings = [booking for spell in spells for booking in _occupied(rng, plan, needed, *spell)]
        unasked = plan.fill(rng, [plan.longest * rng.integer(1, 6) for _ in rooms])
        bookings += [booking for booking in unasked if booking.room not in needed]
        if query == "latest":
            bookings = [plan.booking(b.room, day.slots - b.end, day.slots - b.start) for b in bookings]
        bookings = plan.with_statuses(rng, bookings)
        if plan.stickers:
            bookings += [booking for room in rooms for booking in _canceled(rng, plan, bookings, room)]
        return Schedule(day, in_order(bookings), "", tuple(needed), duration, plan.stickers)

    def solve(self, state: Schedule, query: str) -> Solution:
        day, named, spans = state.day, self.slots(state), _free_spans(state, query)
        start = _free(state.held, state.needed, state.duration, day.slots, query)[0]
        chosen, proof = day.between(start, start + state.duration), [f"period_{room}_{start}" for room in state.needed]
        steps = [
            *looked_up(state.key, CANCELED),
            *(["Bookings with that sticker leave their rooms free."] if state.stickers else []),
            f"{named['rooms']} are free together from {listing(day.between(*span) for span in sorted(spans))}.",
        ]
        better = list(takewhile(lambda span: span[1] - span[0] < state.duration, spans))
        if better:
            first, last = max(better, key=lambda span: span[1] - span[0])
            steps.append(
                f"The longest of these {'before' if query == 'earliest' else 'after'} {day.time(start)} "
                f"is {day.between(first, last)}, and lasts only {(last - first) * day.slot_minutes} minutes."
            )
        rooms = listing(mention(day.rooms[room], period) for room, period in zip(state.needed, proof, strict=True))
        steps.append(f"The {query} {named['minutes']} minutes that are free in {rooms} are {chosen}.")
        return Solution(day.time(start), proof, steps)

    def slots(self, state: Schedule) -> dict[str, object]:
        rooms = listing(state.day.rooms[room] for room in state.needed)
        return {**super().slots(state), "rooms": rooms, "minutes": state.duration * state.day.slot_minutes}

    def partial(self, state: Schedule, query: str) -> Guesses:
        day, rooms, duration = state.day, state.needed, state.duration

        def best(rooms: Sequence[int], duration: int) -> list[int]:
            return _free(state.held, rooms, duration, day.slots, query)[:1]

        spans = _free_spans(state, query)
        edges = [start if query == "earliest" else end - duration for start, end in spans]
        load = {room: sum(b.end - b.start for b in state.held if b.room == room) for room in range(len(day.rooms))}
        found = {
            **{name: _free(held, rooms, duration, day.slots, query)[:1] for name, held in state.misreadings().items()},
            "one room ignored": best(rooms[:-1], duration),
            "a slot too few accepted": best(rooms, max(1, duration - 1)),
            "duration ignored": best(rooms, 1),
            "the emptiest rooms taken": best(sorted(load, key=load.__getitem__)[: len(rooms)], duration),
            "the longest gap": next(filter(None, (best(rooms, slots) for slots in range(day.slots, 0, -1)))),
            "the last gap but one": edges[-2:-1],
            "a gap of just that length": [start for start, end in spans if end - start == duration],
            "any period that would do": _free(state.held, rooms, duration, day.slots, query),
        }
        if duration > 2:  # a shorter meeting has no other slots
            loose = _free_at_both_ends(state, query)
            found["only the first and the last slot checked"] = loose[:1]
            found["only the far slot checked from each gap"] = [start for start in loose if start in edges][:1]
        return {name: list(map(day.time, starts)) for name, starts in found.items()}
