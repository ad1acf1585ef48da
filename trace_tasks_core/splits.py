"""Content-disjoint splits: the first four hex digits of a question's content key decide its split."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from .seeding import Stream, digest

SPLITS = ("train", "validation", "test")
MAX_INDEX = 1 << 40
MAX_SEED = 1 << 53

# Held-out shares are large so that a finite bank, such as the reactions, stays varied in each of them.
_FIFTHS = ("train", "train", "train", "validation", "test")
_TRIES = 1 << 12
_MASK = MAX_INDEX * _TRIES - 1


class Dealt(NamedTuple):
    """A family that is number `number` of `size`. These are dealt round the splits, so each gets its exact share."""

    deck: Hashable
    number: int
    size: int


@lru_cache(maxsize=8192)
def _deal(scene: str, deck: Hashable, count: int) -> list[int]:
    rng = Stream(digest(scene, deck))
    first = rng.below(5)
    return rng.shuffled(range(first, first + count))


def _prefix(scene: str, family: object) -> int:
    if isinstance(family, Dealt):
        return _deal(scene, family.deck, family.size)[family.number] % 65535
    return digest(scene, family) >> 48


def family_split(scene: str, family: object) -> str:
    """The split of a family. It is hashed per scene, not per task, so a held-out reaction is held out everywhere."""
    return _FIFTHS[_prefix(scene, family) % 5]


def content_key(scene: str, family: object, question: object) -> str:
    """Twenty hex digits: four for the family, sixteen for the whole question."""
    return f"{_prefix(scene, family):04x}{digest(question):016x}"


def split_of(key: str) -> str:
    """The split that a content key belongs to."""
    return _FIFTHS[int(key[:4], 16) % 5]


def seed_split(task_id: str, instance_seed: int) -> str:
    """The split that an instance seed samples its question from."""
    return _FIFTHS[digest(task_id, instance_seed, "split") % 5]


@lru_cache(maxsize=4096)
def _mixing_keys(task_id: str, seed: int) -> list[int]:
    return [digest(task_id, seed, step) & _MASK for step in range(3)]


def instance_seeds(task_id: str, seed: int, split: str, index: int) -> Iterator[int]:
    """Candidate seeds for a task's row. The mixing is one to one, so two rows of a dataset never share a seed."""
    keys = _mixing_keys(task_id, seed)
    for attempt in range(_TRIES):
        mixed = index * _TRIES + attempt
        for key in keys:
            mixed = (mixed ^ key) * 0x9E3779B97F4A7C15 & _MASK
            mixed ^= mixed >> 26
        if seed_split(task_id, mixed) == split:
            yield mixed
