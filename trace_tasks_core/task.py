"""The task model: sample a state, solve it, draw it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from inspect import isfunction, signature
from math import inf
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar

from .annotations import AnnotationType
from .answers import Answer, AnswerType
from .draws import Draws
from .errors import DefinitionError
from .levels import LEVELS as LEVELS
from .levels import NO_LEVELS, Levels
from .mentions import as_step
from .scene import Scene as Scene

if TYPE_CHECKING:
    from .draw import Canvas, Look
    from .scoring.machines import Machine

State = TypeVar("State")

GENERATORS = "trace_tasks_generators"

Family = Literal[
    "reading", "counting", "filtering", "comparison", "ranking", "aggregation", "formula_evaluation", "matching",
    "logic", "path_finding", "topology", "simulation", "spatial_relations", "transformation",
]  # fmt: skip

Guesses = Mapping[str, Answer | list[Any]]
"""For each partial solver, its answer, or a list of the answers that it cannot tell apart."""


@dataclass(frozen=True)
class TracedAs:
    """In `Annotated[...]`, a field's key in the execution trace, for when a look axis has taken the field's name."""

    key: str


@dataclass(frozen=True)
class Foil:
    """Has the core turn questions down until the named shortcut fails on this `share` of them, from level `since`."""

    shortcut: str
    share: float = 0.5
    since: int = 1


@dataclass(frozen=True)
class Solution:
    """What the solver found.

    `proof` names the placed things that show it: one id, a list of ids, or ids by role, as the annotation type
    needs. `steps` are the sentences of the working; the core adds the one that states the answer.
    """

    answer: Answer
    proof: str | Sequence[str] | Mapping[str, str]
    steps: Sequence[str]

    def __post_init__(self) -> None:
        object.__setattr__(self, "steps", list(map(as_step, self.steps)))


@dataclass(frozen=True)
class Placed:
    """A named thing and its pixels."""

    id: str
    coords: tuple[float, ...]


@dataclass(frozen=True)
class Placements:
    """The default render map: everything that the drawing placed."""

    things: tuple[Placed, ...]


class Task(ABC, Generic[State]):
    """One question about a scene. The subclass's docstring is its rule, and its file name is its objective."""

    scene: ClassVar[Scene]
    answer_type: ClassVar[AnswerType]
    annotation_type: ClassVar[AnnotationType]
    reasoning: ClassVar[tuple[Family, ...]]
    queries: ClassVar[tuple[str, ...]] = ("single",)
    roles: ClassVar[tuple[str, ...]] = ()
    """The keys of a map annotation."""
    knobs: ClassVar[Mapping[str, Sequence[Any]]] = {}
    """Setup values that `params` may pin, with all that each can be."""
    levels: ClassVar[Levels] = NO_LEVELS
    """What grows with the level, by name. The sampler reads `draws.level`, and `params` may pin each."""
    foils: ClassVar[tuple[Foil, ...]] = ()
    """The shortcuts that would otherwise solve too many questions."""
    version: ClassVar[int] = 1
    """Raised only to correct a released question, picture, answer or annotation."""
    edition: ClassVar[int] = 1
    """Raised whenever the wording, the working or a trace of a released row changes."""

    @property
    def objective(self) -> str:
        """The last part of the task id."""
        return type(self).__module__.rpartition(".")[2]

    @property
    def task_id(self) -> str:
        """`task_<domain>__<scene>__<objective>`."""
        return f"task_{self.scene.domain}__{self.scene.scene_id}__{self.objective}"

    @property
    def built_in(self) -> bool:
        """Whether the task comes with this package."""
        return type(self).__module__.startswith(f"{GENERATORS}.")

    @property
    def top_level(self) -> int:
        """The hardest level, from 5 to 10."""
        return levels_of(self).top

    @property
    def described(self) -> bool:
        """Whether the picture can be put into words."""
        return type(self).in_words is not Task.in_words

    @abstractmethod
    def sample(self, draws: Draws, query: str, level: int) -> State:
        """Draw a frozen state. No pixels, no words."""

    @abstractmethod
    def solve(self, state: State, query: str) -> Solution:
        """Work the answer out from the state alone."""

    @abstractmethod
    def draw(self, state: State, look: Look) -> Canvas:
        """Paint the state, and place each thing that a proof may name."""

    @abstractmethod
    def meaning(self, state: State) -> object:
        """What makes two questions the same: no look, names or option order. Plain values only, as it is hashed."""

    def family(self, state: State) -> object:
        """The part of the meaning that decides the split. A coarser one lets all options share a split."""
        return self.meaning(state)

    def answer_length(self, state: State) -> int | None:
        """How many items the prompt says that the answer has, if it does. The format example has as many."""
        return None

    def slots(self, state: State) -> Mapping[str, object]:
        """The values that the prompt's wording mentions."""
        return {}

    def prompt_notes(self, state: State) -> Sequence[str]:
        """The bundle's `notes` that this question needs after the rules, by name. A twin must need the same."""
        return ()

    def options(self, state: State) -> Sequence[object]:
        """What the options A, B, ... hold, as numbers, text or tuples of them. Empty for an open answer."""
        return ()

    def tolerance(self, state: State) -> float:
        """How far a `number` may be off, ends included. The prompt states it, so a twin must have the same."""
        return 0

    def machine(self, state: State) -> Machine:
        """What a `plan` is run on. The prompt states its move limit, so a twin must have the same."""
        raise DefinitionError(f"{self.task_id} answers with a plan, so it needs a machine(state) to run that on.")

    def partial(self, state: State, query: str) -> Guesses:
        """What shortcuts would answer, beside those that the core finds itself. The audit holds each to 60%."""
        return {}

    def in_words(self, state: State) -> str:
        """All that the scene's questions rest on, and no working. Its base task overrides it, once for all tasks."""
        raise NotImplementedError

    def trace(self, state: State, query: str, solution: Solution) -> object:
        """The execution trace: the state, unless an override returns (and is annotated with) another dataclass."""
        return state

    def render_map(self, state: State, solution: Solution, canvas: Canvas) -> object:
        """Where things landed. An override returns (and is annotated with) its own dataclass."""
        return Placements(tuple(Placed(name, coords) for name, coords in canvas.placed_coords()))


def levels_of(task: Task[Any]) -> Levels:
    """A task's named levels. Another package's task may use the name `levels` for something of its own."""
    return task.levels if isinstance(task.levels, Levels) else NO_LEVELS


def foils_of(task: Task[Any]) -> Sequence[Foil]:
    """A task's foils. Another package's task may use the name `foils` for something of its own."""
    return [foil for foil in task.foils if isinstance(foil, Foil)] if isinstance(task.foils, Sequence) else ()


@cache
def _takes_state(method: Any) -> bool:
    return list(signature(method).parameters)[1:] == ["state"]


def answer_length_of(task: Task[Any], state: Any) -> int | None:
    """The length that the prompt states. Another package's task may use the name for something of its own."""
    method = type(task).answer_length
    listed = task.answer_type in ("ordered_list", "set", "plan")
    is_ours = task.built_in or (listed and isfunction(method) and _takes_state(method))
    return task.answer_length(state) if is_ours else None


@cache
def _has_tolerance(kind: type[Task[Any]], built_in: bool) -> bool:
    """Another package's task may use the name `tolerance` for something of its own, so its method must match ours."""
    method = kind.tolerance
    if method is Task.tolerance or not isfunction(method):
        return False
    if built_in and kind.answer_type != "number":
        raise DefinitionError(f'{kind.__name__} has a tolerance, so its answer_type must be "number".')
    return built_in or (kind.answer_type == "number" and _takes_state(method))


def tolerance_of(task: Task[Any], state: Any) -> float:
    """A question's tolerance as its prompt states it, or 0 if its answer must be exact."""
    if not _has_tolerance(type(task), task.built_in):
        return 0
    tolerance = task.tolerance(state) or 0
    if not 0 <= tolerance < inf:
        raise DefinitionError(f"{task.task_id} has the tolerance {tolerance!r}; return a finite number from 0 up.")
    return round(float(tolerance), 6)
