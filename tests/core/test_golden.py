"""Rows are the same in every process and on every machine, until a task's version is raised."""

import json
import os
import subprocess
import sys
from contextlib import nullcontext
from hashlib import sha256
from pathlib import Path

import golden
import pytest

from trace_tasks_core import rows, stored_truth
from trace_tasks_core.configs import get_config
from trace_tasks_core.registry import task_ids

FOUNDING = get_config("founding_v1").task_ids


def changed_in_a_fresh_process(hash_seed, chosen):
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    command = [sys.executable, golden.__file__, *chosen]
    printed = json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)
    return [task_id for task_id in chosen if printed[task_id] != golden.recorded(task_id)]


def test_the_founding_rows_match_their_digests_in_a_fresh_process_and_in_another_order():
    assert changed_in_a_fresh_process("1", FOUNDING[::-1]) == []


@pytest.mark.heavy
@pytest.mark.parametrize(
    "hash_seed", [pytest.param(seed, marks=pytest.mark.xdist_group(f"hash_seed_{seed}")) for seed in ("1", "987654")]
)
def test_all_rows_match_their_digests_in_a_fresh_process(hash_seed):
    assert changed_in_a_fresh_process(hash_seed, task_ids()) == []


def test_rows_do_not_depend_on_what_was_drawn_before():
    for task_id in reversed(FOUNDING):
        assert golden.digest(task_id) == golden.recorded(task_id)


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"digest": "b"}, "Raise its `version`"),
        ({"digest": "b", "edition": "1.10"}, "Raise its `version`"),
        ({"text": "b"}, "Raise its `edition`"),
        ({"text": "b", "edition": "1.1"}, "went down"),
        ({"text": "b", "edition": "1.10"}, None),
        ({"text": "b", "edition": "2.2"}, None),
        ({"digest": "b", "text": "b", "version": 2}, None),
        ({"levels": {"6": {"digest": "a", "text": "a"}, "7": {"digest": "b", "text": "b"}}}, None),
        ({"levels": {"6": {"digest": "b", "text": "a"}}}, "Raise its `version`"),
        ({"levels": {}, "edition": "1.3"}, "Raise its `version`"),
        ({"levels": {"6": {"digest": "a", "text": "b"}}}, "Raise its `edition`"),
    ],
)
def test_changed_rows_are_recorded_only_with_a_higher_version_or_edition(change, refusal):
    old = {"version": 1, "digest": "a", "edition": "1.2", "text": "a", "levels": {"6": {"digest": "a", "text": "a"}}}
    with pytest.raises(golden.Refused, match=refusal) if refusal else nullcontext():
        assert golden.updated({"task": old}, {"task": old | change}) == {"task": old | change}


def test_better_wording_changes_the_edition_digest_alone(monkeypatch):
    task_id, plain_rationale = "task_graph__binary_tree__traversal_order", rows.rationale
    before = golden.digest(task_id)
    monkeypatch.setattr(rows, "rationale", lambda *given: f"Look. {plain_rationale(*given)}")
    monkeypatch.setattr(stored_truth, "GROUND_TRUTH_VERSION", 99)
    after = golden.digest(task_id)
    assert after["digest"] == before["digest"]
    assert after["text"] != before["text"]


@pytest.mark.heavy
def test_threads_in_a_fresh_process_draw_the_same_rows():
    code = """
import json, sys
from concurrent.futures import ThreadPoolExecutor
import golden
sys.setswitchinterval(1e-6)
print(json.dumps(list(ThreadPoolExecutor(8).map(golden.digest, sys.argv[1:]))))
"""
    chosen = [task_id for task_id in FOUNDING for _ in range(4)]
    command = [sys.executable, "-c", code, *chosen]
    printed = subprocess.run(command, cwd=Path(golden.__file__).parent, stdout=subprocess.PIPE, check=True).stdout
    assert json.loads(printed) == [golden.recorded(task_id) for task_id in chosen]


@pytest.mark.parametrize(
    ("suite", "count", "digest"), [("founding_v1", 4, "db97258589a5ee00"), ("suite_v1", 128, "9ebe19a5ea93cc07")]
)
def test_a_frozen_suite_never_changes_its_tasks(suite, count, digest):
    listed = get_config(suite).task_ids
    assert (len(listed), sha256(" ".join(listed).encode()).hexdigest()[:16]) == (count, digest)
    assert set(listed) <= set(task_ids())
