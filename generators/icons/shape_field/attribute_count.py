from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, counted, listing, mention, require
from trace_tasks_core.draw.icons import HANDED_SHAPES, PETALS, SHAPES

from .field import FLOWERS, MIRRORED, PLAIN, SHAPE_SETS, Icon, icon_kinds
from .scene import FieldTask

_RULES: dict[str, Callable[[bool, bool], bool]] = {
    "both": lambda first, second: first and second,
    "either": lambda first, second: first or second,
    "first_only": lambda first, second: first and not second,
    "exactly_one": lambda first, second: first != second,
    "neither": lambda first, second: not (first or second),
}
_GROUPS = {
    (True, True): "both {first} and {second}",
    (True, False): "{first} but not {second}",
    (False, True): "{second} but not {first}",
    (False, False): "neither {first} nor {second}",
}


class _Facts(NamedTuple):
    first: bool
    second: bool
    among: bool
    heeded: bool

    @property
    def considered(self) -> bool:
        return self.among and self.heeded

    def meet(self, query: str) -> bool:
        return self.considered and _RULES[query](self.first, self.second)


@dataclass(frozen=True)
class State:
    icons: tuple[Icon, ...]
    first: str
    second: str
    among: str | None
    ignored: str | None = None

    def facts(self, icon: Icon) -> _Facts:
        among = self.among is None or icon.has(self.among)
        heeded = self.ignored is None or not icon.has(self.ignored)
        return _Facts(icon.has(self.first), icon.has(self.second), among, heeded)


class _Cases(NamedTuple):
    """The conditions, and the icons for each row of their truth table. `close` rows fail by a subtle trait alone."""

    asked: State
    hits: list[list[Icon]]
    misses: list[list[Icon]]
    close: list[list[Icon]]


def _cases(rng: Stream, query: str, counts: tuple[int, int, int, int], conditions: int, shape_set: str) -> _Cases:
    kinds = icon_kinds(rng, counts, shape_set)
    model = kinds[0]
    traits = [value for value, count in zip(model, counts, strict=True) if count > 1]
    if shape_set == PLAIN:
        named, subtle = rng.sample(traits, conditions), None
    else:
        # Naming the other hand would let a prompt say "not unmirrored".
        subtle, plain = (model.outline, MIRRORED) if shape_set == FLOWERS else (MIRRORED, model.outline)
        named = rng.sample([*traits[:-1], plain], conditions - 1)
        named.insert(rng.below(2), subtle)
    among, ignored, *_ = *named[2:], None, None
    asked = State((), named[0], named[1], among, ignored)
    rows: dict[_Facts, list[Icon]] = {_Facts(*facts): [] for facts in product((True, False), repeat=4)}
    for kind in kinds:
        rows[asked.facts(kind)].append(kind)
    hits = [icons for facts, icons in rows.items() if icons and facts.meet(query)]
    misses = [icons for facts, icons in rows.items() if icons and not facts.meet(query)]
    close = []
    for row in misses if subtle else ():
        facts = asked.facts(row[0])
        misread = (
            facts._replace(first=not facts.first) if subtle == asked.first else facts._replace(second=not facts.second)
        )
        close += [row] * misread.meet(query)
    return _Cases(asked, hits, misses, close)


def _spoken(trait: str | None) -> str:
    return f"{trait}-shaped" if trait in (*SHAPES, *HANDED_SHAPES, *PETALS) else trait or ""


class ShapeFieldAttributeCountTask(FieldTask[State]):
    """Count the icons whose size, pattern, color, shape and mirroring meet a Boolean combination of conditions."""

    queries = tuple(_RULES)
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("counting", "filtering", "logic")
    levels = Levels(
        icons=(8, 14, 20, 28, 38, 48, 52, 84, 60, 76),
        sizes=(1, 1, 1, 2, 2, 2, 2, 2, 2, 2),
        patterns=(1, 2, 3, 3, 3, 3, 3, 3, 3, 3),
        colors=(3, 3, 4, 4, 5, 4, 3, 3, 3, 3),
        shapes=(3, 4, 4, 5, 6, 5, 3, 4, 4, 3),
        conditions=(2, 2, 2, 3, 3, 4, 3, 4, 3, 4),
        shape_set=SHAPE_SETS,
        greatest_count=(4, 6, 8, 10, 12, 12, 9, 16, 10, 15),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, size = draws.answer, draws.level
        counts = size.sizes, size.patterns, size.colors, size.shapes
        cases = draws.once(_cases, query, counts, size.conditions, size.shape_set)
        wanted = draws.aim(range(size.greatest_count + 1))
        # However many count, as many are left when the subtle trait is overlooked.
        close = (2 * size.greatest_count - wanted) * bool(cases.close)
        tables = [cases.hits] * wanted + [cases.close] * close + [cases.misses] * size.icons
        icons = tuple(rng.pick(rng.pick(rows)) for rows in tables[: size.icons])
        require(len({icon.size for icon in icons}) == size.sizes)  # "large" means something only beside "small"
        return replace(cases.asked, icons=icons)

    def solve(self, state: State, query: str) -> Solution:
        words, groups = self.slots(state), {group: list[int]() for group in _GROUPS}
        for at, facts in enumerate(map(state.facts, state.icons)):
            if facts.considered:
                groups[facts.first, facts.second].append(at)
        pool = counted(sum(map(len, groups.values())), words["icons"].removesuffix("s"))
        apart = f", apart from any that are {words['ignored']}" if state.ignored else ""
        steps = [f"The picture has {pool}{apart}."]
        found, terms = [], []
        for group, members in groups.items():
            kind = _GROUPS[group].format_map(words)
            names = [mention(f"a {state.icons[at]}", f"icon_{at}") for at in members]
            if _RULES[query](*group):
                found += members
                terms.append(str(len(members)))
                steps.append(f"Those that are {kind} count: {listing(names, 'there are none')}.")
            elif members:
                steps.append(f"Being {kind} rules out {len(members)}, such as {names[0]}.")
        steps.append(f"That makes {' + '.join(terms)} = {len(found)}." if terms[1:] else f"That makes {len(found)}.")
        return Solution(len(found), [f"icon_{at}" for at in sorted(found)], steps)

    def meaning(self, state: State) -> object:
        asked = state.first, state.second, state.among, sorted(map(tuple, state.icons))
        return (*asked, state.ignored) if state.ignored else asked

    def slots(self, state: State) -> dict[str, str]:
        first, second, among, ignored = map(_spoken, (state.first, state.second, state.among, state.ignored))
        return {"first": first, "second": second, "icons": f"{among} icons".strip(), "ignored": ignored}

    def prompt_notes(self, state: State) -> list[str]:
        return super().prompt_notes(state) + ["ignored"] * bool(state.ignored)

    def partial(self, state: State, query: str) -> Guesses:
        facts = list(map(state.facts, state.icons))

        def count(**assumed: bool) -> int:
            return sum(own._replace(**assumed).meet(query) for own in facts)

        # A skipped condition is taken to have whichever value leaves the decision to the other.
        guesses = {
            "second condition skipped": count(second=query == "both"),
            "first condition skipped": count(first=query in ("both", "first_only")),
            "every rule read as both": sum(own.meet("both") for own in facts),
        }
        if state.ignored:
            guesses["nothing ignored"] = count(heeded=True)
        return guesses
