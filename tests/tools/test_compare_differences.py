"""The paired test, against SciPy, enumeration and simulation."""

import random
from collections import Counter
from itertools import product
from math import sqrt

import numpy as np
import pytest
from scipy.optimize import brentq, minimize_scalar
from scipy.stats import binomtest, multinomial, norm

from trace_tasks_tools.report.difference_words import limits, p_value, points
from trace_tasks_tools.report.differences import Gains
from trace_tasks_tools.report.intervals import sign_flip_p


def difference(clusters, comparisons=1):
    gains = Gains()
    for cluster in clusters:
        gains.add([max(0, -gain) for gain in cluster], [max(0, gain) for gain in cluster])
    return gains.difference(comparisons)


def table(losses, ties, wins):
    return [[-1]] * losses + [[0]] * ties + [[1]] * wins


@pytest.mark.parametrize(("losses", "ties", "wins"), [(5, 33, 12), (0, 95, 5), (0, 0, 9), (40, 900, 22), (3, 9, 3)])
def test_single_replies_get_mcnemars_p_and_tangos_corrected_interval(losses, ties, wins):
    rows = losses + ties + wins

    def z(supposed, correction):  # Tango (1998), in closed form
        linear = -losses - wins + (2 * rows - wins + losses) * supposed
        lost = (sqrt(linear**2 + 8 * rows * losses * supposed * (1 - supposed)) - linear) / (4 * rows)
        return (wins - losses - rows * supposed + correction) / sqrt(rows * (2 * lost + supposed * (1 - supposed)))

    found, edge = difference(table(losses, ties, wins)), 1 - 1e-9
    assert found["p_value"] == pytest.approx(binomtest(wins, wins + losses).pvalue)
    assert found["low"] == pytest.approx(brentq(lambda at: z(at, -1) - norm.ppf(0.975), -edge, edge), abs=2e-6)
    high = 1 if wins == rows else brentq(lambda at: z(at, 1) + norm.ppf(0.975), -edge, edge)
    assert found["high"] == pytest.approx(high, abs=2e-6)


def test_twins_get_the_p_value_of_every_flip_of_whole_pairs():
    clusters = [[1, 1], [1, 0], [1, 1], [0, -1], [1, -1], [1, 1], [0, 1], [1], [1, 1]]
    sums = [abs(sum(flipped)) for flipped in product(*((sum(pair), -sum(pair)) for pair in clusters))]
    assert difference(clusters)["p_value"] == pytest.approx(np.mean([total >= 10 for total in sums]))


@pytest.mark.parametrize("least", [-6, 0])
def test_fractional_gains_get_the_score_test_of_the_likeliest_null(least):
    gains = np.random.default_rng(0).integers(least, 9, 25) / 8
    likeliest = minimize_scalar(lambda tilt: -np.log1p(tilt * gains).sum(), bounds=(0, 1), options={"xatol": 1e-10})
    weights = 1 / (1 + likeliest.x * gains) / len(gains)
    variance = weights @ gains**2 + (1 - weights.sum())  # what is left lies on a gain of -1
    z = (gains.sum() - (gains**2).sum() / abs(gains).sum()) / sqrt(len(gains) * variance)
    assert difference([gain] for gain in gains.tolist())["p_value"] == pytest.approx(2 * norm.sf(z), rel=1e-4)


def test_the_interval_excludes_zero_exactly_when_p_is_small_also_in_print():
    rng, verdicts = random.Random(0), Counter()
    tables = [table(losses, ties, wins) for losses in range(8) for wins in range(1, 20) for ties in (0, 300)]
    for _ in range(700):
        samples, sizes = rng.choice((1, 1, 3, 8, 1000)), rng.choice(((1,), (2,), (1, 2)))
        lean, moving = rng.uniform(0.2, 0.9), rng.random()

        def gain():
            return (rng.random() < moving) * rng.randint(1, samples) / samples * (1 if rng.random() < lean else -1)  # noqa: B023

        tables.append([[gain() for _ in range(rng.choice(sizes))] for _ in range(rng.randint(1, 50))])
    for clusters in tables:
        found = difference(clusters, rng.choice((1, 1, 4, 29)))
        low, high = map(float, limits(found).split(" to "))
        small = found["p_value"] < 0.05
        assert -1 <= found["low"] <= found["mean"] <= found["high"] <= 1
        assert small == (found["low"] > 0 or found["high"] < 0) == (low > 0 or high < 0), clusters
        assert small == (float(p_value(found)) < 0.05) == (float(p_value(found)) <= 0.05)
        verdicts[small] += 1
    assert min(verdicts[True], verdicts[False]) > 150


def test_rounding_keeps_the_side_of_a_close_call():
    printed = [p_value({"p_value": p}) for p in (0.0496, 0.05004, 0.0499996, 0.031, 1.0)]
    assert printed == ["0.0496", "0.05004", "0.0499996", "0.031", "1"]
    assert [points(share) for share in (0.0003, -0.00004, 0, 0.123)] == ["+0.03", "-0.004", "0.0", "+12.3"]


@pytest.mark.parametrize("rows", [4, 12, 30])
def test_coverage_over_every_table(rows):
    tables = [(losses, rows - losses - wins, wins) for losses in range(rows + 1) for wins in range(rows + 1 - losses)]
    low, high = np.array([[found["low"], found["high"]] for found in (difference(table(*one)) for one in tables)]).T
    for lose, win in product((0.001, 0.02, 0.1, 0.3), (0.001, 0.02, 0.1, 0.3, 0.69)):
        chances = multinomial.pmf(tables, rows, (lose, 1 - lose - win, win))
        assert chances[(low <= win - lose) & (win - lose <= high)].sum() >= 0.95


@pytest.mark.parametrize(("samples", "twins", "questions"), [((1, 1), 2, 60), ((8, 8), 1, 150), ((4, 2), 2, 20)])
def test_simulated_intervals_hold_the_truth_and_are_not_idle(samples, twins, questions):
    rng, skills = np.random.default_rng(0), np.array([(0.05, 0.9), (0.9, 0.4), (0.5, 0.7)])
    truth, found = np.diff(skills).mean(), []
    for _ in range(200):
        shares = rng.binomial(samples, rng.choice(skills, (questions, 1)).repeat(twins, axis=1)) / samples
        found.append(difference(np.diff(shares)[..., 0].tolist()))
    assert np.mean([one["low"] <= truth <= one["high"] for one in found]) >= 0.93
    ideal = 2 * norm.ppf(0.975) * np.std([one["mean"] for one in found])
    assert np.mean([one["high"] - one["low"] for one in found]) < 1.3 * ideal


def test_unequal_samples_do_not_pass_for_a_difference():
    """One reply against the mean of many is lopsided, which fools a test of signs."""
    rng, false, by_signs = np.random.default_rng(0), 0, 0
    for _ in range(200):
        gains = rng.binomial(1, 0.9, 12) - rng.binomial(64, 0.9, 12) / 64
        false += difference([gain] for gain in gains.tolist())["p_value"] < 0.05
        by_signs += sign_flip_p(Counter(np.sign(gains).astype(int).tolist())) < 0.05
    assert false <= 10 and by_signs > 50
