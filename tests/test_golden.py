"""Rows are the same in every process and on every machine, until a task's version is raised."""

import json
import os
import subprocess
import sys
from hashlib import sha256

import golden
import pytest

from trace_tasks_core.configs import get_config
from trace_tasks_core.registry import task_ids

RECORDED = json.loads(golden.RECORD.read_bytes())


@pytest.mark.parametrize("hash_seed", ["1", "987654"])
def test_rows_match_their_golden_digests_in_a_fresh_process(hash_seed):
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    printed = subprocess.run([sys.executable, golden.__file__], env=environment, stdout=subprocess.PIPE, check=True)
    changed = [task_id for task_id, entry in json.loads(printed.stdout).items() if RECORDED.get(task_id) != entry]
    assert changed == [], "Raise the version of each changed task, then run: python tests/golden.py --update"


def test_rows_do_not_depend_on_what_was_drawn_before():
    for task_id in reversed(get_config("founding_v1").task_ids):
        assert golden.digest(task_id) == RECORDED[task_id]


def test_changed_rows_are_recorded_only_with_a_higher_version():
    old = {"task": {"version": 1, "digest": "a"}}
    with pytest.raises(SystemExit, match="Raise its `version`"):
        golden.updated(old, {"task": {"version": 1, "digest": "b"}})
    assert golden.updated(old, {"task": {"version": 2, "digest": "b"}})["task"]["digest"] == "b"


@pytest.mark.parametrize(
    ("suite", "count", "digest"), [("founding_v1", 4, "db97258589a5ee00"), ("suite_v1", 128, "9ebe19a5ea93cc07")]
)
def test_a_frozen_suite_never_changes_its_tasks(suite, count, digest):
    listed = get_config(suite).task_ids
    assert (len(listed), sha256(" ".join(listed).encode()).hexdigest()[:16]) == (count, digest)
    assert set(listed) <= set(task_ids())
