"""Deals a curriculum's questions to one process of a trainer, and knows which of them await their rewards."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any

from trace_tasks_core.errors import OptionError
from trace_tasks_core.question import Question
from trace_tasks_core.rows import row_id
from trace_tasks_core.schedule import Turn

from ..curriculum import Curriculum


class Dealer:
    """Dealers in the same state deal the same rows, since each has a `mirror` of the curriculum to itself.

    A trainer reads a round ahead. So a checkpoint holds the turns that were dealt and not yet trained on, and a resumed
    run begins with those.
    """

    def __init__(self, course: Curriculum) -> None:
        self.mirror = course.detached()
        self._owed: deque[Turn] = deque()
        self._waiting: dict[str, Turn] = {}  # by row id, oldest first

    def start(self, state: Mapping[str, Any], owed: Iterable[Iterable[Any]]) -> None:
        """Begin at a state of the curriculum, and deal the `owed` turns before any new one."""
        self.mirror.load_state_dict(state)
        self._owed = deque(Turn(*turn) for turn in owed)
        self._waiting.clear()

    def deal(self) -> tuple[Question, ...]:
        """The next question, with its twin if there are twins."""
        turn = self._owed.popleft() if self._owed else self.mirror.next_turn()
        questions = self.mirror.plan.questions_at("train", turn)
        self._waiting |= dict.fromkeys(map(row_id, questions), turn)
        return questions

    def mark_trained(self, ids: Iterable[str]) -> None:
        """Stop waiting for these rows, and for older ones, which a filter must have dropped."""
        for trained in dict.fromkeys(ids):
            if trained not in self._waiting:
                raise OptionError(
                    f"The row {trained} is out of order, or not from this curriculum. Train on the train_dataset that "
                    "came from the same live_grpo call. If you map or filter it, set shuffle_dataset=False."
                )
            while trained in self._waiting:
                del self._waiting[next(iter(self._waiting))]

    def untrained(self) -> list[Turn]:
        """The turns to `start` from after a checkpoint. A pair of twins that was begun counts as trained."""
        rows_a_turn = 2 if self.mirror.plan.options.twins else 1
        turns = list(self._waiting.values())
        begun = len(turns) % rows_a_turn
        return [*turns[begun::rows_a_turn], *self._owed]
