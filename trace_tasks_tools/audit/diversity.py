"""How many questions a task has, and whether any of them lies in two splits."""

from collections import Counter

from trace_tasks_core.sampling import pose

from .findings import Faults, TaskAudit
from .sample import Case, Sample

MIN_QUESTIONS = 300
FULL_ROWS = 10_000

_REPLAYED = 15


def check_diversity(result: TaskAudit, sample: Sample) -> None:
    """Count distinct questions, and look for meanings that cross splits or are not a function of the state."""
    task, rows, faults = sample.task, len(sample.cases), Faults()
    first_with: dict[str, Case] = {}
    meanings: dict[str, str] = {}
    shared = set()
    for row, case in enumerate(sample.cases):
        question = case.question
        state, meaning = repr(question.state), repr(task.meaning(question.state))
        if (other := first_with.setdefault(meaning, case)).split != case.split:
            shared.add(meaning)
            detail = f"{meaning[:80]} is in both {other.split} and {case.split}; make family() a part of meaning()"
            faults.add("overlap", case.where, detail)
        if row < _REPLAYED:  # in a large task no state comes up twice by itself
            again = pose(task, question.instance_seed, question.query, question.level).state
            meanings[state] = repr(task.meaning(again))
        if meanings.setdefault(state, meaning) != meaning:
            faults.add("unstable", case.where, "one state has two meanings; build meaning() from the state's values")
    faults.report(result, "diversity")

    counts = Counter(case.question.content_key for case in sample.cases)
    result.measures |= {"distinct": len(counts), "duplicate_rate": 1 - len(counts) / rows, "overlap": len(shared)}
    # The share of rows that were seen once is the rate at which new questions still turn up, and it only falls.
    unseen = sum(count == 1 for count in counts.values()) / rows * max(0, FULL_ROWS - rows)
    if len(counts) + unseen < MIN_QUESTIONS:
        result.fail(
            "diversity", f"{len(counts)} distinct questions in {rows:,} rows, limit {MIN_QUESTIONS}. Widen the sampler."
        )
