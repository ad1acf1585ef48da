"""Chooses the rows that a page shows, and the replies of each.

All rows are put in one order, of which a page takes the beginning. So any limit, on rows or on bytes, leaves a fair
spread, and a higher limit keeps the rows of a lower one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import median_low
from sys import intern
from typing import NamedTuple, TypeVar
from zlib import crc32

from .outcomes import DIFFER, FAILED, RIGHT, WRONG, Answers, mostly_right
from .runs import Record, Run

_Item = TypeVar("_Item", bound=Hashable)


class _Pace(NamedTuple):
    """The turn at which a task's first row of some kind comes, and the turns from each to the next."""

    start: float
    step: float


_ONE_RUN = {WRONG: _Pace(0, 1), RIGHT: _Pace(1, 3), FAILED: _Pace(2, 10)}
_SEVERAL_RUNS = {DIFFER: _Pace(0, 1), WRONG: _Pace(2, 4), RIGHT: _Pace(3, 8), FAILED: _Pace(4, 10)}
_EARLY = 0.5
"""The turn after each task's first miss, and before any task's second."""
_SLOWEST, _FASTEST = 0.25, 1.75
"""How fast the turns come for a task that is always right, and for one that never is."""
_OUTSIZED = 4
"""A row's texts are outsized beyond so many times those of the median row, and its even share of the room."""
_ROOM_FOR_OUTSIZED = 1 / 4
_A_MISS_AND_A_RIGHT_ONE = 2
_MAX_MISFITS = 10
"""After so many the page counts as full, since each try may draw a picture."""


class Candidate(NamedTuple):
    """What the choice needs to know of a row.

    `number` counts the rows, `positions` has one for each run, and `characters` are those of the reply shown first.
    """

    number: int
    positions: tuple[int, ...]
    task: str
    level: int
    kind: str
    statuses: str
    missed: float
    characters: int


def candidate(number: int, row: Answers) -> Candidate:
    """A row without its texts, so that those of a long run fit in memory."""
    records = [record for samples in row for record in samples]
    misses = [not record.score.answer_correct for record in records if record.score]
    if len({mostly_right(samples) for samples in row}) > 1:
        kind = DIFFER
    elif not misses:
        kind = FAILED
    else:
        kind = WRONG if any(misses) else RIGHT
    return Candidate(
        number=number,
        positions=tuple(samples[0].position for samples in row),
        task=intern(records[0].task_id),
        level=records[0].level,
        kind=kind,
        statuses=intern(" ".join(sorted({record.status for record in records}))),
        missed=sum(misses) / max(len(misses), 1),
        characters=_characters(ranked_replies(row)[0][1]),
    )


def ranked(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The rows, the most telling first: a miss of each task, then more of the weak tasks, with some right answers."""
    tasks = defaultdict[str, list[Candidate]](list)
    for row in candidates:
        tasks[row.task].append(row)
    turns: dict[Candidate, tuple[float, float]] = {}
    for rows in tasks.values():
        weakness = sum(row.missed for row in rows) / len(rows)
        turns |= {row: (turn, -weakness) for row, turn in _turns(rows, weakness).items()}

    def in_turn() -> list[Candidate]:
        return sorted(turns, key=lambda row: (turns[row], row.number))

    # An outcome as rare as one reply that was cut off still has its example.
    shown = set[str]()
    for row in in_turn():
        if not shown.issuperset(statuses := row.statuses.split()):
            shown.update(statuses)
            turns[row] = min(turns[row], (_EARLY, 0))
    return in_turn()


def _turns(rows: Sequence[Candidate], weakness: float) -> dict[Candidate, float]:
    """When each of one task's rows comes."""
    speed = _SLOWEST + (_FASTEST - _SLOWEST) * weakness
    turns = {}
    for kind, pace in (_SEVERAL_RUNS if len(rows[0].positions) > 1 else _ONE_RUN).items():
        for count, row in enumerate(_across_levels([row for row in rows if row.kind == kind])):
            turns[row] = pace.start + count * pace.step / speed
    first = min(turns, key=turns.__getitem__)
    return turns | {first: min(turns[first], _EARLY)}


def _across_levels(rows: Sequence[Candidate]) -> list[Candidate]:
    # Each task begins at a level of its own, so that a page with one row a task still has every level.
    shuffled = sorted(rows, key=lambda row: crc32(f"{row.level} {row.task}".encode()))
    return _dealt(_dealt(shuffled, lambda row: (row.level, row.statuses)), lambda row: row.level)


def _dealt(rows: Sequence[_Item], group: Callable[[_Item], Hashable]) -> list[_Item]:
    """The first row of each group, then the second of each, and so on."""
    seen, rounds = Counter[Hashable](), {}
    for row in rows:
        seen[group(row)] += 1
        rounds[row] = seen[group(row)]
    return sorted(rows, key=rounds.__getitem__)


def chosen_positions(run: Run, limit: int) -> list[int]:
    """The positions of at most `limit` rows of a run, in rising order."""
    if run.rows <= limit:
        return [samples[0].position for samples in run.by_row()]
    candidates = [candidate(number, [samples]) for number, samples in enumerate(run.by_row())]
    return sorted(row.positions[0] for row in ranked(candidates)[:limit])


def ranked_replies(row: Answers) -> list[tuple[int, Record]]:
    """A row's replies with their runs' numbers: a miss, a right one, then the runs and their outcomes in turn.

    Of like replies the shortest leads, so that a runaway one does not cost the row its place.
    """
    marks = [mostly_right(samples) for samples in row]
    replies = [(run, record) for run, samples in enumerate(row) for record in samples]

    def rank(place: int) -> tuple[bool, bool, int]:
        run, record = replies[place]
        unlike_its_run = (record.status == "correct") != marks[run]
        return record.score is None, unlike_its_run, _characters(record)

    places = sorted(range(len(replies)), key=rank)
    places = _dealt(places, lambda place: (replies[place][0], replies[place][1].status))
    places = _dealt(places, lambda place: replies[place][0])
    scored = {place: score.answer_correct for place in places if (score := replies[place][1].score)}
    misses, rights = ([place for place in scored if scored[place] == right] for right in (False, True))
    return [replies[place] for place in dict.fromkeys([*misses[:1], *rights[:1], *places])]


def _characters(record: Record) -> int:
    return len(record.response or "") + len(record.reasoning)


def fitted(
    rows: Sequence[Candidate], sizes_of: Callable[[Candidate], Sequence[int]], room: int
) -> dict[Candidate, int]:
    """Of rows that are ranked, those that fit in `room` characters, and how many whole replies each then shows.

    `sizes_of` gives an example's size with its first reply, with its first two, and so on.
    """
    usual, outsized = _outsized_apart(rows, room)
    first_misses: dict[str, Candidate] = {}
    for row in usual:
        if row.missed:
            first_misses.setdefault(row.task, row)

    page = _Filling(sizes_of, room)
    page.offer(first_misses.values(), 1)
    page.offer(list(page.replies), _A_MISS_AND_A_RIGHT_ONE)
    page.offer([row for row in usual if row not in page.replies], _A_MISS_AND_A_RIGHT_ONE)
    page.offer(outsized, 1)
    for count in range(2, max((len(page.sizes[row]) for row in page.replies), default=0) + 1):
        page.offer([row for row, shown in page.replies.items() if shown < len(page.sizes[row])], count)
    return page.replies


class _Filling:
    """A page that is being filled: the rows on it, with the number of replies that each shows."""

    def __init__(self, sizes_of: Callable[[Candidate], Sequence[int]], room: int) -> None:
        self._sizes_of, self._room, self._misfits = sizes_of, room, 0
        self.sizes: dict[Candidate, Sequence[int]] = {}
        self.replies: dict[Candidate, int] = {}

    def offer(self, rows: Iterable[Candidate], replies: int) -> None:
        """Give each row so many replies, or all that it has, if they fit."""
        for row in rows:
            new = row not in self.sizes
            if new and (row.characters > self._room or self._misfits == _MAX_MISFITS):
                continue
            if new:
                self.sizes[row] = self._sizes_of(row)
            sizes = self.sizes[row]
            count = min(replies, len(sizes))
            growth = sizes[count - 1] - (sizes[self.replies[row] - 1] if row in self.replies else 0)
            if growth <= self._room:
                self._room -= growth
                self.replies[row] = count
            elif new:
                self._misfits += 1


def _outsized_apart(rows: Sequence[Candidate], room: int) -> tuple[list[Candidate], list[Candidate]]:
    """Rows with outsized texts keep their turn within a part of the room. The rest of them come second."""
    if not rows:
        return [], []
    usual = _OUTSIZED * max(median_low(row.characters for row in rows), room / len(rows))
    for_outsized, in_turn, waiting = room * _ROOM_FOR_OUTSIZED, [], []
    for row in rows:
        if row.characters <= min(usual, room * _ROOM_FOR_OUTSIZED):
            in_turn.append(row)
        elif row.characters <= for_outsized:
            for_outsized -= row.characters
            in_turn.append(row)
        else:
            waiting.append(row)
    return in_turn, waiting
