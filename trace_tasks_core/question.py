"""A sampled and solved state, before it has words or pixels."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .draws import Draws
from .keys import check_plain
from .scoring.machines import Machine
from .seeding import Stream
from .splits import Dealt, content_key, split_of
from .task import Solution, Task, tolerance_of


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

    @cached_property
    def tolerance(self) -> float:
        """How far a number may be off, or 0."""
        return tolerance_of(self.task, self.state)

    @cached_property
    def machine(self) -> Machine | None:
        """What a plan is run on, if the answer is one."""
        return self.task.machine(self.state) if self.task.answer_type == "plan" else None

    @property
    def proof_names(self) -> list[str]:
        """The placed things that the annotation marks, in the order of its items."""
        return [name for _, name in self.evidence]

    @property
    def evidence(self) -> list[tuple[str, str]]:
        """The same things, each after its role. Only a map has roles."""
        proof = self.solution.proof
        if isinstance(proof, Mapping):
            return [(role, proof[role]) for role in self.task.roles]
        return [("", name) for name in ([proof] if isinstance(proof, str) else proof)]

    def stream(self, name: str) -> Stream:
        """One of the seed's independent streams, such as `look` or `wording`. A twin shares them."""
        return Stream(self.task.task_id, self.instance_seed, name)
