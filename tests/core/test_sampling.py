"""Streams, splits, aims and twins."""

from collections import Counter
from hashlib import shake_128

import pytest
from scipy.stats import chi2_contingency, chisquare

from trace_tasks_core import Dealt, Scene, Solution, Stream, Task, require
from trace_tasks_core.chance import chance
from trace_tasks_core.errors import GenerationError
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import generate, replay
from trace_tasks_core.sampling import difference, pose, twin_of
from trace_tasks_core.splits import SPLITS, family_split, instance_seeds


class CountAbove(Task):
    """A naive sampler: left alone, its answer would be bell-shaped and would follow the threshold."""

    scene = Scene("test", "numbers")
    answer_type = "integer"

    def sample(self, draws, query, level):
        threshold = draws.setup.integer(4, 6)
        draws.aim(range(1, 6))
        return threshold, tuple(draws.answer.below(11) for _ in range(6))

    def solve(self, state, query):
        return Solution(sum(value > state[0] for value in state[1]), [], [])

    def draw(self, state, look):
        raise NotImplementedError

    def meaning(self, state):
        return state

    def slots(self, state):
        return {"threshold": state[0]}


def test_a_stream_is_the_shake_of_its_name():
    stream = Stream("task", 7, "look")
    words = [stream.word() for _ in range(33)]
    assert words[1].to_bytes(8, "little") == shake_128(b"task/7/look#0").digest(16)[8:]
    assert words[32].to_bytes(8, "little") == shake_128(b"task/7/look#32").digest(8)


@pytest.mark.parametrize(
    ("draw", "outcomes"),
    [
        (lambda rng: rng.integer(-3, 3), 7),
        (lambda rng: tuple(rng.shuffled("abcd")), 24),
        (lambda rng: tuple(rng.sample("abcde", 2)), 20),
        (lambda rng: int(rng.uniform(2, 7)), 5),
        (lambda rng: rng.chance(), 2),
    ],
)
def test_draws_are_uniform(draw, outcomes):
    rng = Stream("uniform")
    counts = Counter(draw(rng) for _ in range(6000))
    assert len(counts) == outcomes
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_weights_are_followed():
    rng = Stream("weights")
    counts = Counter(rng.weighted({"a": 1, "b": 0, "c": 3}) for _ in range(4000))
    assert counts["b"] == 0 and chisquare([counts["a"], counts["c"]], [1000, 3000]).pvalue > 0.001


def test_aiming_flattens_the_answer_and_frees_it_from_the_prompt():
    table = Counter((q.state[0], q.solution.answer) for q in (pose(CountAbove(), seed) for seed in range(900)))
    rows = [[table[threshold, answer] for answer in range(1, 6)] for threshold in (4, 5, 6)]
    assert chisquare([sum(column) for column in zip(*rows, strict=True)]).pvalue > 0.001
    assert chi2_contingency(rows).pvalue > 0.001
    assert chance(CountAbove(), "single", 1) == 0.2


def test_a_twin_changes_about_one_value():
    questions = [pose(CountAbove(), seed) for seed in range(100)]
    twins = [twin_of(question) for question in questions]
    assert all(q.split == t.split and q.state[0] == t.state[0] for q, t in zip(questions, twins, strict=True))
    assert sum(difference(q.state, t.state) for q, t in zip(questions, twins, strict=True)) < 115


def test_a_hopeless_sampler_fails_with_its_seed():
    class Hopeless(CountAbove):
        def sample(self, draws, query, level):
            require(False)

    with pytest.raises(GenerationError, match="for seed 3"):
        pose(Hopeless(), 3)


def test_a_sampler_without_twins_is_told_why():
    class AllSetup(CountAbove):
        def sample(self, draws, query, level):
            return 5, (draws.setup.below(1000),)

    with pytest.raises(GenerationError, match="no twin"):
        twin_of(pose(AllSetup(), 3))


def test_no_question_is_in_two_splits_even_across_levels_and_dataset_seeds():
    task, seen = get_task("task_symbolic__clock__offset_readout"), {}
    for split in SPLITS:
        for index in range(1500):
            seed = next(instance_seeds(task.task_id, index % 3, split, index))
            state = pose(task, seed, level=1 + index % 2).state
            assert seen.setdefault((state.shown, state.offset), split) == split
    assert len(seen) < 4200, "the sample must be dense enough to meet questions twice"


def test_rows_never_share_a_seed_and_seeds_survive_json():
    indices = [*range(3000), *range(10**12, 10**12 + 1000)]
    seeds = {next(instance_seeds("task", 0, split, index)) for split in SPLITS for index in indices}
    assert len(seeds) == 3 * len(indices) and max(seeds) < 2**53


def test_dealt_families_give_each_split_its_exact_share():
    for deck in range(20):
        shares = Counter(family_split("scene", Dealt(deck, number, 10)) for number in range(10))
        assert shares == {"train": 6, "validation": 2, "test": 2}


def test_replay_names_what_it_lacks():
    row = generate("task_symbolic__clock__time_readout", 1, twin=True)
    assert replay(row) == row
    with pytest.raises(ValueError, match="without level"):
        replay({name: value for name, value in row.items() if name != "level"})
    with pytest.raises(ValueError, match="made by version 0"):
        replay({**row, "task_version": 0})
    with pytest.raises(ValueError, match="instance_seed must be"):
        generate(row["task_id"], -1)
