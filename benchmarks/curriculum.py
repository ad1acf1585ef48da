"""The share of GRPO groups with mixed outcomes, for simulated learners under each way of choosing levels."""

import argparse
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import exp
from typing import NamedTuple, Protocol

from trace_tasks_core.chance import chance
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task
from trace_tasks_tools.curriculum import Curriculum

ROLLOUTS = 8
GROUPS_A_STEP = 64
SLOPES = (0.8, 2.5)  # in log odds a level
QUESTION_SPREAD = 0.7  # in levels: some questions of a level are harder than others, for all their rollouts
CEILING = 0.98  # even an easy question is sometimes fumbled
TARGET = 0.75

Ability = Callable[[float, float], float]
"""The level that is solved half the time, from the task's own draw and the run's progress, both 0 to 1."""

ABILITIES: dict[str, Ability] = {
    "fixed": lambda draw, progress: 1 + 8 * draw,
    "improving": lambda draw, progress: 1 + 2 * draw + 6 * progress,
    "forgetting": lambda draw, progress: 7 + 2 * draw - 6 * max(2 * progress - 1, 0),
    "guessing": lambda draw, progress: -100,
}


class Group(NamedTuple):
    task_id: str
    level: int
    outcomes: list[bool]


@dataclass
class Learner:
    """It does not follow the curriculum's own model: its slopes differ by task, and it guesses what it cannot solve."""

    ability: Ability
    seed: int
    progress: float = 0.0

    def rate(self, task_id: str, level: int, harder_by: float) -> float:
        task, own = get_task(task_id), random.Random(f"{self.seed}/{task_id}")
        # A task with fewer levels spans the same range of ability.
        ability = 1 + (self.ability(own.random(), self.progress) - 1) * (task.top_level - 1) / 9
        solved = CEILING / (1 + exp(own.uniform(*SLOPES) * (level + harder_by - ability)))
        return solved + (1 - solved) * chance(task, task.queries[0], level)


class Rule(Protocol):
    def choose(self) -> tuple[str, int]: ...
    def learn(self, groups: list[Group]) -> None: ...


class Adaptive:
    """`tt.Curriculum`, without drawing its rows."""

    def __init__(self, course: Curriculum) -> None:
        self.course = course

    def choose(self) -> tuple[str, int]:
        return self.course.next_turn()[:2]

    def learn(self, groups: list[Group]) -> None:
        ids = [f"{group.task_id}.{get_task(group.task_id).queries[0]}.{group.level}.0" for group in groups]
        rollouts = [outcome for group in groups for outcome in group.outcomes]
        self.course.update([row_id for row_id in ids for _ in range(ROLLOUTS)], rollouts)


class Uniform:
    """Every level of a task is as likely as any other."""

    def __init__(self, config: str, rng: random.Random) -> None:
        self.mixture, self.rng, self.dealt = Plan(config).mixture, rng, 0

    def choose(self) -> tuple[str, int]:
        task_id, _ = self.mixture.locate(self.dealt)
        self.dealt += 1
        return task_id, self.level(task_id)

    def level(self, task_id: str) -> int:
        return self.rng.randint(1, get_task(task_id).top_level)

    def learn(self, groups: list[Group]) -> None:
        """It takes no notice."""


class RLVE(Uniform):
    """Asks the four highest open levels, opens another at 90% on the highest, and never closes one."""

    WINDOW, PASS_MARK, LEAST_ROLLOUTS = 4, 0.9, 8 * ROLLOUTS

    def __init__(self, config: str, rng: random.Random) -> None:
        super().__init__(config, rng)
        self.highest, self.outcomes = defaultdict[str, int](lambda: 1), defaultdict[str, list[bool]](list)

    def level(self, task_id: str) -> int:
        return self.rng.randint(max(self.highest[task_id] - self.WINDOW + 1, 1), self.highest[task_id])

    def learn(self, groups: list[Group]) -> None:
        for task_id, level, outcomes in groups:
            if level == self.highest[task_id] < get_task(task_id).top_level:
                self.outcomes[task_id] += outcomes
                if len(self.outcomes[task_id]) >= self.LEAST_ROLLOUTS:
                    seen = self.outcomes.pop(task_id)
                    self.highest[task_id] += sum(seen) >= self.PASS_MARK * len(seen)


class Informed(Uniform):
    """Reads the learner's mind, and asks where it is nearest to half right. That shows about what is within reach."""

    def __init__(self, config: str, rng: random.Random, learner: Learner) -> None:
        super().__init__(config, rng)
        self.learner = learner

    def level(self, task_id: str) -> int:
        levels = range(1, get_task(task_id).top_level + 1)
        return min(levels, key=lambda level: abs(self.learner.rate(task_id, level, 0) - 0.5))


def mixed_share(rule: Rule, learner: Learner, steps: int, rng: random.Random) -> float:
    """Over the whole run, its start included. Outcomes arrive a step late, as they do behind a prefetching loader."""
    mixed, late = 0, list[Group]()
    for step in range(steps):
        learner.progress, groups = step / steps, []
        for task_id, level in (rule.choose() for _ in range(GROUPS_A_STEP)):
            rate = learner.rate(task_id, level, rng.gauss(0, QUESTION_SPREAD))
            groups.append(Group(task_id, level, [rng.random() < rate for _ in range(ROLLOUTS)]))
        mixed += sum(len(set(group.outcomes)) > 1 for group in groups)
        rule.learn(late)
        late = groups
    return mixed / (steps * GROUPS_A_STEP)


def shares(config: str, ability: Ability, steps: int, seed: int) -> Mapping[str, float]:
    """Each rule's share of mixed groups, for one learner."""
    learner, rng = Learner(ability, seed), random.Random(seed)
    rules: dict[str, Rule] = {
        "Curriculum": Adaptive(Curriculum(config)),
        "Uniform levels": Uniform(config, rng),
        "RLVE rule": RLVE(config, rng),
        "Knowing the learner": Informed(config, rng, learner),
    }
    return {name: mixed_share(rule, learner, steps, rng) for name, rule in rules.items()}


def step_milliseconds(config: str, step: int) -> float:
    """The time to deal a step's turns and learn from them, in a folder with the position and counts of `step`."""
    with tempfile.TemporaryDirectory() as folder:
        rule = Adaptive(Curriculum(config, folder=folder))
        task_ids, dealt = rule.course.plan.task_ids, step * GROUPS_A_STEP
        skills = dict.fromkeys(task_ids, (0.0, dealt * ROLLOUTS // len(task_ids)))
        rule.course.load_state_dict(rule.course.state_dict() | {"position": dealt, "skills": skills})
        times = []
        for _ in range(20):
            began = time.perf_counter()
            rule.learn([Group(*rule.choose(), [False] * ROLLOUTS) for _ in range(GROUPS_A_STEP)])
            times.append(time.perf_counter() - began)
    return 1000 * sorted(times)[len(times) // 2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", nargs="?", default="all")
    parser.add_argument("--steps", type=int, default=500, help=f"of {GROUPS_A_STEP} groups each (default 500)")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    table = {name: shares(args.config, ability, args.steps, args.seed) for name, ability in ABILITIES.items()}
    rules = list(table["fixed"])
    table["mean"] = {rule: sum(row[rule] for row in table.values()) / len(ABILITIES) for rule in rules}
    print(f"| Learner | {' | '.join(rules)} |\n|---{'|--:' * len(rules)}|")
    for learner, row in table.items():
        print(f"| {learner} | {' | '.join(f'{share:.1%}' for share in row.values())} |")
    missed = [learner for learner, row in table.items() if row["Curriculum"] < TARGET]
    print(f"\nUnder the target of {TARGET:.0%}: {', '.join(missed) or 'none'}")
    for step in (10, 10**6):
        print(f"A step's bookkeeping at step {step:,}: {step_milliseconds(args.config, step):.0f} ms")


if __name__ == "__main__":
    main()
