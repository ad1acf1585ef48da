"""Rows are the same in every process and on every machine, until a task's version is raised."""

import json
import os
import subprocess
import sys
from contextlib import nullcontext
from hashlib import sha256

import golden
import pytest

from trace_tasks_core import rows
from trace_tasks_core.configs import get_config
from trace_tasks_core.registry import task_ids

RECORDED = json.loads(golden.RECORD.read_bytes())


@pytest.mark.parametrize("hash_seed", ["1", "987654"])
def test_rows_match_their_golden_digests_in_a_fresh_process(hash_seed):
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    printed = subprocess.run([sys.executable, golden.__file__], env=environment, stdout=subprocess.PIPE, check=True)
    changed = [task_id for task_id, entry in json.loads(printed.stdout).items() if RECORDED.get(task_id) != entry]
    assert changed == [], "Run python tests/golden.py --update, which says whether to raise a version or an edition"


def test_rows_do_not_depend_on_what_was_drawn_before():
    for task_id in reversed(get_config("founding_v1").task_ids):
        assert golden.digest(task_id) == RECORDED[task_id]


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
    ],
)
def test_changed_rows_are_recorded_only_with_a_higher_version_or_edition(change, refusal):
    old = {"version": 1, "digest": "a", "edition": "1.2", "text": "a"}
    with pytest.raises(SystemExit, match=refusal) if refusal else nullcontext():
        assert golden.updated({"task": old}, {"task": old | change}) == {"task": old | change}


def test_better_wording_changes_the_edition_digest_alone(monkeypatch):
    task_id, plain_rationale = "task_symbolic__clock__offset_readout", rows.rationale
    monkeypatch.setattr(rows, "rationale", lambda question: f"Look. {plain_rationale(question)}")
    monkeypatch.setattr("trace_tasks_core.stored_truth.GROUND_TRUTH_VERSION", 99)
    assert [part for part, value in golden.digest(task_id).items() if value != RECORDED[task_id][part]] == ["text"]


def test_threads_in_a_fresh_process_draw_the_same_rows():
    code = """
import json, sys
from concurrent.futures import ThreadPoolExecutor
import golden
sys.setswitchinterval(1e-6)
print(json.dumps(list(ThreadPoolExecutor(8).map(golden.digest, sys.argv[1:]))))
"""
    chosen = [task_id for task_id in get_config("founding_v1").task_ids for _ in range(4)]
    command = [sys.executable, "-c", code, *chosen]
    printed = subprocess.run(command, cwd=golden.RECORD.parent, stdout=subprocess.PIPE, check=True).stdout
    assert json.loads(printed) == [RECORDED[task_id] for task_id in chosen]


@pytest.mark.parametrize(
    ("suite", "count", "digest"), [("founding_v1", 4, "db97258589a5ee00"), ("suite_v1", 128, "9ebe19a5ea93cc07")]
)
def test_a_frozen_suite_never_changes_its_tasks(suite, count, digest):
    listed = get_config(suite).task_ids
    assert (len(listed), sha256(" ".join(listed).encode()).hexdigest()[:16]) == (count, digest)
    assert set(listed) <= set(task_ids())
