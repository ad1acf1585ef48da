"""Decides which of a row's samples each prediction in a file is, and names the ids that have too many or too few."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .predictions import Prediction
from .replies import Reply

Samples = dict[int, Reply | None]
"""A row's replies by their number. None is a request that failed."""


@dataclass
class Numbered:
    """Each id's samples, and the ids whose predictions do not fit."""

    replies: dict[str, Samples] = field(default_factory=dict)
    duplicate: list[str] = field(default_factory=list)
    too_many: list[str] = field(default_factory=list)
    too_few: list[str] = field(default_factory=list)


def numbered(predictions: Iterable[Prediction], samples: int) -> Numbered:
    """The first `samples` of each id, by the file's numbers or else in its order. Of two alike, the last counts."""
    by_id = defaultdict[str, list[Prediction]](list)
    for prediction in predictions:
        by_id[prediction.id].append(prediction)
    # A column that never varies within an id numbers the rows, not the samples.
    in_use = any(len({one.number for one in group} - {None}) > 1 for group in by_id.values())
    numbers = {one.number for group in by_id.values() for one in group if one.number is not None}
    first = 1 if numbers and min(numbers) == 1 else 0
    result = Numbered()
    for row_id, group in by_id.items():
        places = [0] * len(group) if samples == 1 else _places(group, in_use, range(first, first + samples))
        replies: Samples = {}
        for place, prediction in zip(places, group, strict=True):
            replies[place] = prediction.reply or replies.get(place)
        result.replies[row_id] = {place: replies[place] for place in sorted(replies) if place < samples}
        result.duplicate += [row_id] * (len(replies) < len(group))
        result.too_many += [row_id] * (len(replies) > samples)
        result.too_few += [row_id] * (len(replies) < samples)
    return result


def _places(group: Sequence[Prediction], by_number: bool, expected: range) -> Sequence[int]:
    numbers = [one.number for one in group if one.number is not None]
    if not by_number or len(numbers) < len(group):
        return range(len(group))
    if all(number in expected for number in numbers):
        return [number - expected.start for number in numbers]
    ranks = {number: rank for rank, number in enumerate(sorted(set(numbers)))}
    return [ranks[number] for number in numbers]
