from dataclasses import replace
from itertools import compress, product

from trace_tasks_core import Draws, Guesses, Levels, Solution, listing, mention

from .field import apart
from .scene import TangleTask
from .tangle import Cord, Mark, Tangle, none_short, subsets, tangled
from .working import end, onward, same_dye

_TAGS = "RSTU"
_IN_SIGHT = 5  # steps
_NEAR_AN_END = 2.5  # cell widths


def _far_from_ends(cord: Cord) -> range:
    steps = cord.steps()
    spared = len(steps) * 2 // 5 if cord.letter else 0
    return steps[spared : len(steps) - spared]


class TangledLinesClosedLoopsTask(TangleTask):
    """Find every tag that sits on a closed loop, and not on a cord with two ends."""

    answer_type = "set"
    annotation_type = "point_set"
    reasoning = ("topology", "path_finding")
    levels = Levels(
        tags=(2, 3, 3, 4, 4, 4, 4, 4, 4, 4),
        length=(8, 9, 12, 14, 17, 25, 42, 58, 67, 78),
        colors=(4, 2, 2, 1, 1, 1, 1, 1, 1, 1),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Tangle:
        # Each tag has a loop and a cord with ends to choose from, so what is drawn says nothing of the answer.
        count = draws.level.tags
        tangle, labels = none_short(draws, tangled(draws, count, loops=count)), _TAGS[:count]
        steps = [draws.answer.pick(_far_from_ends(cord)) for cord in tangle.cords]
        looped = draws.aim(subsets(labels, count))
        cords = [number + count * (label in looped) for number, label in enumerate(labels)]
        return replace(
            tangle, tags=tuple(Mark(label, cord, steps[cord]) for label, cord in zip(labels, cords, strict=True))
        )

    def solve(self, state: Tangle, query: str) -> Solution:
        steps = []
        for tag in state.tags:
            cord = state.cords[tag.cord]
            way = f"From {mention(f'tag {tag.label}', tag.name)}, the cord runs{onward(state, tag.cord, tag.step)}"
            if cord.letter:
                steps.append(f"{way} to the end marked {end(cord.number)}, so it is no loop.")
            else:
                steps.append(f"{way} back to the tag, so it is a closed loop.")
        looped = [tag for tag in state.tags if not state.cords[tag.cord].letter]
        return Solution(tuple(tag.label for tag in looped), [tag.name for tag in looped], steps)

    def slots(self, state: Tangle) -> dict[str, str]:
        return {"tags": listing(tag.label for tag in state.tags)}

    def partial(self, state: Tangle, query: str) -> Guesses:
        tips = [cord.cells[tip] for cord in state.cords if cord.letter for tip in (0, -1)]
        looped = [not state.cords[tag.cord].letter for tag in state.tags]

        def sets(verdicts: list[list[bool]]) -> list[tuple[str, ...]]:
            labels = [tag.label for tag in state.tags]
            return [tuple(compress(labels, choice)) for choice in product(*verdicts)]

        def endless(tag: Mark) -> bool:
            cord = state.cords[tag.cord]
            return not cord.letter or _IN_SIGHT <= tag.step < len(cord.cells) - 1 - _IN_SIGHT

        return {
            "goes by color": sets(
                [sorted({not cord.letter for cord in same_dye(state, tag.cord)}) for tag in state.tags]
            ),
            "tags far from every end": sets(
                [[min(apart(state.cell(tag), tip) for tip in tips) > _NEAR_AN_END] for tag in state.tags]
            ),
            "calls it a loop if no end comes soon": sets([[endless(tag)] for tag in state.tags]),
            "guesses the last tag": sets([[verdict] for verdict in looped[:-1]] + [[False, True]]),
        }
