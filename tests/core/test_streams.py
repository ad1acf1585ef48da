"""Which rows a node, a worker or a prefix gets, through the real `datasets`. No picture is drawn."""

import json
import pickle
import random
from collections import Counter
from fractions import Fraction
from itertools import islice
from pathlib import Path

import datasets
import pytest
from datasets.distributed import split_dataset_by_node

import trace_tasks_dataset as tt
from trace_tasks_core.configs import get_config
from trace_tasks_core.plan import Plan
from trace_tasks_core.rota import Rota
from trace_tasks_core.rows import row_id
from trace_tasks_tools.flags import parse_flag

OFFSET = "task_symbolic__clock__offset_readout"
SUITE = get_config("suite_v1").task_ids
RELEASED = json.loads((Path(__file__).parents[1] / "fixtures" / "streams_v1.json").read_bytes())


@pytest.fixture
def numbered(monkeypatch):
    """Makes streams whose rows hold only their index, as `instance_seed`, and their task."""

    def row(plan, split, index):
        task_id = plan.mixture.locate(index // 2 if plan.options.twins else index)[0]
        return dict.fromkeys(plan.spec) | {"instance_seed": index, "task_id": task_id}

    monkeypatch.setattr(Plan, "row", row)
    return lambda name="founding_v1", **options: tt.load_dataset(name, split="train", streaming=True, **options)


def numbers(rows):
    return [row["instance_seed"] for row in rows]


def nodes_of(stream, count):
    return [list(split_dataset_by_node(stream, rank, count)) for rank in range(count)]


@pytest.mark.parametrize(("rows", "count"), [(1440, 2), (2000, 8), (1001, 6), (402, 4), (980, 7), (5, 8), (1, 2)])
@pytest.mark.parametrize("epoch", [0, 3])
def test_nodes_get_equal_counts_and_each_row_once(numbered, rows, count, epoch):
    parts = [split_dataset_by_node(numbered(num_examples=rows, start=3), rank, count) for rank in range(count)]
    for part in parts:
        part.set_epoch(epoch)
    seen = [numbers(part) for part in parts]
    assert {len(own) for own in seen} <= {rows // count, -(-rows // count)}
    assert sorted(number for own in seen for number in own) == list(range(3, rows + 3))


@pytest.mark.parametrize(("rows", "count"), [(1440, 2), (2002, 8), (10, 2), (980, 7), (41, 4)])
def test_a_pair_of_twins_stays_together_on_one_node(numbered, rows, count):
    seen = [numbers(own) for own in nodes_of(numbered(num_examples=rows, twins=True), count)]
    assert max(map(len, seen)) - min(map(len, seen)) <= (2 if rows % (2 * count) else 0)
    assert sorted(number for own in seen for number in own) == list(range(rows))
    for own in seen:
        assert all(own[place - 1] == number - 1 for place, number in enumerate(own) if number % 2)


@pytest.mark.parametrize(
    ("name", "rows", "count"),
    [("founding_v1", 400, 4), ("founding_v1", 402, 4), ("suite_v1", 1920, 8), ("symbolic__clock", 1000, 9)],
)
def test_each_node_gets_a_fair_mix(numbered, name, rows, count):
    for own in nodes_of(numbered(name, num_examples=rows), count):
        tasks = Counter(row["task_id"] for row in own)
        assert set(tasks) == set(get_config(name).task_ids)
        assert max(tasks.values()) - min(tasks.values()) <= 1


def test_nodes_are_not_all_on_one_task_at_each_step(numbered):
    stream = numbered("suite_v1", num_examples=128 * 8 * 10**5)
    assert len({next(iter(split_dataset_by_node(stream, rank, 8)))["task_id"] for rank in range(8)}) >= 6


@pytest.mark.parametrize("options", [{"num_examples": 1441}, {"num_examples": 1441, "twins": True, "start": 1}])
def test_the_unsharded_order_is_that_of_the_indices(numbered, options):
    first = options.get("start", 0)
    assert numbers(numbered(**options)) == list(range(first, first + 1441))


@pytest.mark.parametrize(("rows", "workers"), [(50, 3), (6, 5)])
def test_a_nodes_workers_share_its_rows(numbered, rows, workers):
    node = numbered(num_examples=rows).shard(2, 1, contiguous=False)
    parts = [node.shard(workers, worker, contiguous=False) for worker in range(min(workers, node.num_shards))]
    seen = [number for part in parts for number in numbers(pickle.loads(pickle.dumps(part)))]
    assert sorted(seen) == list(range(rows // 2, rows))


def test_other_stream_methods_lose_no_row(numbered):
    stream = numbered(num_examples=45)
    assert sorted(numbers(stream.shuffle(seed=1, buffer_size=4))) == list(range(45))
    assert numbers(stream.shuffle(seed=1, buffer_size=1)) != list(range(45))
    both = datasets.concatenate_datasets([stream, numbered(num_examples=5, start=45)])
    assert sorted(number for own in nodes_of(both, 2) for number in numbers(own)) == list(range(50))
    assert (stream.num_shards // 7, stream.num_shards % 7 + 0) == (6, 3)


def test_a_node_resumes_where_it_stopped(numbered):
    first, second = (split_dataset_by_node(numbered(num_examples=3000), 2, 7) for _ in range(2))
    whole = numbers(first)
    list(islice(first, 100))
    second.load_state_dict(first.state_dict())
    assert numbers(second) == whole[100:]


def released_position(name):
    return RELEASED["positions"]["datasets 4.0" if datasets.__version__.startswith("4.0") else "datasets 5"][name]


def test_a_whole_streams_position_from_the_first_release_resumes(numbered):
    stream = numbered(num_examples=1440)
    stream.load_state_dict(released_position("whole"))
    assert numbers(stream) == list(range(7, 1440))


def test_a_position_that_has_moved_is_refused_with_the_way_on(numbered):
    moved = {"node": split_dataset_by_node(numbered(num_examples=1440), 1, 2)}
    moved["twins"] = numbered(num_examples=1440, twins=True)
    for name, stream in moved.items():
        stream.load_state_dict(released_position(name))
        with pytest.raises(tt.OptionError, match="a `start` past"):
            next(iter(stream))


@pytest.mark.parametrize("case", RELEASED["mixtures"], ids=lambda case: f"{len(case['tasks'])} globs")
def test_the_first_releases_order_is_kept_for_what_it_stored(case):
    plan = Plan("suite_v1", tasks=case["tasks"])
    assert plan.order == (1 if len(case["tasks"]) <= 12 else 2)
    assert {index: row_id(plan.in_order(1).question("test", int(index))) for index in case["ids"]} == case["ids"]


def test_a_plan_among_fewer_tasks_is_the_plan_of_those_tasks():
    few = get_config("founding_v1").task_ids
    for tasks in (None, {"*clock*": 3, "*": 1}):
        then, now = Plan("founding_v1", tasks=tasks), Plan.stored("all", {"tasks": tasks}, few, {}, 2)
        assert list(map(now.mixture.locate, range(40))) == list(map(then.mixture.locate, range(40)))


def spread(low, high):
    """Weights for every task, in no relation to their names."""
    weights = [low + (high - low) * step / 127 for step in range(128)]
    return dict(zip(SUITE, random.Random(0).sample(weights, 128), strict=True))


@pytest.mark.parametrize(
    "weights",
    [
        dict.fromkeys(SUITE, 1),
        {task_id: 2 if "charts" in task_id else 1 for task_id in SUITE},
        spread(0.01, 1),
        spread(1, 9945),
    ],
    ids=["equal", "charts doubled", "fine", "wide"],
)
def test_every_prefix_of_a_weighted_mixture_is_fair_to_each_domain(weights):
    mixture, shares, seen = Plan("suite_v1", tasks=weights).mixture, Counter(), Counter()
    for task_id, weight in weights.items():
        shares[task_id.split("__")[0]] += weight / sum(weights.values())
    for length in range(1, 400):
        seen[mixture.locate(length - 1)[0].split("__")[0]] += 1
        for domain, share in shares.items():
            assert abs(seen[domain] - length * share) < (3 if len(set(weights.values())) < 3 else 6), (length, domain)


@pytest.mark.parametrize("staggered", [False, True])
def test_a_rota_gives_every_turn_once_and_in_order(staggered):
    rng = random.Random(1)
    for _ in range(30):
        weights = [1, *(rng.randint(1, 40) for _ in range(rng.randint(0, 20)))]
        rota, indices = Rota(weights, staggered=staggered), list(range(2 * sum(weights)))
        found = {index: rota.locate(index) for index in rng.sample(indices, len(indices))}
        turns = [found[index] for index in indices]
        for member, weight in enumerate(weights):
            assert [turn for taker, turn in turns if taker == member] == list(range(2 * weight))
        if not staggered:
            assert turns == sorted(turns, key=lambda taken: (Fraction(2 * taken[1] + 1, weights[taken[0]]), taken[0]))


def levels_and_queries(name, count, level):
    plan = Plan(name, level=level)
    return Counter((question.level, question.query) for question in map(plan.question, ["train"] * count, range(count)))


def test_levels_follow_their_weights_and_each_meets_every_query():
    after, before = "minutes_after", "minutes_before"
    assert levels_and_queries(OFFSET, 40, {1: 9, 5: 1}) == {
        (1, after): 18,
        (1, before): 18,
        (5, after): 2,
        (5, before): 2,
    }
    assert levels_and_queries(OFFSET, 10, {1: 1, 5: 0}) == {(1, after): 5, (1, before): 5}
    assert levels_and_queries(OFFSET, 12, {2: 0.5, 4: 0.5}) == levels_and_queries(OFFSET, 12, [2, 4])


def test_level_weights_survive_json_and_the_command_line():
    options = Plan(level={5: 1, 1: 9}).options
    assert Plan(**json.loads(json.dumps(options.as_dict()))).options == options
    for text in ("1=9, 5=1", '{"1": 9, "5": 1}'):
        assert Plan(level=parse_flag("level", text)).options == options


@pytest.mark.parametrize(
    ("level", "message"),
    [
        ({}, "level is empty"),
        ({1: 0}, "Every level has the weight zero"),
        ({1: -1}, "zero or more"),
        ({1: "9"}, "zero or more"),
        ({11: 1}, "from 1 to 10"),
        ({1: 1, "1": 2}, "twice"),
        ({1: 1, 2: 1e9}, "factor of 10,000"),
    ],
)
def test_bad_level_weights_are_refused(level, message):
    with pytest.raises(tt.OptionError, match=message):
        Plan(level=level)


def test_a_zero_weight_that_is_overruled_is_named():
    with pytest.warns(UserWarning, match=r"'\*_count' the weight zero") as caught:
        plan = Plan("suite_v1", tasks={"task_games__*": 1, "*_count": 0})
    kept = [task_id for task_id in plan.task_ids if task_id.endswith("_count")]
    assert len(kept) == 4 and all(task_id in str(caught[0].message) for task_id in kept)
    with pytest.warns(UserWarning, match=r"'\*' in tasks has no effect"):
        Plan("founding_v1", tasks={"*": 5, "*charts*": 1, "*symbolic*": 1})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("tasks", [{"*": 1, "*chess*": 0}, {"*": 0, "*chess*": 1}, {"*chess*": 0, "*_count": 1}])
def test_a_plain_exception_needs_no_warning(tasks):
    assert any("chess" in task_id for task_id in Plan(tasks=tasks).task_ids) == bool(tasks["*chess*"])
