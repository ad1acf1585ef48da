"""Simulates the verdicts on seeing and reasoning: how often they are right, and how often wrong.

Run `python benchmarks/verdicts.py`. It prints the table of docs/comparing.md.
"""

import random
from collections import Counter

from trace_tasks_tools.report.seeing import Evidence

_TRIALS = 2000
_SIZES = (4, 10, 20, 40, 100)
_MODELS = (
    (0.30, 0.90, "seeing"),
    (0.30, 0.30, "reasoning"),
    (0.20, 0.55, "both"),
    (0.95, 0.95, "solved"),
    (0.78, 0.78, "solved"),
)
"""A task's accuracy from the picture and from the text, and the true verdict."""


def verdicts(picture: float, text: float, rows: int) -> Counter[str]:
    """The verdicts on many runs of one task."""
    rng, found = random.Random(0), Counter[str]()
    for _ in range(_TRIALS):
        evidence = Evidence()
        for _ in range(rows):
            evidence.add({"picture": [rng.random() < picture], "text": [rng.random() < text]}, ())
        found[evidence.figures()["verdict"]] += 1
    return found


def main() -> None:
    print(f"| Picture, text | Truth | {' | '.join(map(str, _SIZES))} |\n{'|---' * (len(_SIZES) + 2)}|")
    for picture, text, truth in _MODELS:
        # Half of "both" is incomplete, and not wrong.
        harmless = {truth, "undecided", *(("seeing", "reasoning") if truth == "both" else ())}
        cells = []
        for rows in _SIZES:
            found = verdicts(picture, text, rows)
            wrong = sum(count for verdict, count in found.items() if verdict not in harmless)
            cells.append(f"{100 * found[truth] / _TRIALS:.0f} / {100 * wrong / _TRIALS:.1f}")
        print(f"| {picture:.0%}, {text:.0%} | `{truth}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
