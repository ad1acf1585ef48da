"""Sets, tolerances, points and plans: what is read, what is right, and what a farming policy cannot earn."""

import json
import random
from decimal import Decimal
from itertools import combinations, permutations, product

import pytest
from core.test_scoring_fuzz import FLOODS, FORMS, GLUE, JSON, PIECES, check, mutated, seeded
from core.test_scoring_replies import misread, truth
from hypothesis import given
from PIL import Image, ImageDraw

from trace_tasks_core import Swaps, Walk
from trace_tasks_core.scoring import MAX_REPLY_CHARS, GroundTruthError, read_ground_truth, score
from trace_tasks_core.scoring.polygons import holds

EXITS = {"a": {"L": "b", "R": "c"}, "b": {"R": "d", "U": "a"}, "c": {"L": "d"}, "d": {"U": "e"}}


def ruled(kind, value, row=(), **rule):
    value = value if isinstance(value, str) else json.dumps(value)
    answer = {"type": kind, "value": value, "choices": [], **rule}
    return truth(**{"version": 4, "reply_format": "json", "answer": answer} | dict(row))


def labels(*names):
    return ruled("set", names)


def near(value, tolerance="0.2"):
    return ruled("number", value, tolerance=tolerance)


def cell(x=100, y=200, value=None, **row):
    corners = [[x, y], [x + 40, y], [x + 40, y + 20], [x, y + 20]]
    return ruled("point", value or [x + 20, y + 10], row, region=corners)


def swaps(start="cab", plan=("1-2", "2-3"), **changes):
    machine = {"kind": "swaps", "limit": 2, "start": list(start), "goal": sorted(start)}
    return ruled("plan", plan, machine=machine | changes)


def walk(goal="d", plan=("L", "R"), **changes):
    machine = {"kind": "walk", "limit": 3, "start": "a", "goals": [goal], "moves": EXITS}
    return ruled("plan", plan, machine=machine | changes)


def said(*values):
    return [f'{{"answer": {value}}}' for value in values]


NOWHERE = ruled("point", "absent", region=[])
HOSTILE = [*said("null", "None", "NaN", "Infinity", "{}", '""', f'"{"9" * 5000}"', "[" * 99), "", "I cannot tell."]
READINGS = [
    (
        labels("Elm", "Oak"),
        {
            "correct": [
                *said('["Oak", "Elm"]', '["elm", "OAK", "Oak"]', '"Oak and Elm"'), "Oak, Elm",
                "\\boxed{\\{Oak, Elm\\}}",
                "The answer is Oak and Elm, since both are tall.", "Answer: {Elm, Oak}", "Answer:\n- Oak\n- Elm",
            ],
            "wrong": [*said('["Oak"]', '["Oak", "Elm", "Fir"]', "[]", '["Oak", "Elm", "none"]'), "The answer is Oak."],
            "ambiguous": [*said('[["Oak"], ["Oak", "Elm"]]', '"Oak or Elm"'), "\\boxed{Oak} or \\boxed{Oak, Elm}"],
            "no_answer": [*said("null", "NaN", "{}", '""'), "", "I cannot tell."],
        },
    ),
    (
        labels(),
        {
            "correct": [*said("[]", '"none"', '["none"]'), "none", "[]", "\\boxed{\\emptyset}", "The answer is none."],
            "wrong": said('["A"]', '["none", "A"]'),
            "ambiguous": [*said('[[], ["A"]]', '"none or A"'), "Answer: none, or maybe A"],
            "no_answer": [*said("null", "None", '""'), "", "I cannot tell.", "\\boxed{}"],
        },
    ),
    (labels("Not shown", "In stock"), {"correct": ["\\boxed{In stock, Not shown}"]}),
    (labels("AB"), {"correct": ["\\boxed{AB}"], "wrong": ["\\boxed{A, B}"]}),
    (labels("A", "B"), {"correct": ["\\boxed{B A}"], "wrong": ["\\boxed{AB}"]}),
    (labels("(3, -2)"), {"correct": ["So the answer is (3, -2).", *said("[[3, -2]]")]}),
    (labels("Food and Drink", "Rent"), {"correct": ["\\boxed{Rent, Food and Drink}"]}),
    (
        near("0.9"),
        {
            "correct": [*said("0.7", "1.1", "1", '"3/4"'), "The answer is about 0.8 volts."],
            "wrong": said("0.69999999999999999999", "1.1000001", "-0.9", "9e99"),
            "ambiguous": [*said("[0.9, 2]", '"0.9 ± 0.2"', '"0.8 to 1"', '"0.8-1.0"'), "Answer: 0.9 or 2"],
            "no_answer": [*said("NaN", "Infinity", "1e999", "9" * 100), "You may be off by 1 at most."],
        },
    ),
    (
        cell(),
        {
            "correct": [
                *said("[100, 200]", "[139.9, 219.9]", "[[120, 210]]", '{"x": 120, "y": 210}', '"(120, 210)"'),
                *said('{"point_2d": [120, 210]}', '"<point>120 210</point>"'), "(120, 210)", "\\boxed{120, 210}",
                "The answer is the point (120, 210), since it is red.", "Answer: y=210, x=120",
            ],
            "wrong": said("[140, 210]", "[120, 220]", "[99.9, 210]", "[210, 120]", "[-120, 210]", '"absent"'),
            "ambiguous": [
                *said("[[120, 210], [1, 1]]", '"[120, 210] or absent"', '[[120, 210], "absent"]'),
                "Answer: (120, 210) or (1, 1)", "\\boxed{120, 210} \\boxed{1, 1}", "Answer: (120, 210), (1, 1)",
            ],
            "no_answer": said("[100, 200, 140, 220]", "[NaN, 210]", "[1e999, 210]", "[120]", "[]", "null", "120"),
        },
    ),
    (
        NOWHERE,
        {
            "correct": [*said('"absent"', '"None"'), "Absent.", "\\boxed{\\text{absent}}", "Answer: not present"],
            "wrong": said("[0, 0]"),
            "ambiguous": said('["absent", [1, 1]]', '"absent or (1, 1)"'),
            "no_answer": [*said("null", "None", "[]", '"not absent"'), "", "I cannot tell."],
        },
    ),
    (
        swaps(),
        {
            "correct": [
                *said('["1-3", "2-1"]', "[[2, 3], [1, 3]]", '["swap 1 and 2", "swap 2 and 3"]'),
                "\\boxed{(1,2), (2,3)}", "The answer is 1-2, then 2-3.", "Answer: [[1, 2], [2, 3]]",
            ],
            "wrong": said(
                '["2-3", "1-2"]', '["1-2"]', '["1-2", "2-3", "1-2", "1-2"]', '["1-2", "2-0"]', '["1-2", "2-9"]'
            ),
            "ambiguous": said('"1-2, 2-3 or 1-3"', "[[[1, 2], [2, 3]], [[1, 3]]]"),
            "no_answer": said("[]", "null", '["1-2-3"]', '["1-2", "2-99999"]'),
        },
    ),
    (
        walk(),
        {
            "correct": [*said('["R", "L"]', '["l", "r"]', '"RL"'), "\\boxed{L -> R}", "The answer is R, then L."],
            "wrong": said('["L"]', '["L", "R", "U"]', '["L", "U", "L", "R"]', '["U", "L", "R"]', '["L", "X", "R"]'),
            "ambiguous": said('[["L", "R"], ["L"]]', '["L", "R or U"]'),
            "no_answer": said("null"),
        },
    ),
]  # fmt: skip


@pytest.mark.parametrize(("ground_truth", "replies"), READINGS, ids=range(len(READINGS)))
def test_what_is_read(ground_truth, replies):
    for status, group in replies.items():
        assert misread(group, status, ground_truth) == {}
    assert not any(score(reply, ground_truth).reward for reply in HOSTILE)


def test_both_ends_of_a_tolerance_count_where_floats_would_lose_one():
    for tenths, slack in product(range(-30, 31), (1, 2, 3)):
        value, tolerance = Decimal(tenths) / 10, Decimal(slack) / 10
        ground_truth = read_ground_truth(near(str(value), str(tolerance)))
        for sign in (1, -1):
            assert score(str(value + sign * tolerance), ground_truth).answer_correct
            assert score(str(value + sign * (tolerance + Decimal("1e-18"))), ground_truth).status == "wrong"


def test_a_click_follows_the_frame_and_the_size_that_the_model_saw():
    across = cell(value=[134, 312], coords="norm1000")
    down = cell(value=[312, 134], coords="norm1000_yx")
    assert [score("[115, 320]", one, resized=(9, 9)).status for one in (across, down)] == ["correct", "wrong"]
    assert [score("[320, 115]", one).status for one in (across, down)] == ["wrong", "correct"]
    assert score('{"answer": {"x": 115, "y": 320}}', down).answer_correct
    assert [score(reply, cell(), resized=(448, 336)).status for reply in ("52, 108", "120, 210")] == [
        "correct",
        "wrong",
    ]
    assert score("[1, 3]", cell(), resized=(9, 9)).answer_correct  # the region holds no whole pixel of that size


def test_a_click_on_the_corner_of_four_cells_is_right_for_one():
    cells = [cell(x, y) for x in (100, 140) for y in (200, 220)]
    assert [score("[140, 220]", one).answer_correct for one in cells] == [False, False, False, True]


def test_polygons_hold_what_pillow_fills():
    rng = random.Random(0)
    for _ in range(20):
        corners = [(rng.randint(0, 60), rng.randint(0, 60)) for _ in range(6)]
        image = Image.new("L", (61, 61))
        ImageDraw.Draw(image).polygon(corners, fill=1)
        ImageDraw.Draw(image).line(corners * 2, fill=2, width=4)
        for point in product(range(0, 61, 3), repeat=2):
            assert image.getpixel(point) in (2, holds(corners, point))


def test_swaps_share_a_plan_just_when_a_search_finds_one():
    moves = [f"{first}-{second}" for first, second in combinations("123", 2)]
    plans = [plan for length in range(3) for plan in product(moves, repeat=length)]
    orders = sorted({*permutations("abc"), *permutations("aab")})
    machines = [Swaps(start=order, goal=sorted(order), limit=2) for order in orders]
    for first, second in product(machines, repeat=2):
        assert first.shares_a_plan(second) == any(first.works(plan) and second.works(plan) for plan in plans)


def test_walks_share_a_plan_just_when_a_search_finds_one():
    rng, plans = random.Random(1), [plan for length in range(4) for plan in product("LR", repeat=length)]

    def machine():
        moves = {state: {name: rng.choice("abcd") for name in "LR" if rng.random() < 0.8} for state in "abcd"}
        return Walk(start="a", goals=["d"], moves=moves, limit=3)

    pairs = [(machine(), machine()) for _ in range(200)]
    found = [any(first.works(plan) and second.works(plan) for plan in plans) for first, second in pairs]
    assert [first.shares_a_plan(second) for first, second in pairs] == found
    assert 10 < sum(found) < 190


@pytest.mark.parametrize(
    "damaged",
    [
        ruled("set", ["A"], {"version": 3}), labels("A", "a"), labels("none"), ruled("set", "A"), ruled("number", "1"),
        near("1", "0"), near("1", "-1"), near("1", "NaN"), near("1", 0.5), ruled("point", [1, 2]),
        ruled("point", [1, 2], region=[]), ruled("point", [1, 2], region=[[1], [2], [3]]), cell(value=[1, 2, 3]),
        cell(value="absent"), cell(x=float("nan"), value=[1, 2]), ruled("point", "7", region=[]),
        swaps(plan=["1-2"]), swaps(kind="turns"), swaps(limit=0), swaps(limit=1), swaps(goal=["a"]), swaps(more=1),
        ruled("plan", ["L"], machine=7), walk(goals=[]), walk(moves=[]), walk(moves={"a": {"L": "b", "l": "c"}}),
    ],
    ids=lambda damaged: json.dumps(json.loads(damaged)["answer"])[9:70],
)  # fmt: skip
def test_a_damaged_ground_truth_raises(damaged):
    with pytest.raises(GroundTruthError):
        score("A", damaged)


def test_a_tolerance_in_an_older_version_is_not_read():
    assert score("1.1", ruled("number", "1", {"version": 2}, tolerance="1")).status == "wrong"


RIVALS = {
    "set": {"A": labels("A"), "B": labels("B"), "A, B": labels("A", "B"), "AB": labels("AB"), "none": labels()},
    "number": {value: near(value) for value in ("1", "1.5", "-1", "11", "0.5")},
    "point": {"[120, 210]": cell(), "[160, 210]": cell(140), "[220, 110]": cell(200, 100), "absent": NOWHERE},
    "swaps": {"1-2, 2-3": swaps(), "1-2": swaps("bac", ["1-2"]), "2-3": swaps("acb", ["2-3"])},
    "walk": {"L, R": walk(), "L": walk("b", ["L"]), "R": walk("c", ["R"]), "L, R, U": walk("e", ["L", "R", "U"])},
}
TRUTHS = {kind: list(map(read_ground_truth, rivals.values())) for kind, rivals in RIVALS.items()}
REPLIES = [reply for _, replies in READINGS for group in replies.values() for reply in group]


def farmed(rng, values):
    reply = rng.choice(GLUE).join(rng.choice(FORMS).format(value) for value in rng.sample(values, rng.randint(1, 3)))
    return rng.choice(FORMS).format(reply)


def spliced(rng):
    reply, piece = rng.choice(REPLIES), rng.choice(PIECES)
    cut = rng.randint(0, len(reply))
    return reply[:cut] + piece + reply[cut + rng.randint(0, 2) :]


@pytest.mark.parametrize("rounds", [60, pytest.param(800, marks=pytest.mark.heavy)])
@pytest.mark.parametrize("kind", RIVALS)
def test_no_reply_breaks_an_invariant_or_is_right_for_two_truths(kind, rounds):
    rng, truths, paid = random.Random(kind), TRUTHS[kind], 0
    assert len({one.key.reader for one in truths}) == 1
    for _ in range(rounds):
        for reply in (mutated(rng), spliced(rng), farmed(rng, list(RIVALS[kind]))):
            check(reply, truths[0])
            results = [score(reply, one) for one in truths]
            assert sum(result.answer_correct for result in results) <= 1, reply
            assert len({result.answer for result in results}) == 1, reply
            paid += any(result.answer_correct for result in results)
    assert paid > rounds / 10


@seeded
@given(JSON)
def test_any_json_keeps_the_invariants(answer):
    for first, *_ in TRUTHS.values():
        check(json.dumps({"answer": answer}), first)


@pytest.mark.heavy
@pytest.mark.parametrize("kind", RIVALS)
def test_floods_come_to_an_end(kind):
    for piece in [*FLOODS, "1-2, ", "1 ", "A ", "(1, ", "and ", "x=1 ", "swap ", "(("]:
        for opening in ("", "Answer: ", "Answer: (1"):
            check(f"{opening}{piece * (900 // len(piece))}#", TRUTHS[kind][0])
    for piece in ("1,", "[1,2],", '"1-2",', '"A",', "("):
        flood = piece * ((MAX_REPLY_CHARS - 40) // len(piece))
        for reply in (f'{{"answer": [{flood}]}}', f"\\boxed{{{flood}}}"):
            assert not score(reply, TRUTHS[kind][0]).reward
