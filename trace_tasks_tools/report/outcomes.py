"""How a row turned out, in the words that the page's filters use."""

from collections.abc import Sequence

from .runs import Record

Answers = Sequence[Sequence[Record]]
"""One row: each run's samples of it."""

RIGHT, WRONG, FAILED, MIXED, DIFFER = "right", "wrong", "failed", "mixed", "runs differ"
WRONG_ANSWER, ONLY_THOUGHT = "wrong answer", "answer only in the reasoning"


def reply_outcomes(record: Record) -> list[str]:
    """Right, wrong or failed, then what more can be said. Every miss is wrong, and a failed request is no miss."""
    if record.score is None:
        return [FAILED]
    thought = [ONLY_THOUGHT] if record.from_reasoning else []
    if record.score.answer_correct:
        return [RIGHT, *thought]
    return [WRONG, WRONG_ANSWER if record.status == "wrong" else record.status.replace("_", " "), *thought]


def share_right(samples: Sequence[Record]) -> float | None:
    """The share of right replies, or None if every request failed."""
    marks = [record.score.answer_correct for record in samples if record.score]
    return sum(marks) / len(marks) if marks else None


def mostly_right(samples: Sequence[Record]) -> bool:
    """Whether a run has a row right: by more than half of its replies, if it has several."""
    return (share_right(samples) or 0) > 1 / 2


def row_outcomes(row: Answers, names: Sequence[str]) -> list[str]:
    """What holds for a row's replies together. `names` are those of the runs."""
    shares = [share_right(samples) for samples in row]
    mixed = [MIXED] if any(share not in (None, 0, 1) for share in shares) else []
    if len(row) > 1:
        return [*mixed, *_between_runs([mostly_right(samples) for samples in row], names)]
    if len(row[0]) == 1 or shares[0] is None:
        return []
    return mixed or ["always right" if shares[0] else "never right"]


def _between_runs(marks: Sequence[bool], names: Sequence[str]) -> list[str]:
    two = len(marks) == 2
    if all(marks):
        return ["both right" if two else "all right"]
    outcomes = [f"{name} wrong" for name, right in zip(names, marks, strict=True) if not right]
    if not any(marks):
        return ["neither right" if two else "none right", *outcomes]
    if sum(marks) == 1:
        outcomes.append(f"only {names[marks.index(True)]} right")
    if not two and marks[0] != marks[-1]:
        outcomes.append(f"{'gained' if marks[-1] else 'lost'} from {names[0]} to {names[-1]}")
    return [DIFFER, *outcomes]
