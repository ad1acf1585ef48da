"""CPU time of `score` on typical replies, and on hostile ones at two sizes. Run: python benchmarks/scoring.py"""

import json
from functools import partial
from time import process_time
from timeit import Timer
from typing import Any

from trace_tasks_core.scoring import MAX_REPLY_CHARS, score
from trace_tasks_core.scoring.geometry import MAX_MARKS

_WORKING = "The hour hand is between 6 and 7, and the minute hand points at 4, so clock A shows 6:20. "
_FLOODS = (
    "{", '{"a":[', '{"answer":1}', "{a:“", "{'", "\\boxed{", "\\boxed{{{", "<answer>", "<think>", "answer: ",
    "answer is A or ", "annotation:[", "7,", " ", "*", "(",
)  # fmt: skip


def _case(kind: str, shapes: list[list[int]], frame: str = "pixel") -> tuple[str, str]:
    """A reply that is a little off, so that no shortcut for a perfect one applies, and its ground truth."""
    truth: dict[str, Any] = {
        "version": 2,
        "task_id": "benchmark",
        "mode": "answer_and_annotation",
        "coords": frame,
        "width": 1120,
        "height": 896,
        "answer": {"type": "option_letter", "value": "B", "choices": list("ABCD")},
        "annotation": {"type": kind, "items": [{"role": "", "coords": coords} for coords in shapes]},
    }
    truth["annotation"]["tolerances"] = [[8, 8, 20, 20]] * len(shapes)
    guesses = [[value + 5 for value in coords] for coords in reversed(shapes)]
    return json.dumps({"answer": "B", "annotation": guesses if "_" in kind else guesses[0]}), json.dumps(truth)


def _milliseconds(reply: str, truth: str, calls: int) -> float:
    return min(Timer(partial(score, reply, truth), timer=process_time).repeat(5, calls)) / calls * 1000


def main() -> None:
    boxes = [[40 * n, 30 * n, 40 * n + 60, 30 * n + 50] for n in range(20)]
    reply, truth = _case("bbox", boxes[:1])
    typical = {
        "one box": (reply, truth),
        "one box, norm1000": _case("bbox", boxes[:1], "norm1000"),
        "one box after 500 characters of working": (f"{(_WORKING * 6)[:500]}\n{reply}", truth),
        "one box after 4,000 characters of working": (f"{(_WORKING * 50)[:4000]}\n{reply}", truth),
        "one box after a think block of 4,000": (f"<think>{(_WORKING * 50)[:4000]}</think>{reply}", truth),
        "a sentence": ("The answer is B, because it shows 6:20.", truth),
        "5 points": _case("point_set", [box[:2] for box in boxes[:5]]),
        "20 boxes": _case("bbox_set", boxes),
        "a sequence of 20 points": _case("point_sequence", [box[:2] for box in boxes]),
    }
    for name, case in typical.items():
        print(f"{_milliseconds(*case, 300):8.3f} ms  {name}")
    sprayed = json.dumps({"answer": "B", "annotation": [[n, n] for n in range(MAX_MARKS)]})
    _, route = typical["a sequence of 20 points"]
    print(f"{_milliseconds(sprayed, route, 1):8.3f} ms  {MAX_MARKS:,} points for a sequence of 20")
    print(f"\nOne piece repeated to {MAX_REPLY_CHARS // 10:,} and to {MAX_REPLY_CHARS:,} characters:")
    for piece in _FLOODS:
        small, large = (_milliseconds(piece * (MAX_REPLY_CHARS // part // len(piece)), truth, 1) for part in (10, 1))
        print(f"{small:8.1f} ms {large:8.1f} ms  {piece!r}")
    print(f"{_milliseconds('{' * 10**8, truth, 100):8.3f} ms  100,000,000 characters")


if __name__ == "__main__":
    main()
