"""Seeded properties: no reply raises, hangs, or earns more than a single honest guess."""

import json
import random
import sys
from fractions import Fraction

import pytest
from core.test_scoring_replies import LETTERS, TARGET, VALUES, WHOLE, truth
from hypothesis import given, settings
from hypothesis import strategies as st

from trace_tasks_core.annotations import ANNOTATION_TYPES
from trace_tasks_core.scoring import MAX_REPLY_CHARS, STATUSES, read_ground_truth, score
from trace_tasks_core.scoring.literals import Bare, Fields, Parser

REPLIES = [*WHOLE, *(reply for table in (LETTERS, *VALUES.values()) for group in table.values() for reply in group)]
PIECES = [
    *"{}[]():,\"'\\\n -./$*“", "answer", '"answer":', '"annotation":', "<think>", "</think>", "<answer>", "</answer>",
    "\\boxed{", "<|begin_of_box|>", " or ", "NaN", "1e999", "-0", "7", "B", "٣", "²", "ſ", "İ", "\x00", "\ud800",
    "\\u12", "\x1c", "//", "=", "≈", "½", "\\frac", "####", "<|box_start|>(1,2),(3,4)<|box_end|>", '"bbox_2d":', "**",
]  # fmt: skip
TRUTHS = [read_ground_truth(truth(*answer)) for answer in VALUES] + [
    read_ground_truth(
        truth(
            annotation=kind, items=[("a" * ("map" in kind), [1, 2, 3, 4][: 2 if "point" in kind else 4])], coords=frame
        )
    )
    for kind in ANNOTATION_TYPES
    for frame in ("pixel", "norm1000_yx")
]
FLOODS = [
    "{", "[", '{"a":', '{"a":[', '{"answer":1}', '{"a":"', "{a:“", "{'", "{//", "{a", "{ ",
    "\\boxed{", "\\boxed{{{", "<answer>",
    "<think>", "</think>", "<|begin_of_box|>", "answer: ", "answer is A or ", "annotation:[", "7", "7,", " ", "\n", "*",
    "A ", "(", "\\", "answer:\n", "$$", '{"a":[1,', "1:", "annotation: ", ". ", "####",
    "<|box_start|>", "<|object_ref_start|>", "7 = ", "B) x\n", '{"box":1}', "so ", "$",
]  # fmt: skip

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("aB7 \n\"'{}[],:/é\t", max_size=6),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["a", "x", "bbox_2d", "label"]), inner),
    max_leaves=10,
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)


def check(reply, ground_truth, **options):
    result = score(reply, ground_truth, **options)
    assert result.status in STATUSES
    assert 0 <= result.annotation_score <= 1
    assert result.reward == pytest.approx(result.answer_correct * (0.5 + result.annotation_score / 2))
    assert result.answer_correct == (result.status == "correct")
    assert (result.answer is not None) == (result.status in ("correct", "wrong"))
    json.dumps(result.annotation, allow_nan=False)
    (result.answer or "").encode()


def mutated(rng):
    reply = rng.choice(REPLIES)
    for _ in range(rng.randint(1, 4)):
        cut = rng.randint(0, len(reply))
        insert = rng.choice([rng.choice(PIECES), rng.choice(PIECES), rng.choice(REPLIES), ""])
        reply = reply[:cut] + insert + reply[cut + rng.choice([0, 0, 1, 3, 99]) :]
    return reply


def test_mutated_replies_keep_the_invariants():
    rng = random.Random(0)
    for _ in range(12_000):
        check(mutated(rng), rng.choice(TRUTHS), truncated=rng.random() < 0.1)


@seeded
@given(JSON, JSON)
def test_any_json_keeps_the_invariants(answer, annotation):
    for ground_truth in TRUTHS:
        check(json.dumps({"answer": answer, "annotation": annotation}), ground_truth)
        check(json.dumps({"answer": "B", "annotation": annotation}), ground_truth)


def plain(value):
    if isinstance(value, Fields):
        return {name: plain(inner) for name, inner in value.pairs}
    if isinstance(value, list):
        return [plain(inner) for inner in value]
    return json.loads(value) if isinstance(value, Bare) else value


@seeded
@given(JSON, st.sampled_from([None, 1]))
def test_the_lenient_parser_agrees_with_json(value, indent):
    text = json.dumps(value, indent=indent)
    parsed, end = Parser(text).value(0)
    assert (json.dumps(plain(parsed), indent=indent), end) == (text, len(text))


RIVALS = {
    "option_letter": ["A", "B", "C", "D"],
    "integer": ["3", "4", "7", "8", "-7", "12", "17"],
    "number": ["0.5", "2", "2.5", "-2.5", "10.5"],
    "fraction": ["3/4", "-3/4", "7/4", "3", "4"],
    "time": ["03:05", "15:05", "03:00", "15:00", "03:05:10"],
    "string": [
        "North Gate",
        "North",
        "NE",
        "E",
        "Pier",
        "b",
        "a",
        "q3",
        "07:00",
        "(3, -2)",
        "(3, 2)",
        "Apr 2023",
        "2023",
    ],
    "ordered_list": [
        '["C", "A", "B"]',
        '["A", "B"]',
        '["C", "A"]',
        '["3", "-6"]',
        '["3", "6"]',
        '["B"]',
        '["C", "A", "B", "D"]',
    ],
}
FORMS = ["{}", "**{}**", "({})", "\\boxed{{{}}}", "Answer: {}", "So it is {}.", '{{"answer": "{}"}}', "the {}", "{} pm"]
GLUE = [
    " ",
    "\n",
    "/",
    ", ",
    ". ",
    " clear ",
    " = ",
    " with ",
    " (",
    " or ",
    "-",
    ": ",
    "! then ",
    "<|object_ref_start|>",
]


def two_values(rng, values):
    """A reply that names two of the values, as a policy that farms the scorer would."""
    texts = [", ".join(json.loads(value)) if value[0] == "[" else value for value in rng.sample(values, 2)]
    return rng.choice(FORMS).format(rng.choice(GLUE).join(rng.choice(FORMS).format(text) for text in texts))


@pytest.mark.parametrize("kind", RIVALS)
@pytest.mark.heavy
def test_no_reply_is_right_for_two_truths_or_read_differently_for_them(kind):
    rng, truths = random.Random(kind), [read_ground_truth(truth(kind, value)) for value in RIVALS[kind]]
    replies = ["**A** clear B", "So it is 12/**4**."]
    replies += [mutated(rng) for _ in range(400)] + [two_values(rng, RIVALS[kind]) for _ in range(800)]
    paid = 0
    for reply in replies:
        results = [score(reply, one) for one in truths]
        assert sum(result.answer_correct for result in results) <= 1, reply
        assert len({result.answer for result in results}) == 1, reply
        paid += any(result.answer_correct for result in results)
    assert paid > 50


def test_the_reader_is_the_same_whatever_is_true():
    for kind, values in RIVALS.items():
        assert len({read_ground_truth(truth(kind, value)).key.reader for value in values}) == 1


SIGNS = ["-", "−", "–", "- ", "minus ", "negative "]
DRESS = ["{}", "**{}**", "${}$", "\\text{{{}}}", "\\boxed{{{}}}", "({})", "`{}`"]
STATED = [
    "Answer: {}", "The answer is {}.", "So the slope is {}.", "<answer>{}</answer>", "Answer: x = {}", "Work.\n#### {}",
    "Answer: {} cm", "The answer is {}, since it falls.",
]  # fmt: skip


def test_a_sign_or_a_whole_part_is_never_dropped():
    rng, ground_truth, read = random.Random(3), read_ground_truth(truth("fraction", "1/1000")), 0
    for _ in range(4000):
        whole, under = rng.choice([0, rng.randint(1, 30)]), rng.randint(2, 9)
        over, sign = rng.randint(1, under - 1), rng.choice(["", rng.choice(SIGNS)])
        part = rng.choice(DRESS).format(rng.choice([f"{over}/{under}", f"\\frac{{{over}}}{{{under}}}"]))
        number = rng.choice(DRESS).format(f"{whole} {part}" if whole else part)
        reply = rng.choice(STATED).format(rng.choice(DRESS).format(sign + number))
        answer = score(reply, ground_truth).answer
        assert answer in (None, str((whole + Fraction(over, under)) * (-1 if sign else 1))), reply
        read += answer is not None
    assert read > 2000


def test_strict_is_the_same_score_where_the_format_is_ok_and_zero_elsewhere():
    rng = random.Random(4)
    for _ in range(2000):
        reply, ground_truth = rng.choice([mutated(rng), f"{mutated(rng)}\n{TARGET}"]), rng.choice(TRUTHS)
        loose, strict = score(reply, ground_truth), score(reply, ground_truth, strict=True)
        assert strict == loose if loose.format_ok else (strict.reward, strict.answer_correct) == (0, False), reply


def test_a_final_object_wins_whatever_came_before():
    rng, ground_truth = random.Random(2), read_ground_truth(truth())
    for _ in range(4000):
        reply = f"{mutated(rng)}\nI conclude.\n{TARGET}"
        assert score(reply, ground_truth).reward == 1, reply


def test_no_prefix_of_a_target_is_paid():
    assert [end for end in range(len(TARGET)) if score(TARGET[:end], truth()).reward] == []


def calls_made(reply, ground_truth):
    events = []
    sys.setprofile(lambda *event: events.append(None))
    try:
        score(reply, ground_truth)
    finally:
        sys.setprofile(None)
    return len(events)


@pytest.mark.parametrize("piece", FLOODS)
@pytest.mark.heavy
def test_floods_cost_linear_work(piece):
    ground_truth = TRUTHS[-1]
    assert calls_made(piece * 2000, ground_truth) < 2.5 * calls_made(piece * 1000, ground_truth)
    # Work inside a regular expression makes no calls; were it quadratic, this reply would take minutes.
    check('{"answer": "B", "annotation": ' + piece * ((MAX_REPLY_CHARS - 40) // len(piece)), ground_truth)


@pytest.mark.parametrize("kind", RIVALS)
def test_floods_that_fit_in_one_value_come_to_an_end(kind):
    ground_truth = read_ground_truth(truth(kind, RIVALS[kind][0]))
    for piece in [*FLOODS, "a ", "is ", "- ", "1 ", "A, ", "(a) ", "x = ", "the ", "or ", "cm/"]:
        for opening in ("", "Answer: ", "Answer: 1 ", "So it is B "):
            check(f"{opening}{piece * (900 // len(piece))}#", ground_truth)
