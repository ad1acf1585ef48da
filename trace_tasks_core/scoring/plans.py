"""A plan as the answer: any list of moves that works when it is run."""

import json
from collections.abc import Mapping
from typing import Any

from .labels import listed_labels
from .machines import MACHINES
from .values import AnswerKey, Reading


class PlanKey(AnswerKey):
    """`expected` is only one of the plans that work."""

    def __init__(self, truth: str, stored: Mapping[str, Any]) -> None:
        fields = dict(stored)
        if (kind := fields.pop("kind")) not in MACHINES:
            raise ValueError(
                f"its machine {kind!r:.40} is not one of {', '.join(MACHINES)}, so may be a later release's"
            )
        self.machine = MACHINES[kind](**fields)
        super().__init__(self.machine.reader, listed_labels(truth))
        if not self.machine.works(json.loads(self.expected)):
            raise ValueError(f"its plan {truth!r:.40} does not work on its machine")

    def accepts(self, reading: Reading) -> bool:
        """Whether the moves work, with their nouns and asides or without."""
        spellings = set() if reading.hedged else {reading.value, reading.in_full}
        return any(moves and self.machine.works(json.loads(moves)) for moves in spellings)
