"""Simulates the paired test of `compare`: how often it finds a difference that is not there, and its coverage.

Run `python benchmarks/significance.py`. It prints the table of docs/comparing.md.
"""

import argparse
import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from trace_tasks_tools.report.differences import Gains, significant

Skills = Sequence[tuple[float, float]]
"""Equally likely kinds of question, each with both runs' chances of a right reply."""

_MIXED = [(0.1, 0.1), (0.5, 0.5), (0.9, 0.9)]
_BETTER = [(0.1, 0.3), (0.5, 0.8), (0.9, 0.9)]
_SIZES = (8, 30, 100, 1000)


@dataclass(frozen=True)
class Case:
    """Two runs that are equal, and two that are not."""

    name: str
    equal: Skills
    unequal: Skills
    samples: tuple[int, int] = (1, 1)
    twins: bool = False


CASES = (
    Case("one reply a row", _MIXED, _BETTER),
    Case("rare flips", [(0.98, 0.98)], [(0.96, 0.995)]),
    Case("twins", [(0.05, 0.9), (0.9, 0.05), (0.5, 0.5)], [(0.05, 0.9), (0.9, 0.4), (0.5, 0.7)], twins=True),
    Case("8 samples", _MIXED, _BETTER, (8, 8)),
    Case("8 samples, twins", _MIXED, _BETTER, (8, 8), twins=True),
    Case("1 against 16 samples, 90% right", [(0.9, 0.9)], [(0.9, 0.97)], (1, 16)),
    Case("8 samples, rare large losses", [(0.5, 0.6)] * 9 + [(0.95, 0.05)], [(0.4, 0.7)] * 9 + [(1, 0)], (8, 8)),
)


def simulated(case: Case, skills: Skills, questions: int, rng: random.Random) -> Gains:
    """One pair of runs."""
    gains = Gains()
    for chances in rng.choices(skills, k=questions):
        before, after = (
            [sum(rng.random() < chance for _ in range(samples)) / samples for _ in range(1 + case.twins)]
            for chance, samples in zip(chances, case.samples, strict=True)
        )
        gains.add(before, after)
    return gains


def rates(case: Case, questions: int, trials: int) -> tuple[float, float]:
    """The share of false positives, and of intervals that hold the true difference."""
    rng, false, covered = random.Random(0), 0, 0
    truth = fmean(after - before for before, after in case.unequal)
    for _ in range(trials):
        none, some = (simulated(case, skills, questions, rng).difference() for skills in (case.equal, case.unequal))
        assert none and some
        false += significant(none)
        covered += some["low"] <= truth <= some["high"]
    return false / trials, covered / trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=2000)
    trials = parser.parse_args().trials
    print(f"| Questions | {' | '.join(f'{size:,}' for size in _SIZES)} |\n{'|---' * (len(_SIZES) + 1)}|")
    for case in CASES:
        found = (rates(case, size, trials) for size in _SIZES)
        print(f"| {case.name} | {' | '.join(f'{100 * false:.1f} / {100 * held:.1f}' for false, held in found)} |")


if __name__ == "__main__":
    main()
