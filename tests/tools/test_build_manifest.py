"""Whatever is done to a field of the manifest, every command that reads it names the field."""

import json
import shutil
from copy import deepcopy

import pytest
from tools.built_folders import FIXTURES, OFFSET, contents, edit_manifest, small_build

from trace_tasks_tools.build import BuildError, verify
from trace_tasks_tools.build.manifest import Manifest
from trace_tasks_tools.cli import main

MISSING = object()
WRONG = [MISSING, None, True, -1, 1.5, 10**30, "?", "", [], [None], {}, {"?": None}]
COLLECTIONS = {"shards", "num_examples", "level", "tasks", "task_versions"}
OPTIONAL = {"tasks", "trace", "degradation"}


def places(value, path=()):
    """The path of every field, at any depth, with its value."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key), inner
        yield from places(inner, (*path, key))


def edited(document, path, value):
    parent = document = deepcopy(document)
    for key in path[:-1]:
        parent = parent[key]
    if value is MISSING:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return json.dumps(document).encode()


def may_be_true(path, old, new):
    """Whether some build could have written it, so that only the rows can tell."""
    name, parents = path[-1], path[:-1]
    if new is MISSING:  # one entry of several
        return "columns" in parents or (bool(parents) and parents[-1] in COLLECTIONS)
    if new in ("", "?"):
        return parents[-1:] == ("tasks",) and isinstance(old, str)
    if new == -1:
        return name == "seed"
    if new is True:
        return isinstance(old, bool)
    if new in (1.5, 10**30):
        return parents[-1:] in [("level",), ("tasks",)] and isinstance(old, float)
    return (new is None and name in OPTIONAL) or (new == {} and name == "params")


@pytest.mark.parametrize("fixture", ["built_v1_easyr1", "built_v2"])
def test_every_wrong_field_is_named(fixture):
    document = json.loads((FIXTURES / fixture / "manifest.json").read_text())
    refused = 0
    for path, old in places(document):
        for new in WRONG:
            if may_be_true(path, old, new):
                continue
            with pytest.raises(BuildError) as refusal:
                Manifest.decode(edited(document, path, new), "OUT")
                pytest.fail(f"{path} may be {new!r}")
            # An option is named as a whole, and a list's item by its list.
            name = path[3] if path[2:3] == ("options",) and len(path) > 3 else [k for k in path if str(k) == k][-1]
            assert name in str(refusal.value) or path[-2] in ("task_versions", "editions"), (path, new)
            refused += 1
    assert refused > 400


@pytest.fixture
def out(tmp_path):
    return shutil.copytree(FIXTURES / "built_v1", tmp_path / "out")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda document: document.update(version=3), "version 3, and this release reads up to version 2. Upgrade"),
        (lambda document: document.update(configs=[]), "`configs` must be a list of one config or more, not []"),
        (lambda document: document["configs"].append(document["configs"][0]), "`configs[1].config` must be"),
        (lambda document: document["configs"][0].update(config="../elsewhere"), "`configs[0].config` must be"),
        (
            lambda document: document["configs"][0].update(format="verl"),
            "`configs[0].columns.extra_info.id` is missing",
        ),
        (lambda document: document["configs"][0]["options"].update(seed=None), "`configs[0].options.seed` must be"),
        (lambda document: document["configs"][0]["options"].update(sede=1), "`configs[0].options.sede` is not known"),
        (lambda document: document["configs"][0]["options"]["num_examples"].update(test=10**9), "100,000 shards"),
    ],
)
def test_every_command_says_so_and_changes_nothing(out, tmp_path, capsys, monkeypatch, change, message):
    monkeypatch.setattr("trace_tasks_tools.hub.HfApi", None)
    edit_manifest(out, change)
    (replies := tmp_path / "replies.jsonl").write_text('{"id": "any", "reply": "A"}\n')
    before = contents(out)
    for command in (
        ["verify", out],
        ["build", out, "--config", OFFSET, "--num-examples", "train=2,test=1"],
        ["push", out, "me/clocks"],
        ["lmms", out, tmp_path / "lmms"],
        ["score", replies, "--data", out],
    ):
        assert main(list(map(str, command))) == 2
        assert message in capsys.readouterr().err
    assert contents(out) == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda document: document["configs"][0]["columns"].pop("width"), "columns are not the manifest's (width)"),
        (lambda document: document["configs"][0]["columns"].update(width="bool"), "not the manifest's (width)"),
        (lambda document: next(iter(document["shards"].values())).update(bytes=5), "5 `bytes`, not 115,182"),
        (lambda document: document["shards"].update(x=next(iter(document["shards"].values()))), "`shards` list x"),
    ],
)
def test_a_field_that_only_the_files_belie_is_named_by_verify(out, change, message):
    edit_manifest(out, change)
    assert message in " ".join(verify(out, replay=0).problems)


def test_a_manifest_that_was_cut_short_is_damaged(out):
    (out / "manifest.json").write_text((out / "manifest.json").read_text()[:200])
    with pytest.raises(BuildError, match="is damaged: it is not JSON"):
        verify(out)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_saved_on_windows_reads_the_same(out, encoding):
    text = json.dumps(json.loads((out / "manifest.json").read_text()), indent=4)
    (out / "manifest.json").write_text(text, encoding=encoding, newline="\r\n")
    before = contents(out)
    assert verify(out, replay=0).problems == []
    assert small_build(out, num_examples={"train": 2, "test": 1}, shard_rows=None).shards_written == 0
    assert contents(out) == before
