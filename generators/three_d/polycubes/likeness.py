"""Comparing arms: the working, and the ways of comparing only a part."""

from collections.abc import Callable, Mapping

from trace_tasks_core import mention

from .arms import Arm, differences

_PARTS: dict[str, Callable[[Arm], object]] = {
    "mirror images allowed": lambda arm: arm.either_hand,
    "limb lengths only": lambda arm: arm.steps,
    "twists only": lambda arm: arm.twists,
    "number of cubes only": lambda arm: sum(arm.steps),
    "the two end limbs only": lambda arm: (arm.steps[0], arm.steps[-1]),
}


def partly_alike(arm: Arm, others: Mapping[str, Arm]) -> dict[str, list[str]]:
    """For each way of looking at only a part, the letters of those that then pass for the arm."""

    def alike(see: Callable[[Arm], object], reading: Arm) -> list[str]:
        return [letter for letter, other in others.items() if see(reading) in (see(other), see(other.backwards))]

    def half(one: Arm) -> object:
        limbs = (len(arm.steps) + 1) // 2
        return one.steps[:limbs], one.twists[: max(0, limbs - 2)]

    halves = {"one half only": alike(half, arm), "the other half only": alike(half, arm.backwards)}
    return {name: alike(see, arm) for name, see in _PARTS.items()} | halves


def verdicts(arm: Arm, others: Mapping[str, Arm]) -> list[str]:
    """A sentence for each lettered arm, on whether it is this one."""
    return [f"{mention(letter, f'option_{letter}')} {_verdict(arm, other)}." for letter, other in others.items()]


def _verdict(arm: Arm, other: Arm) -> str:
    if other.shape == arm.shape:
        return "has the same limbs and twists, in the same order"
    if other.shape == arm.mirrored.shape:
        return "is its mirror image: each twist has the other hand"
    return f"differs: {differences(arm, other)[0]}"
