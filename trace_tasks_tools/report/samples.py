"""What several replies to one row show: pass@k, the majority's vote, and whether the outcomes are mixed."""

from collections import Counter
from collections.abc import Sequence
from math import comb
from statistics import fmean

from trace_tasks_core.scoring import Score
from trace_tasks_core.scoring.values import AnswerKey

from .runs import Record

_EVERY_K_UP_TO = 16


def reported_ks(samples: int) -> list[int]:
    """Each k up to 16, then the powers of two and the number of samples."""
    return [k for k in range(1, samples + 1) if k <= _EVERY_K_UP_TO or k.bit_count() == 1 or k == samples]


def pass_at(k: int, scores: Sequence[Score]) -> float:
    """The share of all choices of k replies that hold a right one. It is unbiased, unlike 1 - (1 - accuracy) ** k."""
    misses = sum(not score.answer_correct for score in scores)
    return 1 - comb(misses, k) / comb(len(scores), k)


def majority(scores: Sequence[Score], key: AnswerKey | None = None) -> float:
    """Whether the commonest answer is right. A tie is shared out, and a reply without an answer has no vote.

    The row's `key` says which answers agree though they are not the same, as two clicks on one thing do.
    """
    spelled = Counter(score.answer for score in scores if score.answer is not None)
    votes = key.support(spelled) if key else spelled
    right = {score.answer for score in scores if score.answer_correct}
    most = max(votes.values(), default=0)
    return fmean(answer in right for answer, count in votes.items() if count == most) if votes else 0.0


def mixed(scores: Sequence[Score]) -> bool:
    """Whether some replies are right and some are not, which is what gives a group its gradient."""
    return len({score.answer_correct for score in scores}) == 2


def varies(records: Sequence[Record]) -> bool:
    """Whether any row among the records got two different replies, in text or in thinking."""
    replies = {(one.position, one.response, one.reasoning) for one in records if one.response is not None}
    return len(replies) > len({position for position, _, _ in replies})
