from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from trace_tasks_core import Draws, Guesses, Solution, Stream, Task, counted, require
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.icons import SHAPES

from .field import Icon, icon_kinds, scatter
from .scene import FIELD, draw_field

# For each level: the icons; their sizes, patterns, colors and shapes; the conditions; and the largest answer.
_LEVELS = (
    (8, (1, 1, 3, 3), 2, 4),
    (14, (1, 2, 3, 4), 2, 6),
    (20, (1, 3, 4, 4), 2, 8),
    (28, (2, 3, 4, 5), 3, 10),
    (38, (2, 3, 5, 6), 3, 12),
)
_RULES: dict[str, Callable[[bool, bool], bool]] = {
    "both": lambda first, second: first and second,
    "either": lambda first, second: first or second,
    "first_only": lambda first, second: first and not second,
    "exactly_one": lambda first, second: first != second,
    "neither": lambda first, second: not (first or second),
}


@dataclass(frozen=True)
class State:
    icons: tuple[Icon, ...]
    first: str
    second: str
    among: str | None


def _facts(icon: Icon, first: str, second: str, among: str | None) -> tuple[bool, bool, bool]:
    return first in icon, second in icon, among is None or among in icon


def _cases(rng: Stream, query: str, level: int) -> tuple[tuple[str, str, str | None], dict[bool, list[list[Icon]]]]:
    """The conditions, and the icons for each row of their truth table, by whether the row is counted."""
    _, counts, conditions, _ = _LEVELS[level - 1]
    kinds = icon_kinds(rng, counts)
    named = rng.sample([value for value, count in zip(kinds[0], counts, strict=True) if count > 1], conditions)
    asked = named[0], named[1], named[2] if conditions == 3 else None
    rows: dict[tuple[bool, ...], list[Icon]] = {facts: [] for facts in product((True, False), repeat=3)}
    for kind in kinds:
        rows[_facts(kind, *asked)].append(kind)
    cases: dict[bool, list[list[Icon]]] = {True: [], False: []}
    for (first, second, among), icons in rows.items():
        cases[among and _RULES[query](first, second)] += [icons] if icons else []
    return asked, cases


class ShapeFieldAttributeCountTask(Task[State]):
    """Count the icons whose size, pattern, color and shape meet a Boolean combination of conditions."""

    scene = FIELD
    queries = tuple(_RULES)
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("counting", "filtering", "logic")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        count, counts, _, largest = _LEVELS[level - 1]
        asked, cases = draws.once(_cases, query, level)
        rng, wanted = draws.answer, draws.aim(range(largest + 1))
        icons = tuple(rng.pick(rng.pick(cases[at < wanted])) for at in range(count))
        require(len({icon.size for icon in icons}) == counts[0])  # "large" means something only beside "small"
        return State(icons, *asked)

    def solve(self, state: State, query: str) -> Solution:
        words, facts = self.slots(state), [_facts(icon, state.first, state.second, state.among) for icon in state.icons]
        pool = [(first, second) for first, second, among in facts if among]
        found = [f"icon_{at}" for at, (a, b, among) in enumerate(facts) if among and _RULES[query](a, b)]
        both, first, second, neither = (pool.count((a, b)) for a in (True, False) for b in (True, False))
        a, b = words["first"], words["second"]
        sums = {
            "either": f"All but the last group count: {both} + {first} + {second} = {len(found)}.",
            "exactly_one": f"The two middle groups count: {first} + {second} = {len(found)}.",
        }
        steps = [
            f"The picture has {counted(len(pool), words['icons'].removesuffix('s'))}.",
            f"Both {a} and {b}: {both}; only {a}: {first}; only {b}: {second}; neither: {neither}.",
            *([sums[query]] if query in sums else []),
        ]
        return Solution(len(found), found, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_field(look, scatter(look.layout, len(state.icons)), state.icons)

    def meaning(self, state: State) -> object:
        return state.first, state.second, state.among, sorted(map(tuple, state.icons))

    def slots(self, state: State) -> dict[str, str]:
        first, second, among = (
            f"{value}-shaped" if value in SHAPES else value for value in (state.first, state.second, state.among or "")
        )
        return {"first": first, "second": second, "icons": f"{among} icons".strip()}

    def partial(self, state: State, query: str) -> Guesses:
        rule, facts = _RULES[query], [_facts(icon, state.first, state.second, state.among) for icon in state.icons]
        # A skipped condition is taken to have whichever value leaves the decision to the other.
        skipped = query == "both"
        guesses = {
            "second condition skipped": sum(among and rule(first, skipped) for first, _, among in facts),
            "first condition skipped": sum(
                among and rule(skipped or query == "first_only", second) for _, second, among in facts
            ),
        }
        return guesses | {"every rule read as both": sum(map(all, facts))}
