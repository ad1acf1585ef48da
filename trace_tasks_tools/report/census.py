"""Counts all rows by what the page's filters ask, so that the page can say how many of them it does not hold."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .habits import agreeing
from .outcomes import Answers, reply_outcomes, row_outcomes
from .runs import Record
from .summary import GROUNDED, groups_of

Tag = tuple[str, str]
"""A filter's name, and one of its values."""


class Census:
    """Each set of tags is stored once, as a part, and a row is a few parts' numbers.

    Looks are counted apart from the other groups: with both, nearly every row would be a kind of its own.
    """

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._tags: dict[Tag, int] = {}
        self._parts: dict[tuple[int, ...], int] = {}
        self._rows, self._looks = Counter[tuple[int, ...]](), Counter[tuple[int, ...]]()

    def add(self, row: Answers) -> None:
        """Count a row."""
        groups = groups_of(row[0][0])
        looks = groups.pop("axis")
        replies = sorted({self.of_reply(record) for samples in row for record in samples})
        together = self._part(("outcome", outcome) for outcome in row_outcomes(row, self._names))
        self._rows[self._part(_tags(groups)), together, *replies] += 1
        for look in looks:
            self._looks[self._part([("axis", look)]), together, *replies] += 1

    def of_row(self, row: Answers) -> list[int]:
        """The tags of a row as a whole."""
        return self._numbered(_tags(groups_of(row[0][0]) | {"outcome": row_outcomes(row, self._names)}))

    def of_reply(self, record: Record) -> int:
        """The part that holds one reply's tags."""
        values = {"outcome": reply_outcomes(record)}
        if record.score and record.truth["mode"] != "answer_only":
            values["grounding"] = ["grounded" if record.score.annotation_score >= GROUNDED else "not grounded"]
        if len(self._names) == 1:
            values["shortcut"] = agreeing(record)
        return self._part(_tags(values))

    def as_json(self) -> dict[str, Any]:
        """An entry of `rows` or `looks` is a count, then the parts: the groups', the row's outcome's, each reply's."""
        return {
            "tags": list(self._tags),
            "parts": list(self._parts),
            "rows": [[count, *parts] for parts, count in self._rows.items()],
            "looks": [[count, *parts] for parts, count in self._looks.items()],
        }

    def _numbered(self, tags: Iterable[Tag]) -> list[int]:
        return [self._tags.setdefault(tag, len(self._tags)) for tag in tags]

    def _part(self, tags: Iterable[Tag]) -> int:
        return self._parts.setdefault(tuple(self._numbered(tags)), len(self._parts))


def _tags(values: Mapping[str, Sequence[str]]) -> list[Tag]:
    return [
        (name, value.removeprefix("task_") if name in ("task", "query") else value)
        for name, several in values.items()
        for value in several
    ]
