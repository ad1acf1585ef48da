"""From a seed to a solved question, and from a question to its twin."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any

from .draws import Draws, Reject
from .errors import GenerationError
from .keys import check_plain
from .seeding import Stream
from .splits import Dealt, content_key, seed_split, split_of
from .task import LEVELS, Solution, Task

_ATTEMPTS = 50_000
_ATTEMPTS_PER_SETUP = 600
_SETUPS_PER_AIM = 60
_TWIN_ATTEMPTS = 4_000


@dataclass(frozen=True)
class Question:
    """A sampled and solved state. It has no pixels yet, so it is cheap."""

    task: Task[Any]
    instance_seed: int
    query: str
    level: int
    params: Mapping[str, Any]
    state: Any
    solution: Solution
    draws: Draws = field(repr=False, compare=False)
    attempts: int = 1
    twin: bool = False

    @property
    def content_key(self) -> str:
        """The hash of the question's meaning, which decides its split."""
        task = self.task
        meaning, family = task.meaning(self.state), task.family(self.state)
        check_plain(meaning, f"The meaning() of {task.task_id}", built_in=task.built_in)
        hashed = family.deck if isinstance(family, Dealt) else family
        check_plain(hashed, f"The family() of {task.task_id}", built_in=task.built_in)
        return content_key(task.scene.scene_id, family, (task.task_id, self.query, meaning))

    @property
    def split(self) -> str:
        """The split that the question belongs to."""
        return split_of(self.content_key)

    def stream(self, name: str) -> Stream:
        """One of the seed's independent streams, such as `look` or `wording`. A twin shares them."""
        return Stream(self.task.task_id, self.instance_seed, name)


def pose(
    task: Task[Any],
    instance_seed: int,
    query: str | None = None,
    level: int | None = None,
    params: Mapping[str, Any] | None = None,
) -> Question:
    """Sample until a state lies in the seed's split and solves to the answer that was aimed at."""
    root = Stream(task.task_id, instance_seed)
    query = query or root.fork("query").pick(task.queries)
    level = level or root.fork("level").pick(LEVELS)
    params = params or {}
    split = seed_split(task.task_id, instance_seed)
    aims = root.fork("aim")
    attempts = setups = 0
    while attempts < _ATTEMPTS:
        if setups % _SETUPS_PER_AIM == 0:
            aim = aims.word()
        setup, kept = root.fork(f"setup/{setups}"), dict[Any, Any]()
        setups += 1
        for _ in range(_ATTEMPTS_PER_SETUP):
            attempts += 1
            setup.used = 0
            draws = Draws(task.scene.scene_id, split, params, setup, kept, aim, root.fork(f"answer/{attempts}"))
            try:
                state = task.sample(draws, query, level)
                if draws.belongs(task.family(state)):
                    solution = task.solve(state, query)
                    if draws.aimed is None or solution.answer == draws.aimed:
                        return Question(task, instance_seed, query, level, params, state, solution, draws, attempts)
            except Reject:
                pass
            if not draws.answer.used:  # the same setup would fail in the same way
                break
    pins = {name: value for name, value in params.items() if name in task.knobs}
    hint = f"The params {pins} leave it none there; change or drop them." if pins else "Its sampler is too strict."
    raise GenerationError(
        f"{task.task_id} found no {query} question at level {level} in the {split} split, for seed {instance_seed}. "
        f"{hint}"
    )


def twin_of(question: Question) -> Question:
    """The nearest question with the same prompt and options, and another answer.

    The sampler is replayed with a new aim and one word of its answer stream redrawn, then two, and so on, so any
    sampler yields small changes. The twin leaves the question's split only if none is found inside it.
    """
    task, query, original = question.task, question.query, question.draws
    shown = (task.slots(question.state), task.options(question.state))
    rng, length = question.stream("twin"), original.answer.used
    inside: list[Question] = []
    outside: Question | None = None
    attempt, deadline = 0, _TWIN_ATTEMPTS if length else 100
    while attempt < deadline and len(inside) < 3:
        count = min(length, 1 << attempt // 80) if attempt >= 3 else 0
        edits = {position: rng.word() for position in rng.sample(range(length), count)}
        draws = original.varied(rng.word() if attempt % 3 < 2 else None, edits)
        attempt += 1
        with suppress(Reject):
            state = task.sample(draws, query, question.level)
            belongs = draws.belongs(task.family(state))
            if (outside and not belongs) or (task.slots(state), task.options(state)) != shown:
                continue
            solution = task.solve(state, query)
            offered = draws.aimed is None or any(solution.answer == answer for answer in draws.offered)
            if solution.answer != question.solution.answer and offered:
                twin = replace(question, state=state, solution=solution, draws=draws, twin=True)
                if belongs:
                    inside.append(twin)
                    deadline = min(deadline, attempt + 16)
                else:
                    outside = twin
    nearest = min(inside, key=lambda twin: difference(question.state, twin.state), default=outside)
    if nearest is None:
        raise GenerationError(
            f"{task.task_id} found no twin for seed {question.instance_seed} at level {question.level}. Its sampler "
            "must draw the prompt's values and the options from draws.setup, and the answer from draws.answer or aim."
        )
    return nearest


def difference(first: Any, second: Any) -> int:
    """How many values differ between two states."""
    if first == second:
        return 0
    if is_dataclass(first) and type(first) is type(second):
        return sum(difference(getattr(first, part.name), getattr(second, part.name)) for part in fields(first))
    if isinstance(first, tuple) and isinstance(second, tuple):
        return sum(map(difference, first, second)) + abs(len(first) - len(second))
    return 1
