"""From a seed to a solved question, and from a question to its twin."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from .draws import Draws, Reject
from .errors import DefinitionError, GenerationError, TraceTasksError
from .judging import canonical, finds_nothing, is_offered, may_be_absent, meets, share_a_reply
from .levels import LEVELS
from .question import Question as Question
from .seeding import Stream
from .shortcuts import gives_way
from .splits import seed_split
from .task import Solution, Task, foils_of, levels_of


class _Budget(NamedTuple):
    attempts: int
    attempts_per_setup: int
    setups_per_aim: int


_FULL_BUDGET = _Budget(50_000, 600, 60)
_PINNED_BUDGET = _Budget(4_000, 40, 20)
"""For a mix of level parameters that no level has. It may allow no question, and the user should soon hear so."""

_TWIN_ATTEMPTS = 4_000
_PATIENCE = 80
"""How many valid questions, or twins, are turned down for a shortcut before one is let through."""


def pose(
    task: Task[Any],
    instance_seed: int,
    query: str | None = None,
    level: int | None = None,
    params: Mapping[str, Any] | None = None,
) -> Question:
    """Sample until a state lies in the seed's split and solves to the answer that was aimed at.

    If the task has foils, a question that gives way to this seed's shortcuts is turned down as well.
    """
    root = Stream(task.task_id, instance_seed)
    query = query or root.fork("query").pick(task.queries)
    level = level or root.fork("level").pick(LEVELS)
    params = params or {}
    foiled = _foiled(task, instance_seed, level)
    found: list[Question] = []
    try:
        for question in islice(_candidates(task, instance_seed, query, level, params), _PATIENCE):
            if not any(gives_way(question, shortcut) for shortcut in foiled):
                return question
            found.append(question)
    except (ValueError, IndexError) as error:
        if isinstance(error, TraceTasksError) or not params.keys() & levels_of(task).keys():
            raise
        raise _none_found(task, instance_seed, query, level, params) from error
    if not found:
        raise _none_found(task, instance_seed, query, level, params)
    return found[0]  # aiming elsewhere would make this answer rarer than the others


def _foiled(task: Task[Any], instance_seed: int, level: int) -> list[str]:
    """The shortcuts that must fail on this seed. The aim has no say in it, so answers stay flat."""
    return [
        foil.shortcut
        for foil in foils_of(task)
        if level >= foil.since and Stream(task.task_id, instance_seed, "foil", foil.shortcut).chance(foil.share)
    ]


def _candidates(
    task: Task[Any], instance_seed: int, query: str, level: int, params: Mapping[str, Any]
) -> Iterator[Question]:
    """Valid questions, all with one aim. Another aim is taken only if the first is never reached."""
    root, split = Stream(task.task_id, instance_seed), seed_split(task.task_id, instance_seed)
    aims, named = root.fork("aim"), levels_of(task).at(level, params)
    budget = _FULL_BUDGET if not params or named == levels_of(task).at(level, {}) else _PINNED_BUDGET
    attempts = setups = 0
    reached = False
    while attempts < budget.attempts:
        if setups % budget.setups_per_aim == 0 and not reached:
            aim = aims.word()
        setup, kept = root.fork(f"setup/{setups}"), dict[Any, Any]()
        setups += 1
        for _ in range(budget.attempts_per_setup):
            attempts += 1
            setup.used = 0
            draws = Draws(task.scene.scene_id, split, params, setup, kept, aim, root.fork(f"answer/{attempts}"), named)
            try:
                state = task.sample(draws, query, level)
                if draws.belongs(task.family(state)):
                    solution = _solved(task, state, query)
                    question = Question(task, instance_seed, query, level, params, state, solution, draws, attempts)
                    if draws.aimed is None or meets(question, solution.answer, draws.aimed):
                        reached = True
                        yield question
            except Reject:
                pass
            if not draws.answer.used:  # the same setup would end in the same way
                break


def _solved(task: Task[Any], state: Any, query: str) -> Solution:
    solution = task.solve(state, query)
    if task.answer_type != "set":
        return solution
    if not isinstance(solution.answer, tuple) or not all(isinstance(label, str) for label in solution.answer):
        raise DefinitionError(f"{task.task_id} answers {solution.answer!r}; give a set as a tuple of strings.")
    return replace(solution, answer=canonical(task, solution.answer))


def _none_found(
    task: Task[Any], instance_seed: int, query: str, level: int, params: Mapping[str, Any]
) -> GenerationError:
    pins = {name: value for name, value in params.items() if name in task.knobs or name in levels_of(task)}
    hint = f"The params {pins} leave it none there; change or drop them." if pins else "Its sampler is too strict."
    split = seed_split(task.task_id, instance_seed)
    return GenerationError(
        f"{task.task_id} found no {query} question at level {level} in the {split} split, for seed {instance_seed}. "
        f"{hint}"
    )


def twin_of(question: Question) -> Question:
    """The nearest question with the same prompt and options, and no right reply in common with it.

    The sampler is replayed with a new aim and one word of its answer stream redrawn, then two, and so on, so any
    sampler yields small changes. The twin leaves the question's split only if none is found inside it.
    """
    task, query, original = question.task, question.query, question.draws
    shown = _shown(task, question.state)
    rng, length = question.stream("twin"), original.answer.used
    inside: list[Question] = []
    outside: Question | None = None
    foiled, patience = _foiled(task, question.instance_seed, question.level), _PATIENCE
    easy: Question | None = None
    attempt, deadline = 0, _TWIN_ATTEMPTS if length else 100
    while attempt < deadline and len(inside) < 3:
        count = min(length, 1 << attempt // 80) if attempt >= 3 else 0
        edits = {position: rng.word() for position in rng.sample(range(length), count)}
        draws = original.varied(rng.word() if attempt % 3 < 2 else None, edits)
        attempt += 1
        with suppress(Reject):
            state = task.sample(draws, query, question.level)
            belongs = draws.belongs(task.family(state))
            if (outside and not belongs) or _shown(task, state) != shown:
                continue
            twin = replace(question, state=state, solution=_solved(task, state, query), draws=draws, twin=True)
            alike = is_offered(twin, twin.solution.answer) and _terms(twin) == _terms(question)
            if alike and not share_a_reply(question, twin):
                if belongs and patience and any(gives_way(twin, shortcut) for shortcut in foiled):
                    easy, patience = easy or twin, patience - 1
                elif belongs:
                    inside.append(twin)
                    deadline = min(deadline, attempt + 16)
                else:
                    outside = twin
    # Taking something away is the smallest change, so "absent" and "none" would be the commonest answers of twins.
    inside = [twin for twin in inside if finds_nothing(twin) == finds_nothing(inside[0])]
    nearest = min(inside, key=lambda twin: difference(question.state, twin.state), default=easy or outside)
    if nearest is None:
        raise GenerationError(
            f"{task.task_id} found no twin for seed {question.instance_seed} at level {question.level}. Its sampler "
            "must draw the prompt's values and the options from draws.setup, and the answer from draws.answer or aim."
        )
    return nearest


def _shown(task: Task[Any], state: Any) -> tuple[object, ...]:
    """All that the prompt and the options take from a state."""
    return task.slots(state), tuple(task.prompt_notes(state)), task.options(state)


def _terms(question: Question) -> tuple[object, ...]:
    """All that the prompt says of which replies count."""
    machine = question.machine
    return question.tolerance, may_be_absent(question), machine and (machine.kind, machine.limit)


def difference(first: Any, second: Any) -> int:
    """How many values differ between two states."""
    if first == second:
        return 0
    if is_dataclass(first) and type(first) is type(second):
        return sum(difference(getattr(first, part.name), getattr(second, part.name)) for part in fields(first))
    if isinstance(first, tuple) and isinstance(second, tuple):
        return sum(map(difference, first, second)) + abs(len(first) - len(second))
    return 1
