"""`push`, with the real client against a loopback stand-in for the Hub."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import traceback

import fsspec
import pytest
from huggingface_hub import constants, file_download
from tools.built_folders import (
    CLOCKS,
    COUNTS,
    FIRST,
    FIXTURES,
    OFFSET,
    SEQUENCE,
    THIRD,
    comparable,
    contents,
    edit_manifest,
    small_build,
)
from tools.hub_stand_in import TOKEN, Hub, Repo

from trace_tasks_core.plan import Plan
from trace_tasks_tools import hub as hub_module
from trace_tasks_tools.build import BuildError, card, verify
from trace_tasks_tools.cli import main
from trace_tasks_tools.hub import push

REPO = "me/clocks"

# It runs as someone without the package would, and may look up no host but the stand-in.
READER = """
import hashlib, json, sys

def loopback_only(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        raise SystemExit(f"tried to reach {arguments[0]}")

sys.addaudithook(loopback_only)
sys.modules["trace_tasks_dataset"] = sys.modules["trace_tasks_core"] = None
import datasets

datasets.config.USE_PARQUET_EXPORT = False
found = []
for config, streaming in json.loads(sys.argv[2]):
    rows = list(datasets.load_dataset(sys.argv[1], config, split="train", streaming=streaming))
    for row in rows:
        row["image"] = [*row["image"].size, hashlib.sha256(row["image"].convert("RGB").tobytes()).hexdigest()]
    found.append(rows)
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("push")
    small_build(out)
    return out


@pytest.fixture
def waits(monkeypatch):
    """The pauses that were asked for, none of which is taken."""
    asked = []
    monkeypatch.setattr(time, "sleep", asked.append)
    return asked


@pytest.fixture
def hub(monkeypatch, tmp_path):
    look_up = socket.getaddrinfo

    def loopback_only(host, *arguments, **named):
        if host != "127.0.0.1":
            pytest.fail(f"tried to reach {host}")
        return look_up(host, *arguments, **named)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    with Hub() as server:
        settings = {  # the client read these from the environment when it was imported
            "ENDPOINT": server.url,
            "HUGGINGFACE_CO_URL_TEMPLATE": server.url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_TOKEN_PATH": str(tmp_path / "token"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_XET": True,
            "HF_HUB_DISABLE_TELEMETRY": True,
        }
        for name, value in settings.items():
            monkeypatch.setattr(constants, name, value)
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE  # before 1.0, the client kept a second copy
        monkeypatch.setattr(file_download, "HUGGINGFACE_CO_URL_TEMPLATE", template, raising=False)
        monkeypatch.setenv("HF_TOKEN", TOKEN)
        yield server


def published(hub):
    return {path: content for path, content in hub.repos[REPO].files.items() if path != ".gitattributes"}


def read_back(hub, home, *loads):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {"HF_ENDPOINT": hub.url, "HF_HOME": str(home), "HF_UPDATE_DOWNLOAD_COUNTS": "0"}
    environment |= {"HF_HUB_DISABLE_XET": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    command = [sys.executable, "-c", READER, REPO, json.dumps(loads)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def live(config, count, **options):
    return [comparable(Plan(config, **options).row("train", index)) for index in range(count)]


def test_only_the_builds_own_files_go_up_in_one_commit_and_again_changes_nothing(hub, built, tmp_path, capsys):
    out = shutil.copytree(built, tmp_path / "out")
    for name in (".env", "notes.txt", f"data/{OFFSET}/scratch.csv"):
        (out / name).write_text("private")
    assert main(["push", str(out), REPO]) == 0
    assert published(hub) == contents(built)
    assert not hub.repos[REPO].private
    printed = capsys.readouterr()
    assert f'datasets.load_dataset("{REPO}", "{OFFSET}")' in printed.out
    assert TOKEN not in printed.out + printed.err

    hub.calls.clear()
    assert push(out, REPO).uploaded == 0
    assert not {"put", "commit"} & set(hub.calls)
    assert len(hub.repos[REPO].history) == 2


def test_a_push_replaces_its_configs_keeps_the_rest_and_streams_back(hub, built, tmp_path):
    small_build(tmp_path / "other", SEQUENCE)
    small_build(tmp_path / "smaller", num_examples={"train": 3}, seed=1)
    push(built, REPO)
    hub.repos[REPO].files["paper.pdf"] = b"someone else's"
    push(tmp_path / "other", REPO)
    result = push(tmp_path / "smaller", REPO)

    assert (result.uploaded, result.removed) == (2, 2)
    files = published(hub)
    assert THIRD not in files
    assert files["paper.pdf"] == b"someone else's"
    assert files["README.md"].count(b"\ntrace-tasks build my-dataset") == 2
    replaced, kept = live(OFFSET, 3, seed=1), live(SEQUENCE, COUNTS["train"])
    assert read_back(hub, tmp_path / "home", (OFFSET, True), (SEQUENCE, True), (None, False)) == [
        replaced,
        kept,
        replaced,
    ]

    for path, content in files.items():
        (tmp_path / "clone" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "clone" / path).write_bytes(content)
    verdict = verify(tmp_path / "clone", replay=0)
    assert (verdict.problems, verdict.rows) == ([], 10)
    commits = len(hub.repos[REPO].history)
    push(tmp_path / "smaller", REPO)
    assert len(hub.repos[REPO].history) == commits


def test_a_config_from_another_tool_stays_listed_and_stays_the_default(hub, built):
    header = b"---\nconfigs:\n- config_name: default\n  data_files: data/train-*\n---\n"
    hub.repos[REPO] = Repo(history=[{"README.md": header, "data/train-00000-of-00001.parquet": b"theirs"}])
    push(built, REPO)
    assert published(hub)["data/train-00000-of-00001.parquet"] == b"theirs"
    configs = card.parse(published(hub)["README.md"])[0]["configs"]
    assert [(entry["config_name"], entry.get("default")) for entry in configs] == [("default", True), (OFFSET, None)]


def test_private_makes_a_private_repository_and_refuses_a_public_one(hub, built):
    push(built, "me/secret", private=True)
    assert hub.repos["me/secret"].private
    hub.repos[REPO] = Repo()
    with pytest.raises(BuildError, match="exists and is public"):
        push(built, REPO, private=True)
    assert not published(hub)


def test_a_refused_token_is_never_shown(hub, built, monkeypatch, capsys):
    secret = "hf_wrongButStillSecret"
    monkeypatch.setenv("HF_TOKEN", secret)
    assert main(["push", str(built), REPO]) == 2
    with pytest.raises(BuildError, match="refused the token") as refusal:
        push(built, REPO)
    assert secret not in "".join([*capsys.readouterr(), *traceback.format_exception(refusal.value)])
    assert hub.calls.count("create") == 2


@pytest.mark.parametrize("route", ["create", "preupload", "put", "commit"])
def test_a_429_is_waited_out(hub, built, waits, route):
    hub.faults[route] = [429]
    push(built, REPO)
    assert published(hub) == contents(built)
    assert max(waits) >= (7 if route in ("create", "commit") else 1)


def test_a_lasting_429_ends_with_advice(hub, built, waits):
    hub.faults["create"] = [429] * 100
    with pytest.raises(BuildError, match=r"429.*Push again"):
        push(built, REPO)
    assert waits == [7] * 4


def test_an_upload_cut_half_way_publishes_nothing_and_resumes(hub, built, waits):
    hub.faults["put"] = [None, None, *["cut"] * 100]
    with pytest.raises(BuildError, match="Push again"):
        push(built, REPO)
    assert (published(hub), len(hub.blobs)) == ({}, 2)
    hub.faults.clear()
    hub.calls.clear()
    push(built, REPO)
    assert published(hub) == contents(built)
    assert hub.calls.count("put") == 3  # the other two shards, and the preview


def test_an_upload_of_several_commits_never_loads_half_replaced(hub, built, tmp_path, monkeypatch):
    small_build(tmp_path / "old", seed=1)
    push(tmp_path / "old", REPO)
    monkeypatch.setattr(hub_module, "FILES_PER_COMMIT", 3)
    hub.faults["commit"] = [None, "cut"]
    with pytest.raises(BuildError, match="Push again"):
        push(built, REPO)
    assert published(hub)[FIRST] == (built / FIRST).read_bytes()
    assert published(hub)[THIRD] == (tmp_path / "old" / THIRD).read_bytes()
    assert card.parse(published(hub)["README.md"])[0] == {"configs": card.unfinished_configs([OFFSET])}
    assert push(built, REPO).uploaded == 2
    assert published(hub) == contents(built)


def with_stale_shards(hub, count):
    """Removing them takes as many operations as adding would, and costs no build."""
    hub.repos[REPO] = Repo(history=[{f"data/{OFFSET}/train-9{number:04d}.parquet": b"old" for number in range(count)}])


@pytest.mark.parametrize(("stale", "commits"), [(93, [100]), (94, [99, 3]), (230, [100, 100, 38])])
def test_no_commit_has_more_than_a_hundred_files(hub, built, stale, commits):
    with_stale_shards(hub, stale)  # beside them go 4 shards, 3 other files, and a closed card if it takes several
    push(built, REPO)
    assert hub.commits == commits
    assert published(hub) == contents(built)


@pytest.mark.parametrize("status", [413, 504])
def test_a_commit_that_is_too_large_is_halved(hub, built, waits, status):
    with_stale_shards(hub, 100)
    hub.most_files, hub.too_many = 30, status
    push(built, REPO)
    assert hub.commits == [100, 50, 25, 25, 25, 25, 8]
    assert published(hub) == contents(built)


def test_rate_limits_do_not_shrink_commits_or_end_a_push_that_advances(hub, built, waits):
    with_stale_shards(hub, 650)
    hub.faults["commit"] = [None, 429] * 6
    push(built, REPO)
    assert min(hub.commits[:-1]) >= 99  # the client leaves out a card that has not changed
    assert published(hub) == contents(built)


def test_folders_of_the_first_release_go_up_as_they_are_and_beside_new_ones(hub, built):
    old = FIXTURES / "built_v1_sudoku"
    push(old, REPO)
    assert published(hub) == contents(old)
    push(built, REPO)
    first, second = json.loads(published(hub)["manifest.json"])["configs"]
    assert first["editions"] == {first["config"]: "1.1"}
    assert f"| `{first['config']}` | 1 | 1.1 | train |" in published(hub)["README.md"].decode()
    assert second["config"] == OFFSET


def test_a_build_at_an_fsspec_url_is_pushed(hub, built, tmp_path):
    url = f"memory://{tmp_path.name}"
    fsspec.get_mapper(url).update(contents(built))
    push(url, REPO)
    fsspec.filesystem("memory").rm(url, recursive=True)
    assert published(hub) == contents(built)


def test_what_cannot_be_pushed_is_refused_before_the_hub_is_called(hub, built, tmp_path, monkeypatch):
    small_build(tmp_path / "half", CLOCKS, part="0/2")
    damaged = shutil.copytree(built, tmp_path / "damaged")
    (damaged / FIRST).write_bytes((damaged / FIRST).read_bytes()[::-1])
    edited = shutil.copytree(built, tmp_path / "edited")
    edit_manifest(edited, lambda document: document["configs"][0]["options"].update(seed=1))
    for folder, repo_id, message in [
        (edited, REPO, "does not follow the recipe"),
        (tmp_path / "half", REPO, "is unfinished"),
        (damaged, REPO, f"{FIRST} is corrupt"),
        (tmp_path, REPO, "not a built dataset"),
        (built, "a/b/c", "not a repository id"),
    ]:
        with pytest.raises(BuildError, match=message):
            push(folder, repo_id)
    monkeypatch.delenv("HF_TOKEN")
    with pytest.raises(BuildError, match="no usable Hub token"):
        push(built, REPO)
    assert hub.calls == []
