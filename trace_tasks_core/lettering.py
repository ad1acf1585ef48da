"""Hands letters to things in a picture, so that the right one gets the letter that was aimed at."""

from collections.abc import Sequence
from typing import TypeVar

from .draws import Draws

T = TypeVar("T")


def aimed_order(draws: Draws, right: T, wrong: Sequence[T]) -> tuple[T, ...]:
    """The things in the order of their letters. Give `wrong` in random order; a twin then swaps few letters."""
    things = [*wrong, right]
    aimed = draws.aim_option(len(things))
    things[aimed], things[-1] = right, things[aimed]
    return tuple(things)
