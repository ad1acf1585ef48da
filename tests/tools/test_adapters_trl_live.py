"""`live_grpo` and `system=` without PyTorch. A loop calls them in TRL's order, and threads stand for its processes."""

import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from types import SimpleNamespace

import datasets
import pytest

import trace_tasks_dataset as tt
from trace_tasks_tools.adapters.trl import Reward, grpo_dataset, live_grpo, sft_dataset

KNOWN, UNKNOWN, MIXED = TASKS = [
    "task_symbolic__clock__offset_readout",
    "task_charts__table__cell_value",
    "task_games__minesweeper__cell_number",
]
GROUP = 4


def task_of(row_id):
    return row_id.split(".")[0]


def level_of(row_id):
    return int(row_id.split(".")[2])


@cache
def target_of(row_id):
    task_id, query, level, seed, *twin = row_id.split(".")
    return tt.generate(task_id, int(seed), query_id=query, level=int(level), twin=bool(twin))["target"]


def scripted_reply(row_id, place):
    """Right on one task, wrong on another, and right at every other place in the round on the third."""
    if task_of(row_id) == UNKNOWN or (task_of(row_id) == MIXED and place % 2):
        return "I cannot tell."
    return target_of(row_id)


class Loop:
    """As TRL does, it looks at a row when it is built, and reads a round ahead when it trains."""

    def __init__(self, given, rank=0, ranks=1, questions=3, **settings):
        usual = {"remove_unused_columns": False, "dataloader_num_workers": 0, "num_generations": GROUP}
        usual["accelerator_config"] = SimpleNamespace(split_batches=False)
        self.args = SimpleNamespace(process_index=rank, world_size=ranks, **usual | settings)
        self.given, self.questions, self.model = given, questions, SimpleNamespace(training=True)
        self.state = SimpleNamespace(global_step=0, stateful_callbacks={})
        self.trained, self.logged = [], {}
        next(iter(given["train_dataset"]))
        self.call("on_init_end")

    def call(self, event):
        for callback in self.given["callbacks"]:
            getattr(callback, event)(self.args, self.state, None, model=self.model, optimizer=None)

    def pay(self, rows, reply=scripted_reply):
        rollouts = list(enumerate(row for row in rows for _ in range(GROUP)))
        size = len(rollouts) // self.args.world_size
        own = rollouts[size * self.args.process_index :][:size]
        columns = {name: [row[name] for _, row in own] for name in ("id", "level", "ground_truth")}
        replies = [reply(row["id"], place) for place, row in own]
        return self.given["reward_funcs"][0](
            prompts=[], completions=replies, log_metric=self.logged.__setitem__, **columns
        )

    def train(self, steps, checkpoint=None):
        """The checkpoint after the last step."""
        if checkpoint:
            self.state = SimpleNamespace(**json.loads(checkpoint))
        self.call("on_train_begin")
        rows = iter(self.given["train_dataset"].shuffle(seed=0))
        ahead = list(islice(rows, self.questions))
        for _ in range(steps):
            now, ahead = ahead, list(islice(rows, self.questions))
            self.call("on_step_begin")
            self.pay(now)
            self.trained += [row["id"] for row in now]
            self.state.global_step += 1
            self.call("on_step_end")
        return json.dumps(vars(self.state))


def rollouts_of(course):
    return {task: count for task, (_, count) in course.state_dict()["skills"].items()}


@pytest.fixture
def on_two_ranks(monkeypatch):
    """Runs `work(rank)` in two threads, which gather as Accelerate's processes do."""
    local, given, barrier = threading.local(), {}, threading.Barrier(2, timeout=60)

    def gather_object(own):
        given[local.rank] = own
        barrier.wait()
        together = given[0] + given[1]
        barrier.wait()
        return together

    def run(work):
        def as_rank(rank):
            local.rank = rank
            return work(rank)

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(as_rank, range(2)))

    monkeypatch.setitem(sys.modules, "accelerate.utils", SimpleNamespace(gather_object=gather_object))
    return run


def test_the_module_imports_no_trainer():
    heavy = "{'trl', 'transformers', 'accelerate', 'torch', 'datasets'}"
    code = f"import sys, trace_tasks_tools.adapters.trl; sys.exit(bool({heavy} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("folders", [(None, None), ("a", "a"), ("a", "b")], ids=["no folder", "shared", "not shared"])
def test_two_ranks_read_the_same_rows_and_count_each_rollout_once(tmp_path, on_two_ranks, folders):
    def work(rank):
        course = tt.Curriculum(tasks=TASKS, folder=folders[rank] and tmp_path / folders[rank])
        loop = Loop(live_grpo(course), rank, ranks=2)
        loop.train(2)
        return loop, course

    (first, course), (second, other) = on_two_ranks(work)
    assert (first.trained, course.state_dict()) == (second.trained, other.state_dict())
    assert rollouts_of(course) == dict.fromkeys(TASKS, 2 * GROUP)
    assert other.levels()[KNOWN] > other.levels()[UNKNOWN] == 1
    for loop in (first, second):
        accuracies = [loop.logged[f"trace_tasks/{domain}/accuracy"] for domain in ("symbolic", "charts", "games")]
        assert (accuracies, loop.logged["trace_tasks/mixed"]) == ([1, 0, 0.5], pytest.approx(1 / 3))


def test_a_group_with_two_questions_is_refused(on_two_ranks):
    def work(rank):
        loop = Loop(live_grpo(tt.Curriculum(KNOWN)), rank, ranks=2)
        with pytest.raises(tt.OptionError, match="as one group"):
            loop.pay(islice(loop.given["train_dataset"], rank, rank + 1))

    on_two_ranks(work)


def test_the_curriculum_hears_of_answers_and_not_of_rewards_or_evaluations():
    course, by_hand = tt.Curriculum(KNOWN), tt.Curriculum(KNOWN)
    loop = Loop(live_grpo(course))
    row = next(iter(loop.given["train_dataset"]))
    answer = json.loads(target_of(row["id"]))["answer"]
    for loop.model.training in (False, True):
        assert loop.pay([row], lambda *_: f"Answer: {answer}") == [0.5] * GROUP
    by_hand.update([row["id"]] * GROUP, [True] * GROUP)
    assert course.state_dict()["skills"] == by_hand.state_dict()["skills"]
    with pytest.raises(tt.OptionError, match="out of order, or not from this curriculum"):
        loop.pay([row])


def test_a_resumed_run_deals_the_rows_of_an_unbroken_one():
    unbroken, stopped, resumed = (Loop(live_grpo(tt.Curriculum(KNOWN)), questions=1) for _ in range(3))
    last = unbroken.train(4)
    assert resumed.train(2, stopped.train(2)) == last
    assert stopped.trained + resumed.trained == unbroken.trained
    assert level_of(resumed.trained[-1]) > 1


def test_a_resumed_run_repeats_neither_of_a_pair_that_was_begun():
    stopped, resumed = (Loop(live_grpo(tt.Curriculum(KNOWN, twins=True)), questions=3) for _ in range(2))
    resumed.train(1, stopped.train(1))
    fresh = [row["id"] for row in islice(tt.Curriculum(KNOWN, twins=True), 6)]
    assert stopped.trained + resumed.trained[:2] == fresh[:3] + fresh[4:]


def test_a_run_in_a_folder_goes_on_without_a_checkpoint(tmp_path):
    loops = []
    for _ in range(2):
        loops.append(Loop(live_grpo(tt.Curriculum(KNOWN, folder=tmp_path)), questions=1))
        loops[-1].train(2)
    killed, again = ([row_id.split(".")[2:] for row_id in loop.trained] for loop in loops)
    assert int(again[0][0]) > int(killed[0][0])
    assert not {seed for _, seed in killed} & {seed for _, seed in again}


def test_a_checkpoint_without_this_curriculum_is_refused():
    loop = Loop(live_grpo(tt.Curriculum(KNOWN)), questions=1)
    with pytest.raises(tt.OptionError, match="step 7 holds no curriculum"):
        loop.train(1, json.dumps({"global_step": 7, "stateful_callbacks": {}}))
    with pytest.raises(tt.OptionError, match="seed is 1 there and 0 here"):
        loop.train(1, Loop(live_grpo(tt.Curriculum(KNOWN, seed=1)), questions=1).train(1))


@pytest.mark.parametrize(
    ("settings", "fix"),
    [
        ({"remove_unused_columns": True}, "set it to False"),
        ({"dataloader_num_workers": 2}, "dataloader_num_workers=0"),
        ({"ranks": 2, "accelerator_config": SimpleNamespace(split_batches=True)}, "False in accelerator_config"),
    ],
)
def test_settings_that_defeat_the_curriculum_are_refused(settings, fix):
    with pytest.raises(tt.OptionError, match=fix):
        Loop(live_grpo(tt.Curriculum(KNOWN)), **settings)


def test_mistakes_in_the_call_are_refused():
    course = tt.Curriculum(KNOWN)
    with pytest.raises(tt.OptionError, match="takes a curriculum"):
        live_grpo(course.stream())
    with pytest.raises(tt.OptionError, match="Did you mean 'strict'"):
        live_grpo(course, strickt=True)
    with pytest.raises(tt.OptionError, match="lacks the callback"):
        Loop(live_grpo(course) | {"callbacks": []}, questions=1).train(1)


def test_own_rewards_and_callbacks_come_after_the_curriculums():
    given = live_grpo(tt.Curriculum(KNOWN), reward_funcs="a/reward-model", callbacks=(print, len))
    assert (given["reward_funcs"][1:], given["callbacks"][1:]) == (["a/reward-model"], [print, len])


def test_a_curriculums_own_stream_is_refused_in_several_processes(monkeypatch):
    dealt, fixed = tt.Curriculum(KNOWN).stream(), tt.load_dataset(KNOWN, split="train", streaming=True)
    assert next(iter(grpo_dataset(dealt)))["level"] == 1
    monkeypatch.setenv("WORLD_SIZE", "2")
    for rows in (dealt, dealt.take(5), datasets.interleave_datasets([fixed, dealt])):
        with pytest.raises(tt.OptionError, match=r"live_grpo\(course\)"):
            grpo_dataset(rows)


def live_dataset(rows, **named):
    return live_grpo(tt.Curriculum(KNOWN, reply_format="boxed"), **named)["train_dataset"]


@pytest.mark.parametrize("adapt", [grpo_dataset, sft_dataset, live_dataset])
def test_the_system_turn_and_the_reply_format_are_carried(adapt):
    rows = tt.load_dataset(KNOWN, split="train", streaming=True, num_examples=1, reply_format="boxed")
    system, user = (row := next(iter(adapt(rows, system="Be brief."))))["prompt"]
    assert (system, user["role"], row["reply_format"]) == ({"role": "system", "content": "Be brief."}, "user", "boxed")
    assert "\\boxed" in user["content"]
    for wrong in ("", [{"role": "system", "content": "Be brief."}]):
        with pytest.raises(tt.OptionError, match="system must be the text"):
            adapt(rows, system=wrong)


def test_a_prepared_split_is_not_served_from_the_cache_with_another_system_turn(tmp_path):
    rows = tt.load_dataset(KNOWN, split="train", num_examples=1, cache_dir=tmp_path, reply_format="tags")
    for system in ("One.", "Two."):
        row = grpo_dataset(rows, system=system)[0]
        assert (row["prompt"][0]["content"], row["reply_format"]) == (system, "tags")


def test_a_thought_that_was_parsed_out_still_counts_as_the_think_block():
    row = tt.generate(KNOWN, 7, reply_format="tags")
    answer = {"role": "assistant", "content": row["target"].partition("</think>")[2]}
    unfinished = {"role": "assistant", "content": "", "reasoning_content": answer["content"]}
    completions = [[answer | {"reasoning_content": "I look."}], [answer], [unfinished]]
    assert Reward(strict=True)([], completions, [row["ground_truth"]] * 3) == [1, 0, 0]
