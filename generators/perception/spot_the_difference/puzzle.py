"""A puzzle's state, the sampling of its first picture, and the working that its tasks share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import NamedTuple

from trace_tasks_core import ABSENT, Draws, mention, only, require
from trace_tasks_core.seeding import Stream

from .settings import SETTINGS, Cast, casts_by_row
from .things import (
    BOLD_EDITS,
    FINE_EDITS,
    MOVED,
    RESIZED,
    TURNED,
    UPRIGHT,
    Picture,
    Thing,
    Tilts,
    change_in_words,
    edit_between,
    edited,
    shows,
    variants,
)

SHIFTS = 32
"""A row starts up to half a cell late, in this many steps, so that things do not line up in columns."""

_EMPTY_ONE_IN = 10
_EDITS_OFFERED, _FEWEST_EDITS_OFFERED = 7, 4


@dataclass(frozen=True)
class Puzzle:
    """`framed` is the cell that has a frame in the first `frames` pictures.

    A `reflected` puzzle shows its second picture in a mirror, and holds it as it was before that. In a
    `nudged` one, each picture has its things a little out of place, as the look decides, so no two line up.
    """

    setting: str
    shifts: tuple[int, ...]
    pictures: tuple[Picture, ...]
    nudged: bool = False
    reflected: bool = False
    framed: int = 0
    frames: int = 0

    @property
    def columns(self) -> int:
        return len(self.pictures[0]) // len(self.shifts)

    def row_of(self, cell: int) -> int:
        """Counted from 1 at the top."""
        return cell // self.columns + 1

    def things(self, picture: int = 0) -> dict[int, Thing]:
        return {cell: thing for cell, thing in enumerate(self.pictures[picture]) if thing}

    def changes(self, picture: int = 1) -> dict[int, tuple[Thing, Thing]]:
        """The cells in which a picture differs from the first, with what both have there."""
        pairs = enumerate(zip(self.pictures[0], self.pictures[picture], strict=True))
        return {cell: (before, after) for cell, (before, after) in pairs if before and after and before != after}

    def cite(self, cell: int, picture: int = 0) -> str:
        """Such as `the red whale at place 2 in row 3`. Places count the things from the left."""
        thing = self.pictures[picture][cell]
        assert thing
        place = sum(map(bool, self.pictures[picture][cell - cell % self.columns : cell + 1]))
        return f"the {mention(thing.name, thing_id(picture, cell))} at place {place} in row {self.row_of(cell)}"

    def told(self, cell: int) -> str:
        """A sentence on how one thing has changed."""
        change = change_in_words(*self.changes()[cell])
        return f"{opening(self.cite(cell))} of picture 1 {change} in {mention('picture 2', thing_id(1, cell))}."

    def preamble(self) -> list[str]:
        """What the working must do before it compares."""
        unmirror = "Undo the mirroring first: read each row of picture 2 from the right, and flip each thing."
        return [unmirror] if self.reflected else []

    def all_else_agrees(self) -> str:
        """A sentence on the unchanged things, which names the nearest look-alike of a changed one."""
        things, changes, verb = self.things(), self.changes(), "is the same in both pictures"
        if not changes:
            return f"Taken row by row, each of the {len(things)} things {verb}."
        cell = next(iter(changes))
        alike = [other for other in things if other not in changes and things[other].kind == things[cell].kind]
        if not alike:
            return f"Every other thing {verb}."
        nearest = min(alike, key=lambda other: (things[other].name != things[cell].name, abs(other - cell)))
        return f"Every other thing, such as {self.cite(nearest)}, {verb}."

    def noticed(self) -> dict[str, list[int]]:
        """The changed cells that each kind of careless reader finds."""
        changes, columns = self.changes(), self.columns
        edits = {cell: edit_between(*pair) for cell, pair in changes.items()}
        return {
            "compares only the top half": [cell for cell in changes if cell < len(self.pictures[0]) // 2],
            "compares only the left half": [cell for cell in changes if cell % columns < columns // 2],
            "compares only kinds, colors and sizes": [cell for cell, edit in edits.items() if edit not in FINE_EDITS],
        }


def thing_id(picture: int, cell: int) -> str:
    return f"thing_{picture + 1}_{cell}"


def opening(words: str) -> str:
    return words[0].upper() + words[1:]


class Draft(NamedTuple):
    """A first picture, with what is needed to edit it."""

    setting: str
    shifts: tuple[int, ...]
    casts: list[Cast]
    things: dict[int, Thing]
    columns: int
    tilts: Tilts
    nudged: bool = False
    reflected: bool = False

    def cast(self, cell: int) -> Cast:
        return self.casts[cell // self.columns]

    def shows(self, edit: str, cell: int) -> bool:
        return shows(edit, self.things[cell], self.cast(cell), self.tilts)

    def edit(self, rng: Stream, cell: int, edits: Iterable[str], thing: Thing | None = None) -> Thing:
        """A cell's thing, or another in its place, after one of these edits, of those that would show on it."""
        thing, cast = thing or self.things[cell], self.cast(cell)
        edit = rng.pick([edit for edit in edits if shows(edit, thing, cast, self.tilts)])
        return edited(rng, thing, edit, cast, self.tilts)

    def editable(self, rng: Stream, edits: Sequence[str], spared: Sequence[int] = ()) -> Iterator[int]:
        """In random order, the cells on which one of these edits would show."""
        cells = rng.deal(list(self.things))
        return (cell for cell in cells if cell not in spared and any(self.shows(edit, cell) for edit in edits))

    def scatter(self, rng: Stream, count: int, edits: Sequence[str], spared: Sequence[int] = ()) -> dict[int, Thing]:
        """Edits to so many things. Their kinds take turns, so that a reader who is blind to one seldom gets by."""
        kinds = rng.shuffled(edit for edit in edits if edit != TURNED or self.tilts != UPRIGHT)
        changes: dict[int, Thing] = {}
        for edit in islice(cycle(kinds), count):
            cell = only(islice(self.editable(rng, [edit], [*spared, *changes]), 1))
            changes[cell] = self.edit(rng, cell, [edit])
        return changes

    def from_different_rows(
        self, rng: Stream, count: int, edits: Sequence[str] = (MOVED,), spared: Sequence[int] = ()
    ) -> list[int]:
        """So many editable cells. Rows are drawn first, so that a fuller one is no likelier."""
        cells = []
        for row in rng.sample(range(len(self.shifts)), count):
            own = [cell for cell in range(row * self.columns, (row + 1) * self.columns) if cell in self.things]
            own = [cell for cell in own if cell not in spared and any(self.shows(edit, cell) for edit in edits)]
            require(own)
            cells.append(rng.pick(own))
        return cells

    def puzzle(self, *changes: Mapping[int, Thing]) -> Puzzle:
        """One picture for each set of changes to the draft."""
        cells = range(self.columns * len(self.shifts))
        pictures = (tuple(map({**self.things, **own}.get, cells)) for own in changes)
        return Puzzle(self.setting, self.shifts, tuple(pictures), self.nudged, self.reflected)


def edits_of(draws: Draws) -> tuple[str, ...]:
    """The level's edits. A fine one leaves a thing's kind, colour and size as they were."""
    return FINE_EDITS if draws.level.fine else (*BOLD_EDITS, RESIZED, *FINE_EDITS)


def aim_among(draws: Draws, edits: Iterable[tuple[int, Thing]]) -> dict[int, Thing]:
    """For a point: one of the first few edits, or none, which is as likely as each of them."""
    offered = list(islice(edits, _EDITS_OFFERED))
    require(len(offered) >= _FEWEST_EDITS_OFFERED)
    aims: list[int | str] = [*range(_EDITS_OFFERED), ABSENT]
    aimed = draws.aim(aims)
    return {} if isinstance(aimed, str) else dict([offered[aimed % len(offered)]])


def draft(draws: Draws, settings: Sequence[str], *, colours: int = 0, uniform: bool = False) -> Draft:
    """Fill a picture of the level's size. If `uniform`, all its things are upright and of one size."""
    setting = draws.knob("setting", settings)
    shifts = tuple(draws.setup.below(SHIFTS) for _ in range(draws.level.rows))
    require(draws.belongs((setting, shifts)))
    level = draws.level
    tilts = UPRIGHT if uniform or SETTINGS[setting].upright else (-level.tilt, 0, level.tilt)
    filled = draws.once(_filled, setting, shifts, level.columns, level.kinds, colours, tilts, uniform)
    return filled._replace(nudged=getattr(level, "nudged", False), reflected=getattr(level, "reflected", False))


def _filled(
    rng: Stream, setting: str, shifts: tuple[int, ...], columns: int, kinds: int, colours: int, tilts: Tilts,
    one_size: bool,
) -> Draft:  # fmt: skip
    casts = casts_by_row(rng, setting, len(shifts), kinds, colours or SETTINGS[setting].colours)
    things = {}
    for row, cast in enumerate(casts):
        choices = [variants(kind, own, tilts, one_size, setting == "shelves") for kind, own in cast.items()]
        for column in range(columns):
            word, gap = divmod(rng.word(), _EMPTY_ONE_IN)  # one word serves three draws, as there are many
            word, kind = divmod(word, len(choices))
            if gap:
                things[row * columns + column] = choices[kind][word % len(choices[kind])]
    return Draft(setting, shifts, casts, things, columns, tilts)
