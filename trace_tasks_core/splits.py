"""Content-disjoint splits: the first four hex digits of a question's content key decide its split."""

from collections.abc import Iterator

from .seeding import digest

SPLITS = ("train", "validation", "test")
MAX_INDEX = 1 << 40
MAX_SEED = 1 << 53

# Held-out shares are large so that a finite bank, such as the reactions, stays varied in each of them.
_FIFTHS = ("train", "train", "train", "validation", "test")
_TRIES = 1 << 12
_MASK = MAX_INDEX * _TRIES - 1


def family_split(scene: str, family: object) -> str:
    """The split of a family. It is hashed per scene, not per task, so a held-out reaction is held out everywhere."""
    return _FIFTHS[(digest(scene, family) >> 48) % 5]


def content_key(scene: str, family: object, question: object) -> str:
    """Twenty hex digits: four for the family, sixteen for the whole question."""
    return f"{digest(scene, family) >> 48:04x}{digest(question):016x}"


def split_of(key: str) -> str:
    """The split that a content key belongs to."""
    return _FIFTHS[int(key[:4], 16) % 5]


def seed_split(task_id: str, instance_seed: int) -> str:
    """The split that an instance seed samples its question from."""
    return _FIFTHS[digest(task_id, instance_seed, "split") % 5]


def instance_seeds(task_id: str, seed: int, split: str, index: int) -> Iterator[int]:
    """Candidate seeds for a task's row. The mixing is one to one, so two rows of a dataset never share a seed."""
    keys = [digest(task_id, seed, step) & _MASK for step in range(3)]
    for attempt in range(_TRIES):
        mixed = index * _TRIES + attempt
        for key in keys:
            mixed = (mixed ^ key) * 0x9E3779B97F4A7C15 & _MASK
            mixed ^= mixed >> 26
        if seed_split(task_id, mixed) == split:
            yield mixed
