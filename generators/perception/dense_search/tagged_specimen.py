from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, mention
from trace_tasks_core.draw import distance
from trace_tasks_core.draw.scatter import mixed, picks

from .designs import COLOR, COLORS, COUNT, EVERY_DESIGN, Design, feature_name, form_name
from .field import Field, empty_field, replaced, specimen_id
from .parts import COUNTS
from .scene import TILTS, SearchTask

_DIGITS = "35689"  # those most alike
_TAG_LENGTHS = (3, 4)
_READINGS = [(color, str(count)) for color in COLORS for count in COUNTS]


@dataclass(frozen=True)
class State:
    field: Field
    tag: str


def _tags(rng: Stream, count: int) -> tuple[str, ...]:
    """Tags from the smallest pool that is enough, so that most have near copies, and others with the same digits."""
    pools = [(size**length, size, length) for size in range(2, len(_DIGITS) + 1) for length in _TAG_LENGTHS]
    _, size, length = min(pool for pool in pools if pool[0] >= count)
    every_tag = list(map("".join, product(rng.sample(_DIGITS, size), repeat=length)))
    return tuple(mixed(rng, every_tag)[:count])


def _reading(design: Design) -> tuple[str, str]:
    return COLORS[int(design[COLOR])], str(COUNTS[int(design[COUNT])])


def _lookalikes(state: State) -> list[int]:
    """The places of the tags that differ from the one asked for in the fewest digits."""
    tags = state.field.tags
    wrong = [sum(map(str.__ne__, tag, state.tag)) or len(tag) + 1 for tag in tags]
    fewest = min(wrong)
    return [at for at, count in enumerate(wrong) if count == fewest]


class TaggedSpecimenTask(SearchTask[State]):
    """Find the specimen with a given tag, among tags of look-alike digits, and read its color and its marks."""

    answer_type = "ordered_list"
    annotation_type = "point"
    reasoning = ("reading",)
    levels = TILTS | Levels(specimens=(6, 10, 16, 24, 40, 64, 100, 150, 195, 240))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng = draws.setup
        field = empty_field(draws, draws.level.specimens, draws.level.tilt, tagged=True)
        tags = _tags(rng, len(field))
        designs, asked = picks(rng, EVERY_DESIGN, len(field)), rng.below(len(field))
        color, count = divmod(_READINGS.index(draws.aim(_READINGS)), len(COUNTS))
        design = f"{color}{count}{designs[asked][COUNT + 1 :]}"
        return State(replace(field, designs=replaced(designs, {asked: design}), tags=tags), tags[asked])

    def solve(self, state: State, query: str) -> Solution:
        field, at = state.field, state.field.tags.index(state.tag)
        color, marks = (form_name(field.species, field.designs[at], feature) for feature in (COLOR, COUNT))
        rival = _lookalikes(state)[0]
        steps = [
            f"The tag {state.tag} hangs under {mention(f'a {field.kind}', specimen_id(at))} {field.region(at)}.",
            f"It is not to be mistaken for {field.cite(rival)}.",
            f"The {field.kind} tagged {state.tag} is {color}, and it has {marks}.",
        ]
        return Solution(_reading(field.designs[at]), specimen_id(at), steps)

    def sought(self, state: State) -> object:
        return state.field.tags.index(state.tag)

    def slots(self, state: State) -> Mapping[str, object]:
        return {**super().slots(state), "tag": state.tag, "marks": feature_name(state.field.species, COUNT)}

    def partial(self, state: State, query: str) -> Guesses:
        field, at = state.field, state.field.tags.index(state.tag)
        x, y = field.center(at)
        others = [other for other in range(len(field)) if other != at]
        below = min(others, key=lambda other: distance(field.center(other), (x, y + field.spacing)))
        color, count = _reading(field.designs[at])
        anagrams = [other for other, tag in enumerate(field.tags) if sorted(tag) == sorted(state.tag)]
        return {
            "the order of the digits ignored": [_reading(field.designs[other]) for other in anagrams],
            "a digit of the tag misread": [_reading(field.designs[other]) for other in _lookalikes(state)],
            "the specimen under the tag read": _reading(field.designs[below]),
            "marks not counted": [(color, str(other)) for other in COUNTS],
            "color ignored": [(other, count) for other in COLORS],
        }
