"""pass@k, the majority's vote and mixed outcomes, against brute force and simulation."""

import json
import random
from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest
from scipy.stats import binomtest, sem, t

import trace_tasks_dataset as tt
from trace_tasks_tools.evaluate import Reply
from trace_tasks_tools.report.intervals import Mean

TASK = "task_symbolic__clock__alarm_wait"
# R is right, x and y are two wrong answers, ? gives none, and ! is a failed request.
SCRIPTS = ["RRRR", "xxxx", "Rxxy", "RRxy", "RRxx", "R???", "????", "Rxy?"]


def scripted(scripts, **options):
    turns, places = Counter(), {}

    def predict(row):
        mark = scripts[places.setdefault(row["id"], len(places))][turns[row["id"]]]
        turns[row["id"]] += 1
        if mark == "!":
            raise TimeoutError
        answer = int(row["answer_gt"]["value"]) + "Rxy?".index(mark)
        text = "No idea." if mark == "?" else json.dumps({"answer": answer})
        return Reply(text, usage={"prompt_tokens": 100, "completion_tokens": 30, "reasoning_tokens": 20})

    rows = {"num_examples": len(scripts), "mode": "answer_only", "level": 1}
    return tt.evaluate(predict, TASK, samples=len(scripts[0]), progress=False, **rows, **options)


def tried_every_way(scripts, k):
    replies = [script.replace("!", "") for script in scripts]
    return fmean(fmean("R" in some for some in combinations(row, k)) for row in replies if len(row) >= k)


def test_the_figures_of_several_samples():
    report = scripted(SCRIPTS)
    overall = report["overall"]
    assert {k: share["mean"] for k, share in overall["pass_at_k"].items()} == pytest.approx(
        {str(k): tried_every_way(SCRIPTS, k) for k in (1, 2, 3, 4)}, abs=1e-6
    )
    assert overall["pass_at_k"]["1"] == overall["accuracy"] | {"n": 8}
    assert overall["majority"]["mean"] == pytest.approx((1 + 0 + 0 + 1 + 1 / 2 + 1 + 0 + 1 / 3) / 8, abs=1e-6)
    assert overall["mixed"]["mean"] == 5 / 8
    for name, share, rows in (("pass", overall["pass_at_k"]["4"], 6), ("mixed", overall["mixed"], 5)):
        expected = binomtest(rows, 8).proportion_ci(method="wilson")
        assert (share["low"], share["high"]) == pytest.approx(tuple(expected), abs=1e-6), name
    assert (overall["answered"], overall["replies"], report["samples"]) == (8, 32, 4)
    lines = [" ".join(line.split()) for line in str(report).splitlines()]
    assert any(line.startswith("pass@4 75.0% 95% CI") for line in lines)
    assert "Tokens 4,160 3,200 read, 960 written, 640 of those in thinking" in lines


def test_a_failed_sample_is_no_miss():
    scripts = ["RR!R", "xR!!", "!!!!", "xxxx", "!!R!"]
    report = scripted(scripts)
    overall = report["overall"]
    assert report["rows"] == {"planned": 5, "answered": 4, "failed": 1, "missing": 0}
    assert report["replies"] == {"planned": 20, "answered": 10, "failed": 10, "missing": 0}
    assert [(share["n"], share["mean"]) for share in overall["pass_at_k"].values()] == [
        (rows, pytest.approx(tried_every_way(scripts, k), abs=1e-6)) for k, rows in enumerate((4, 3, 2, 1), 1)
    ]
    assert (overall["mixed"]["n"], overall["mixed"]["mean"]) == (3, pytest.approx(1 / 3, abs=1e-6))
    assert "10 failed and 0 missing samples" in str(report) and "accuracy is 25.0%" in str(report)
    assert "pass@4 covers only the 1 of 4 answered rows" in str(report)


def test_replies_without_a_count_of_tokens_do_not_lower_the_mean():
    counts = iter([{"completion_tokens": 1000}, {}] * 2)
    printed = str(
        tt.evaluate(lambda row: Reply("1", usage=next(counts)), TASK, num_examples=4, level=1, progress=False)
    )
    assert "2,000 written; counted for 2 of 4 replies" in printed
    assert next(line for line in printed.splitlines() if line.startswith("symbolic ")).endswith(" 1,000")


def test_a_pair_is_right_as_often_as_one_reply_to_each_of_its_rows_would_be():
    overall = scripted(["RRxx", "Rxxx", "RRRR", "RRRx"], twins=True)["overall"]
    assert (overall["pair_accuracy"]["mean"], overall["pair_accuracy"]["n"]) == ((1 / 8 + 3 / 4) / 2, 2)
    assert overall["pair_chance"] == pytest.approx(overall["chance"] ** 2, abs=1e-6)


def test_samples_that_repeat_each_other_add_no_certainty():
    once, often = (scripted([mark * samples for mark in "RRxRx"]) for samples in (1, 8))
    assert often["overall"]["accuracy"] == once["overall"]["accuracy"] | {"n": 40}
    warned = ["the very same reply" in str(report) for report in (once, often, scripted(["RR", "xy"]))]
    assert warned == [False, True, False]


def simulated(rng, rows, samples, alike):
    """Rows whose own chances of a right reply average 30%, and lie the closer together the higher `alike` is."""
    odds = [rng.betavariate(0.3 * alike, 0.7 * alike) for _ in range(rows)]
    return [[float(rng.random() < chance) for _ in range(samples)] for chance in odds]


def interval(rows, clustered=True):
    mean = Mean()
    for values in rows if clustered else ([value] for row in rows for value in row):
        mean.add(values, rows=1)
    return mean.share()


@pytest.mark.parametrize(("rows", "alike"), [(3, 1), (8, 1), (8, 50), (60, 1), (60, 50)])
def test_intervals_cover_the_truth_however_much_rows_differ(rows, alike):
    rng = random.Random(0)
    runs = [simulated(rng, rows, 8, alike) for _ in range(500)]
    assert fmean(found["low"] <= 0.3 <= found["high"] for found in map(interval, runs)) >= 0.93
    if alike == 1:
        naive = (interval(run, clustered=False) for run in runs)
        assert fmean(found["low"] <= 0.3 <= found["high"] for found in naive) < 0.8


def test_with_many_rows_the_interval_is_that_of_the_rows_means():
    rows = simulated(random.Random(1), 400, 8, 3)
    means, found = list(map(fmean, rows)), interval(rows)
    assert (found["low"], found["high"]) == pytest.approx(t.interval(0.95, 399, fmean(means), sem(means)), abs=1e-3)
