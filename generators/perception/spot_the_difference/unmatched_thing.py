from collections import Counter
from collections.abc import Iterator

from trace_tasks_core import ABSENT, Draws, Guesses, Levels, Solution
from trace_tasks_core.seeding import Stream

from .puzzle import Draft, Puzzle, aim_among, draft, opening, thing_id
from .scene import PuzzleTask
from .things import MIRRORED, RECOLORED, REPLACED, Thing, edit_between

_COLOURS = 5  # so that most things have no double
_CHANGES = {REPLACED: "is of another kind", RECOLORED: "has another color", MIRRORED: "faces the other way"}


def _novelties(rng: Stream, first: Draft, edit: str) -> Iterator[tuple[int, Thing]]:
    """Edits that take a look out of the picture, and bring in one that it did not have."""
    looks = Counter(thing.look for thing in first.things.values())
    for cell in first.editable(rng, [edit]):
        if looks[first.things[cell].look] == 1:
            after = first.edit(rng, cell, [edit])
            if after.look not in looks:
                yield cell, after


def _rearrangement(rng: Stream, first: Draft) -> dict[int, int]:
    """The cell to which each thing goes. It stays in its zone, so that crabs keep to the sand."""
    zones: dict[tuple[str, ...], list[int]] = {}
    for cell in first.things:
        zones.setdefault(tuple(first.cast(cell)), []).append(cell)
    return {cell: to for cells in zones.values() for cell, to in zip(cells, rng.shuffled(cells), strict=True)}


def _unmatched(state: Puzzle, picture: int) -> list[int]:
    others = {thing.look for thing in state.things(1 - picture).values()}
    return [cell for cell, thing in state.things(picture).items() if thing.look not in others]


class SpotTheDifferenceUnmatchedThingTask(PuzzleTask):
    """Point to the thing that has no exact match in a rearranged picture, or say that every thing has one."""

    answer_type = "point"
    annotation_type = "bbox_set"
    reasoning = ("matching",)
    knobs = {"setting": ("aquarium", "space", "shelves", "stickers")}
    levels = Levels(
        columns=(3, 4, 4, 5, 6, 7, 8, 9, 10, 10),
        rows=(2, 2, 3, 4, 5, 6, 6, 7, 8, 9),
        kinds=(9, 4, 4, 4, 5, 6, 7, 9, 10, 12),
        edit=(REPLACED, RECOLORED) + (MIRRORED,) * 8,
    )

    def sample(self, draws: Draws, query: str, level: int) -> Puzzle:
        first = draft(draws, self.knobs["setting"], colours=_COLOURS, uniform=True)
        goes_to = _rearrangement(draws.setup, first)
        things = first.things | aim_among(draws, _novelties(draws.setup, first, draws.level.edit))
        return first.puzzle({}, {to: things[cell].in_place_of(things[to]) for cell, to in goes_to.items()})

    def solve(self, state: Puzzle, query: str) -> Solution:
        agrees = "has a match of the same kind, color and facing in picture 2"
        for gone, new in zip(_unmatched(state, 0), _unmatched(state, 1), strict=True):
            change = _CHANGES[edit_between(state.things(0)[gone], state.things(1)[new])]
            steps = [
                f"{opening(state.cite(gone))} of picture 1 has no match in picture 2.",
                f"The thing left over there is {state.cite(new, 1)}, which {change}.",
                f"Every other thing {agrees}.",
            ]
            return Solution(thing_id(0, gone), [thing_id(1, new)], steps)
        return Solution(ABSENT, [], [f"Each of the {len(state.things())} things in picture 1 {agrees}."])

    def partial(self, state: Puzzle, query: str) -> Guesses:
        things, gone = state.things(), _unmatched(state, 0)
        looks = Counter(thing.look for thing in things.values())
        singles = [thing_id(0, cell) for cell, thing in things.items() if looks[thing.look] == 1]
        in_top_half = [thing_id(0, cell) for cell in gone if cell < len(state.pictures[0]) // 2]
        kinds_left = {thing.kind for thing in state.things(1).values()}
        kinds_gone = [thing_id(0, cell) for cell in gone if things[cell].kind not in kinds_left]
        names_left = {thing.name for thing in state.things(1).values()}
        names_gone = [thing_id(0, cell) for cell in gone if things[cell].name not in names_left]
        return {
            "ignores which way things face": names_gone or ABSENT,
            "takes a thing that has no double in picture 1": singles,
            "looks up only the top half": in_top_half or ABSENT,
            "matches by kind alone": kinds_gone or ABSENT,
        }
