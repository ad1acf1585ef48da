"""The statistics, against SciPy, brute force and simulation."""

import random
from collections import Counter
from itertools import product

import pytest
from scipy.stats import binomtest

from trace_tasks_tools.report.intervals import Mean, sign_flip_p


def mean_of(clusters):
    mean = Mean()
    for cluster in clusters:
        mean.add(cluster)
    return mean


@pytest.mark.parametrize(("right", "count"), [(0, 1), (1, 1), (0, 40), (7, 40), (40, 40), (333, 1000)])
@pytest.mark.parametrize("copies", [1, 2])
def test_rows_get_wilsons_interval_and_twins_that_agree_add_nothing(right, count, copies):
    found = mean_of([float(index < right)] * copies for index in range(count)).share()
    expected = binomtest(right, count).proportion_ci(method="wilson")
    assert (found["low"], found["high"]) == pytest.approx(tuple(expected), abs=1e-6)
    assert found["n"] == count * copies


def test_twins_that_disagree_never_narrow_the_interval():
    found = mean_of([[1.0, 0.0]] * 49 + [[0.0, 0.0]]).share()
    assert (found["low"], found["high"]) == pytest.approx(
        tuple(binomtest(49, 100).proportion_ci(method="wilson")), abs=1e-6
    )


def twins(rng, draw):
    first = draw()
    return [first, first if rng.random() < 0.85 else draw()]


@pytest.mark.parametrize(
    ("interval", "weights", "truth"), [(Mean.share, (0, 7, 3), 0.3), (Mean.difference, (1, 7, 2), 0.1)]
)
def test_intervals_cover_the_truth_when_twins_are_alike(interval, weights, truth):
    rng, clustered, naive = random.Random(0), 0, 0
    for _ in range(600):
        clusters = [twins(rng, lambda: rng.choices((-1, 0, 1), weights)[0]) for _ in range(60)]
        honest, narrow = interval(mean_of(clusters)), interval(mean_of([x] for pair in clusters for x in pair))
        clustered += honest["low"] <= truth <= honest["high"]
        naive += narrow["low"] <= truth <= narrow["high"]
    assert 0.925 <= clustered / 600 <= 0.975
    assert naive / 600 < 0.9


def test_the_difference_without_twins_is_agresti_and_mins():
    only_a, only_b, rows = 5 + 0.5, 12 + 0.5, 50 + 2
    half = 1.959964 * (only_a + only_b - (only_b - only_a) ** 2 / rows) ** 0.5 / rows
    found = mean_of([[-1]] * 5 + [[1]] * 12 + [[0]] * 33).difference()
    assert found == pytest.approx({"mean": 0.14, "low": 7 / rows - half, "high": 7 / rows + half, "n": 50}, abs=1e-6)


@pytest.mark.parametrize(("losses", "wins"), [(0, 1), (3, 3), (5, 12), (20, 1), (4900, 5100)])
def test_the_p_value_without_twins_is_mcnemars(losses, wins):
    assert sign_flip_p({-1: losses, 0: 9, 1: wins}) == pytest.approx(binomtest(wins, wins + losses).pvalue)


def test_the_p_value_with_twins_counts_every_flip_of_whole_pairs():
    rng = random.Random(1)
    for _ in range(40):
        gains = rng.choices((-2, -1, 0, 1, 2), (1, 1, 1, 2, 3), k=rng.randint(0, 9))
        sums = [abs(sum(flipped)) for flipped in product(*((gain, -gain) for gain in gains))]
        assert sign_flip_p(Counter(gains)) == pytest.approx(sum(s >= abs(sum(gains)) for s in sums) / len(sums))
