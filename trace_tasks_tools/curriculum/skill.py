"""The rule: one rating for each task, which every rollout moves by how much it surprises.

A task's levels are rungs 0, 1, 2 and so on. The rating is the rung at which the model solves half of the questions that
a guess would miss. A late outcome from an easy rung surprises little, so feedback may lag by many steps.
"""

from math import exp
from typing import NamedTuple

_STEEPNESS = 3.0
"""In log odds a rung. A task then keeps its rung while it solves between about a fifth and four fifths there."""

_FIRST_STEP, _LAST_STEP = 0.6, 0.14
"""In rungs for a whole surprise. The first finds the rung in a few groups. The last still follows a changing model."""

_ROLLOUTS_TO_HALVE_THE_STEP = 60
_OVERHANG = 0.4  # how far the rating may pass the first rung or the last
_REACH = 1.4
"""How far from its rung an outcome can take the rating. A large, late batch would otherwise skip the mixed rung."""


class Skill(NamedTuple):
    """What is known of the model on one task."""

    rating: float = 0.0
    rollouts: int = 0

    def rung(self, rungs: int) -> int:
        """The rung to ask at."""
        return min(max(round(self.rating), 0), rungs - 1)

    def after(self, correct: bool, rung: int, rungs: int, chance: float) -> "Skill":
        """The skill after one more rollout. A guess is right by `chance`, which is no sign of skill."""
        solved = 1 / (1 + exp(_STEEPNESS * (rung - self.rating)))
        surprise = correct - (chance + (1 - chance) * solved)
        step = max(_FIRST_STEP / (1 + self.rollouts / _ROLLOUTS_TO_HALVE_THE_STEP), _LAST_STEP)
        lowest = max(min(self.rating, rung - _REACH), -_OVERHANG)
        highest = min(max(self.rating, rung + _REACH), rungs - 1 + _OVERHANG)
        rating = min(max(self.rating + step * surprise, lowest), highest)
        return Skill(round(rating, 6), self.rollouts + 1)  # rounded, since `exp` differs between C libraries
