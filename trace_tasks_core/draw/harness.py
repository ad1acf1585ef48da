"""Lays a whole set of wires along `lanes`, for a scene that places its own nodes and chooses their gates."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from ..seeding import Stream
from .lanes import Gate, Lanes, Wire

Key = TypeVar("Key")


class Harness(NamedTuple):
    """Each wire gets so many `tries`, and settles for one bend fewer whenever `patience` of them have failed."""

    tries: int
    patience: int
    tagged: bool = False

    def laid(
        self, rng: Stream, lanes: Lanes, ends: Mapping[Key, tuple[list[Gate], list[Gate]]], bends: int
    ) -> dict[Key, Wire]:
        """A wire between each pair of lists of gates, in random order, or none at all if one finds no way."""
        wires = {}
        for key in rng.shuffled(ends):
            for attempt in range(self.tries):
                if wire := lanes.join(rng, *ends[key], bends - attempt // self.patience, tagged=self.tagged):
                    wires[key] = wire
                    break
            else:
                return {}
        return wires
