"""Which answer the scorer reads out of a reply, for each way that models write one."""

import json
from pathlib import Path

import pytest

from trace_tasks_core.scoring import MAX_REPLY_CHARS, score

BOX = [100, 120, 300, 220]
TARGET = '{"answer": "B", "annotation": [100, 120, 300, 220]}'
EXAMPLE = 'Format example (its values are made up): {"answer": "D", "annotation": [112, 64, 238, 171]}'


def truth(kind="option_letter", value="B", annotation="bbox", items=(("", BOX),), **changes):
    """A `ground_truth` string, written without the generator."""
    choices = changes.pop("choices", "ABCD" if kind == "option_letter" else "")
    stored = {
        "version": 1,
        "task_id": "task_made__by__test",
        "mode": "answer_and_annotation",
        "coords": "pixel",
        "width": 896,
        "height": 672,
        "answer": {"type": kind, "value": value, "choices": list(choices)},
        "annotation": {"type": annotation, "items": [{"role": role, "coords": coords} for role, coords in items]},
    }
    return json.dumps(stored | changes)


def misread(replies, expected, ground_truth, **options):
    """The replies whose status is not the expected one, so that one failure shows them all."""
    found = {reply: score(reply, ground_truth, **options) for reply in replies}
    return {reply: (result.status, result.answer) for reply, result in found.items() if result.status != expected}


WHOLE = [
    TARGET,
    f"<think>A or C? The answer is A.</think>\n{TARGET}",
    f'Perhaps {{"answer": "A"}}.</think>{TARGET}',
    f"<think>I never close this.\n{TARGET}",
    f"{TARGET}<think>The answer is A.</think>",
    f"<answer>{TARGET}</answer>",
    f"```json\n{TARGET}\n```",
    f"\\boxed{{{TARGET}}}",
    f"<|begin_of_box|>{TARGET}<|end_of_box|>",
    f"Final answer: {TARGET}",
    f"{EXAMPLE}\n{TARGET}",
    f"The set {{1, 2}} isn't it, nor {{a: oops.\n{TARGET}",
    f"{TARGET}\nSo the answer is B.",
    f"{TARGET}\nThe answer is based on clock A.",
    f"{TARGET}\n\nExplanation: A and C are too early.",
    f"{TARGET}\nWhy this answer: A and C are early.",
    f"{TARGET}\nOption A is correct only if time runs backwards.",
    f"{TARGET}\nPerhaps you want more detail?",
    f'{{"result": {TARGET}}}',
    f"[{TARGET}]",
    f"\ufeff{TARGET}\r\n",
    json.dumps(json.loads(TARGET), indent=2),
    "{'answer': 'B', 'annotation': (100, 120, 300, 220)}",
    '{"answer": "b", "annotation": [100, 120, 300, 220,],}',
    "{answer: B, annotation: [100.0, 120, 3e2, 220]}",
    "{“answer”: “B”, “annotation”: [100, 120, 300, 220]}",
    '{"Answer": "Option B", // sure\n "Annotation": ["100", "120", "300", "220"]}',
    '{ // my reply\n"answer": "B", "annotation": [100, 120, 300, 220]}',
    '{"reasoning": "the answer is A {", "annotation": [100, 120, 300, 220], "answer": "B"}',
    '{"answer": "B", "annotation": {"bbox_2d": [100, 120, 300, 220], "label": "clock"}}',
    '{"answer": "B", "annotation": [{"box_2d": [100, 120, 300, 220]}]}',
    '{"answer": ["B"], "annotation": [[100, 120], [300, 220]]}',
    '{"answer": "B" "annotation": [100, 120, 300, 220]}',
    "**Answer:** B\n**Annotation:** [100, 120, 300, 220]",
    '{"answer": "B"}\n{"annotation": [100, 120, 300, 220]}',
]


def test_every_form_of_a_whole_reply_earns_full_reward():
    assert {reply: result for reply in WHOLE if (result := score(reply, truth())).reward != 1} == {}


LETTERS = {
    "correct": [
        "B", "b", " B.", "(B)", "[B]", "**B**", "B)", "B) 03:45", "B. 3:45 A.M.", "Option B", "option (b)", '"B"',
        "The answer is B.", "Answer: (B)", "**Final Answer:** B", "The correct option is **B**.", "<answer>B</answer>",
        "<answer>B", "<answer>The answer is B</answer>", r"\boxed{B}", r"$\boxed{\text{B}}$", "### Answer\nB",
        "<|begin_of_box|>B<|end_of_box|>", "The answer is B because A and C are too late.", "The answer is B, not A.",
        "The answer is A. Wait, no. The answer is B.", "The missing clock is B.", "Option B is correct.",
        "I think it is B.", "A shows 3:00 and C shows 4:00. So it is B.", "B) neither A nor C", "B. A and C",
        "(B) Not enough information", "Answer: B, gears A and C", "Answer: **B** neither gear turns", "Answer: card B",
        "B. It is not balanced\n\nOxygen differs.", "Let me look.\n\n**B) 03:45**", r"\boxed{\textbf{(B)}\ 110}",
        "\\boxed{B}\nThat gives \\boxed{110}.", "Therefore, B is the correct answer.",
        "A is early. C is late.\n\nB", "B\n\nExplanation: A is early, C is late.", f"{EXAMPLE}\nB",
        f"{EXAMPLE}\nThe answer is B.", f"{EXAMPLE}\nI looked at the hands.\nOption B is correct.",
        '{"answer": "B", "annotation": [1, 2, 3, 4}', '{"answer": "A"}\n{"answer": "B"}',
        "I tried A, then C.\nThe answer to the question is B.", "The correct clock is option B. Option A is early.",
        'The answer to the question "Which clock is it?" is "B".',
        "Answer: B\nAnswer: B", "A. 1:00\nB. 2:00\nC. 3:00\nAnswer: B",
    ],
    "wrong": ["A", "Z", '{"answer": "C"}', f"{TARGET}\nActually, the answer is C.", "<think>B</think>A"],
    "ambiguous": [
        "A or B", "B or A", "b or c", "A, B, C, D", "ABCD", "A B C D", "B/C", "A\nC\nB", "B\nC\nA", "Answer: B or C",
        "The answer is B (or C).", "The answer is B. Or maybe C.", "The answer is B, but it could be C.",
        '{"answer": ["B", "C"]}', '{"answer": "B or C"}', '{"answer": "B", "answer": "C"}', '{"answer": "B", "C"}',
        r"\boxed{A} or \boxed{B}", r"\boxed{A}, \boxed{B}", r"\boxed{B} or A", r"\boxed{A} \boxed{B}",
        '[{"answer": "A"}, {"answer": "B"}]', '{"answer": "A"} or {"answer": "B"}', "<answer>B C</answer>",
        "The answer is A or the answer is B", "A. 1:00\nB. 2:00\nC. 3:00", "Answer:\nB\nC\nA",
        "Answer:\n- B\n- C\n- A", "Answer:\nB) 1:00\nC) 2:00", r"A or \boxed{B}", r"\boxed{B} or c",
    ],
    "no_answer": [
        "", "   ", "The clocks are blue.", "Because", "I cannot tell.", '{"answer": ""}', '{"answer": null}',
        '{"answer": []}', '{"answer": {}}', "{}", r"\boxed{}", "<think>The answer is B.</think>", "It is not B.",
        'The answer to the question "Which equation?" is:\n\nA + 2 + 3, 3 = 3, 2', "It is C + B = CB",
        "The equation is:\nC + O = C + O\n\nThe coefficient to the left of the C is 1. This means that it is balanced.",
        "Option B is wrong.", "(B) is wrong", "Option B: incorrect", "Clock B shows 3:00.", "I ruled out B.",
        "A clock like that is shown in B.", "The wrong option is B.", "If the answer is B, the clock is slow.",
        "The answer is a little unclear.", '{"annotation": [100, 120, 300, 220]}', '{"answer": NaN}',
    ],
    "cut_off": [
        "<think>The answer is B, I think, but", '<think>{"answer": "B"} and yet', '{"answer": "B", "annotation": [10,',
        '{"answer": "B', '{"ans', f'{EXAMPLE}\n{{"answer": "B", "annot', r"\boxed{B",
    ],
}  # fmt: skip


@pytest.mark.parametrize("status", LETTERS)
@pytest.mark.parametrize("kind", ["option_letter", "string"])
def test_letters(kind, status):
    assert misread(LETTERS[status], status, truth(kind, choices="ABCD")) == {}


VALUES = {
    ("integer", "7"): {
        "correct": [
            "7", "7.", "7.0", "+7", "07", "**7**", "$7", "7%", "7°", r"\boxed{7^\circ}", "7 minutes", "7 cm²", "7 cm^2",
            "3 + 4 = 7", '{"answer": "3 + 4 = 7"}', r"\boxed{x = 7}", "The answer is 7 = 3 + 4.", "Answer: 7 (3 + 4)",
            "Answer: 2 * 3 + 1 = 6 + 1 = 7 cm", "Answer: 7, counting the corner", "Three and four. #### 7", "Ans: 7",
            "I add them.\nSo x = 7.", "- \\boxed{7}", "The answer is 7 times.",
            "seven", "There are 7 red or blue shapes.", "The tallest one is 7.", '{"answer": 7}', '{"answer": "7"}',
            "The answer is 7, since 3 + 4 = 7.", "I see 3, then 4. So there are 7 bars.", "Answer:\n$$\n7\n$$",
            "1. Count 3.\n2. Count 4.\nThe run has **7** marks.", '{"answer": 7}\nThe answer is based on 3 bars.',
        ],
        "wrong": ["7.9", "6.9999", '{"answer": 7.000000000000000001}', "-7", "−7", "minus 7", "17", "70", "7/2", ".7",
            "7½", "Answer: 7 - 1 = 6", r"x = -\boxed{7}", r"\boxed{7}/2", "Answer: **-**7"],
        "ambiguous": [
            "7 or 8", "6-7", "7 8", "7, 8", "7 or eight", "7 or more", "7+", "7 ± 1", "7 of 12", '{"answer": [7, 8]}',
            '{"answer": 7, 8}', "5\n6\n7", "The answer is 7 or 8.", "Answer: x = 7 or x = 8", "Answer: 7, maybe 8",
        ],
        "no_answer": [
            "NaN", '{"answer": Infinity}', '{"answer": true}', "not 7", "more than 7", "7 thousand", "7²", "B7",
            "It could be 6. It could be 7.", "The answer is 7 + 1.", "The answer is 7 more than the width.",
            "Answer: 7x", "Answer: 7 and a half",
            "I don't think the answer is 7.", "The answer is 7?", "Answer: 7 at most",
            "The image is 7 pixels wide.", "There are 7 rows, but I cannot see them.", "Please resend it for n = 7",
            r"\sqrt{7}", "7π", "7/0", "7e999999999", "7" * 900, "The chart covers 7 days. Its peak is in 2010.",
        ],
    },
    ("integer", "-1250"): {"correct": ["-1,250", "−1250", "-$1,250", r"-1{,}250"], "wrong": ["1250", "-1.250"]},
    ("integer", "0"): {"correct": ["0", "-0", "zero", '{"answer": 0}'], "no_answer": ["", '{"answer": false}']},
    ("number", "12.5"): {"correct": ["12.50", "25/2", "12.5 %", "1.25e1"], "wrong": ["12", "12.51", "125"]},
    ("fraction", "3/4"): {
        "correct": ["3/4", "3 / 4", "6/8", "0.75", r"\boxed{\frac{3}{4}}", '{"answer": 3/4}', r'{"answer": "\frac34"}'],
        "wrong": ["4/3", "3", "0.7", "75%", "1 3/4", "-¾", r"1\boxed{\frac34}"],
        "ambiguous": ["3/4 or 1/2", "3/4/5"],
    },
    ("fraction", "1/3"): {"correct": ["2/6", "Answer: 1/3 ≈ 0.33", "(-1)/(-3)"], "wrong": ["0.3333333333333333"]},
    ("time", "03:05"): {
        "correct": ["3:05", "03:05", "03:05:00", "2:00 + 1:05 = 3:05", "The clock shows 3:05.", '{"answer": 03:05}'],
        "wrong": ["15:05", "3:05 PM", "3:50", "03:05:01", "13:05"],
        "ambiguous": ["3:05 or 3:06", "3:05-3:10"],
        "no_answer": ["305", "3:5", "3:055", "not 3:05"],
    },
    ("time", "15:00"): {"correct": ["15:00", "3:00 p.m.", "3pm"], "wrong": ["3:00", "3:00 am"]},
    ("time", "09:30"): {"wrong": ["21:30"]},
    ("time", "11:59:07"): {"correct": ["11:59:07"], "wrong": ["11:59"]},
    ("string", "North Gate"): {
        "correct": [
            "the North Gate row", '{"answer": "North Gate (42 sold)"}', "The answer is North Gate: it is tallest.",
            "North Gate", "north  gate.", '"NORTH GATE"', "The answer is North Gate because it is tallest.",
            "The tallest bar is North Gate.", "The answer is **North Gate** with 42 units.", "“North Gate”",
            '{"answer": " north gate "}', r"\boxed{\text{North Gate}}", "I compared them all.\nNorth Gate",
            '{"answer": "North Gate"}\nThe answer is correct.', '{"answer": "North Gate"}\nThe answer is shown above.',
            "I compared the bars. So the tallest is North Gate.", f"{EXAMPLE}\nAnswer: North Gate",
            '{"answer": "North Gate"}\nDone.', '{"answer": "North Gate"}\nExplanation of the answer: it is tallest',
            "\\boxed{North Gate}\nThe answer: it follows from the chart",
        ],
        "wrong": ["North", "North Gates", '{"answer": "North Gate East Gate"}'],
        "ambiguous": ["North Gate or Pier", "North Gate, Pier", '{"answer": ["North Gate", "Pier"]}'],
        "no_answer": [
            "", "There is a North Gate.", "I see the North Gate", "I cannot tell.", '{"answer": null}',
            '{"answer": "not North Gate"}',
        ],
    },
    ("string", "(3, -2)"): {
        "correct": ["(3,-2)", "( 3 , −2 )", "3, -2", '{"answer": [3, -2]}', '{"answer": (3, -2)}', "It is (3, -2)."],
        "wrong": ["(3, 2)", "(-2, 3)"],
        "ambiguous": ["(3, -2) or (3, 2)", "(3, -2), (1, 1)"],
    },
    ("string", "0110"): {"correct": ["0110", '{"answer": 0110}'], "wrong": ["110", '{"answer": 110}']},
    ("string", "e4"): {"correct": ["E4", "Answer: e4."], "wrong": ["e5", "e44"]},
    ("string", "Row 3"): {"correct": ["row 3", "The answer is Row 3."], "wrong": ["3", "Column 3"]},
    ("string", "Not shown"): {"correct": ['{"answer": "not shown"}', "The answer is not shown."], "wrong": ["Oslo"]},
    ("string", "Tea"): {"correct": ["The answer is Tea with 42."], "wrong": ['{"answer": "Tea with milk"}']},
    ("string", "SW"): {"correct": ["south-west", "South West", "Answer: southwest"], "wrong": ["south", "west"]},
    ("string", "q3"): {"correct": [r"$q_{3}$", "state q₃"], "wrong": ["q33", "3"]},
    ("string", "Apr 2023"): {"correct": ["April 2023"], "wrong": ["Apr", "2023", "Aug 2023"]},
    ("string", "W17"): {"correct": ["Week 17"], "wrong": ["17"]},
    ("string", "A'"): {"correct": ["A'", '"A’"'], "wrong": ["A"]},
    ("string", "None"): {"correct": ["none", "{'answer': None}"], "no_answer": ['{"answer": null}']},
    ("string", "Dept. 4, R and D"): {"correct": ["The answer is Dept. 4, R and D."], "wrong": ["Answer: Dept. 5"]},
    ("ordered_list", '["C", "A", "B"]'): {
        "correct": [
            '{"answer": ["C", "A", "B"]}', "{answer: [c, a, b]}", '{"answer": "C, A, B"}', "C -> A -> B", "C → A → B",
            "Answer: [C, A, B] (earliest first)", r"\boxed{C \to A \to B}", "Answer: clock C, clock A, and clock B",
            "So the order from first to last is: C, A, B.", "CAB", "C, A and B", "The order is C, A, B.",
            'Answer: ["C", "A", "B"]', '["C", "A", "B"]',
            '{"answer": "[\\"C\\", \\"A\\", \\"B\\"]"}',
        ],
        "wrong": ["A, B, C", "C, A", "C, A, B, B", '{"answer": []}', "The clocks are blue."],
        "ambiguous": ['{"answer": [["C", "A", "B"], ["A", "B", "C"]]}', "C, A, B or A, B, C"],
        "no_answer": ["", "The clocks are all blue."],
    },
    ("ordered_list", '["(1, 2)", "(3, 4)"]'): {"correct": ["(1,2), (3,4)", '{"answer": [[1, 2], [3, 4]]}']},
    ("ordered_list", '["3", "12"]'): {"correct": ['{"answer": [3, 12]}', "3, 12"], "wrong": ["31, 2"]},
    ("ordered_list", '["3", "-6"]'): {
        "correct": ["(3, -6)", '{"answer": [3.0, -6.0]}', "Answer: x = 3, y = −6", "Answer: P' = (3, - 6)"],
        "wrong": ["(3, 6)", "(-6, 3)"],
    },
    ("ordered_list", '["up-left"]'): {
        "correct": ['{"answer": ["up-left"]}', '{"answer": "up-left"}', r"\boxed{up-left}", "The answer is up-left."],
        "wrong": ["up", r"\boxed{left}", "up-left, down", r"\boxed{up-left, up-left}"],
        "ambiguous": [
            r"\boxed{up-left or down}", r"\boxed{up-left (or down)}", "The answer is up-left or maybe down.",
            "down\nup-left",
        ],
        "no_answer": ["The answer is unclear.", "The bee has moved a little."],
    },
    ("ordered_list", "[]"): {"correct": ['{"answer": []}', "[]"], "wrong": ['{"answer": ["A"]}'], "no_answer": [""]},
}  # fmt: skip


@pytest.mark.parametrize(("kind", "value"), VALUES)
def test_values(kind, value):
    found = {status: misread(replies, status, truth(kind, value)) for status, replies in VALUES[kind, value].items()}
    assert {status: replies for status, replies in found.items() if replies} == {}


def test_replies_that_were_once_misread():
    cases = map(json.loads, (Path(__file__).parents[1] / "fixtures" / "replies.jsonl").read_bytes().splitlines())
    paid = [(score(reply, truth(kind, value)).answer_correct, want, reply) for kind, value, want, reply in cases]
    assert len(paid) == 35
    assert [reply for got, want, reply in paid if got != want] == []


def test_more_replies_of_the_same_kinds():
    """Model-written and model-labelled. They guard what is read rightly, and are no measure of what is not."""
    cases = map(json.loads, (Path(__file__).parents[1] / "fixtures" / "more_replies.jsonl").read_bytes().splitlines())
    paid = [(score(reply, truth(kind, value)).answer_correct, want, reply) for kind, value, want, reply in cases]
    assert len(paid) > 400
    assert [reply for got, want, reply in paid if got != want] == []


def test_a_m_and_p_m_say_nothing_on_a_dial():
    dial = {"task_id": "task_symbolic__clock__time_readout"}
    assert [score("3:05:10 PM", truth("time", at, **dial)).answer_correct for at in ("03:05:10", "15:05:10")] == [1, 0]


@pytest.mark.parametrize(
    "reply",
    [
        '{"answer": "B", "annotation": "[100, 120, 300, 220]"}',
        '{"answer": "B", "annotation": "100, 120, 300, 220"}',
        '{"answer": "B", "annotation": "(100,120),(300,220)"}',
        '{"answer": "B", "annotation": ["[100, 120, 300, 220]"]}',
        '{"answer": "B", "annotation": "<|box_start|>(100,120),(300,220)<|box_end|>"}',
        '{"answer": "B", "annotation": <|box_start|>(100,120),(300,220)<|box_end|>}',
        "The answer is B <|object_ref_start|>card 2<|object_ref_end|><|box_start|>(100,120),(300,220)<|box_end|>",
        "B <|box_start|>(100,120),(300,220)<|box_end|>",
        '{"answer": "B", "annotation": "<bbox>100 120 300 220</bbox>"}',
        "Answer: B\nbbox_2d: [100, 120, 300, 220]",
        '{"answer": "B", "bbox_2d": [100, 120, 300, 220]}',
        '[{"bbox_2d": [100, 120, 300, 220], "label": "clock", "answer": "B"}]',
        '```json\n[{"bbox_2d": [100, 120, 300, 220], "label": "clock"}]\n```\n{"answer": "B"}',
        '{"bbox_2d": [100, 120, 300, 220]}\nThe answer is B.',
    ],
)
def test_a_box_in_a_models_own_form_earns_its_credit_but_not_when_strict(reply):
    assert (score(reply, truth()).reward, score(reply, truth(), strict=True).reward) == (1, 0)
    assert score(reply.replace("300", "200"), truth()).reward == 0.75


def test_tagged_boxes_fill_sets_and_maps_and_each_extra_one_costs():
    boxes = "".join(
        f"<|object_ref_start|>{role}<|object_ref_end|><|box_start|>({x},0),({x + 9},9)<|box_end|>"
        for role, x in (("left", 0), ("right", 50))
    )
    items = [("left", [0, 0, 9, 9]), ("right", [50, 0, 59, 9])]
    assert score(f"Answer: B {boxes}", truth(annotation="bbox_map", items=items)).annotation_score == 1
    assert score(f"Answer: B {boxes}", truth(annotation="bbox_set", items=[("", items[0][1])])).annotation_score == 0.5
    assert score('{"answer": "B", "annotation": ""}', truth(annotation="bbox_set", items=[])).annotation_score == 0


def test_strict_pays_only_the_format_asked_for():
    generous = {"strict": True, "additive": True, "format_weight": 0.5}
    assert [reply for reply in WHOLE if score(reply, truth(), **generous).reward] == [
        reply for reply in WHOLE if reply.rstrip().endswith((TARGET, "]\n}"))
    ]
    for reply in ("B", "The answer is B.", r"\boxed{B}", '{"answer": "B) 1:00"}', '{"answer": "B"} Wait, let me'):
        result = score(reply, truth(mode="answer_only"), **generous)
        assert (result.reward, result.answer_correct, result.status) == (0, False, "no_answer")
    assert score(TARGET.replace("300", "200"), truth(), strict=True).reward == 0.75
    assert score(TARGET.replace("B", "A"), truth(), strict=True).status == "wrong"


def test_a_truncated_reply_counts_only_for_an_answer_that_it_finished():
    number = truth("integer", "1")
    unsure = ["The answer is 1", "1", "", '<think>{"answer": 1}', '{"answer": 1} No, the answer is 1']
    unsure += ['{"answer": 1} Wait, let me', r"\boxed{1}. Hmm, actually the answer is"]
    assert misread(unsure, "cut_off", number, truncated=True) == {}
    assert misread(['{"answer": 1}', r"\boxed{1} and to check th"], "correct", number, truncated=True) == {}


def test_a_changed_answer_does_not_keep_the_annotation_given_for_another():
    result = score('{"answer": "A", "annotation": [100, 120, 300, 220]}\nNo, the answer is B.', truth())
    assert (result.status, result.annotation_score) == ("correct", 0)


def test_format_ok_means_that_the_reply_ends_in_the_object_asked_for():
    strict = [TARGET, f"Some working.\n{TARGET}\n", f"<think>x</think>{TARGET}", TARGET.replace('"B"', '"A"')]
    loose = [
        f"{TARGET} Done.",
        f"```json\n{TARGET}\n```",
        TARGET.replace('"', "'"),
        TARGET.replace("]", "],"),
        TARGET.replace("}", ', "why": 1}'),
        TARGET.replace("}", ', "answer": "B"}'),
        TARGET.replace("220", "NaN"),
        TARGET.replace("220", '"220"'),
        TARGET.replace(", 220", ""),
        TARGET.replace('"B"', '"It is B"'),
        TARGET.replace('"B"', '""'),
        TARGET.replace('"B"', '"probably B"'),
        TARGET.replace('"B",', '"B", <think>or C?</think>'),
        f"{TARGET}<think>Or is it C?</think>",
        '{"answer": "B"}',
        "B",
    ]
    assert [reply for reply in strict + loose if score(reply, truth()).format_ok] == strict
    assert [score(reply, truth(mode="answer_only")).format_ok for reply in ('{"answer": "B"}', TARGET)] == [True, False]


def test_a_reply_past_the_limit_is_not_read():
    assert score(TARGET.rjust(MAX_REPLY_CHARS), truth()).reward == 1
    result = score(TARGET.rjust(MAX_REPLY_CHARS + 1), truth())
    assert (result.status, result.reward) == ("too_long", 0)
