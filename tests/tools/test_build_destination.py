"""A folder's name either works, with `datasets` too, or is refused before anything is written."""

import re
import shutil
from pathlib import Path

import datasets
import fsspec
import pytest
from fsspec.implementations.memory import MemoryFileSystem
from tools.built_folders import FIXTURES, contents, small_build

from trace_tasks_tools.build import BuildError, BuildWarning, verify
from trace_tasks_tools.build.folder import Folder

ONE_ROW = {"num_examples": {"train": 1}}


class Buckets(MemoryFileSystem):
    """An object store in memory. As in s3fs, making a directory makes its bucket."""

    protocol, root_marker, cachable = "buckets", "", False

    @classmethod
    def _strip_protocol(cls, path):
        return path.removeprefix("buckets://").strip("/")

    def makedirs(self, path, exist_ok=False):
        if (bucket := path.partition("/")[0]) not in self.pseudo_dirs:
            self.pseudo_dirs.append(bucket)


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setattr(Buckets, "store", {})
    monkeypatch.setattr(Buckets, "pseudo_dirs", ["", "traces"])
    fsspec.register_implementation("buckets", Buckets, clobber=True)
    return Buckets


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a::b", "`::`"),
        ("run[1]", "`[1]`"),
        ("runs[a-z]/first", "`[a-z]`"),
        ("run*", "`*`"),
        ("run?", "`?`"),
        ("memory://run[1]", "`[1]`"),
        ("file://a::b2", "`::`"),
        ("$SOME_NAME/run", "environment variable"),
        ("run.py", "loading script"),
        (Path("s3://traces/run"), "starts with s3://"),
        ("data:run", "starts with data://"),
    ],
    ids=str,
)
def test_a_name_that_would_go_astray_is_refused_first(tmp_path, monkeypatch, name, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOME_NAME", "elsewhere")
    with pytest.raises(BuildError, match=re.escape(cause)):
        small_build(name)
    assert not list(tmp_path.iterdir())


def test_the_working_directory_is_part_of_the_name(tmp_path, monkeypatch):
    (tmp_path / "team[2]").mkdir()
    monkeypatch.chdir(tmp_path / "team[2]")
    with pytest.raises(BuildError, match=r"`\[2\]` in .*team"):
        small_build("run")


def test_other_odd_names_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "run 12:30 #1 {é} 100%20 [$"
    small_build(name, **ONE_ROW)
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert verify(name).ok
    assert len(list(datasets.load_dataset(f"./{name}", split="train", streaming=True))) == 1


@pytest.mark.parametrize("name", ["a::b", "run[1]"])
def test_a_build_that_already_has_such_a_name_still_opens(tmp_path, name):
    out = shutil.copytree(FIXTURES / "built_v1", tmp_path / name)
    assert verify(out, replay=0).ok
    with pytest.warns(BuildWarning, match="Move .* before you load it"):
        assert small_build(out, num_examples={"train": 2, "test": 1}, shard_rows=None).finished
    assert contents(out) == contents(FIXTURES / "built_v1")


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("buckets://tarces/run", "the bucket 'tarces' does not exist"),
        ("buckets://tarces", "the bucket 'tarces' does not exist"),
        ("buckets://", "names no bucket"),
    ],
)
def test_a_mistyped_bucket_is_refused(store, url, message):
    with pytest.raises(BuildError, match=message):
        small_build(url)
    assert (store.store, store.pseudo_dirs) == ({}, ["", "traces"])


def test_a_bucket_that_exists_is_built_in_and_no_writer_makes_another(store):
    small_build("buckets://traces/runs/first", **ONE_ROW)
    assert verify("buckets://traces/runs/first").ok
    Folder("buckets://gone/run").write("shard", b"as from a worker that sees another store")
    assert store.pseudo_dirs == ["", "traces"]


def test_a_stores_own_error_is_a_message(store, monkeypatch):
    def no_credentials(*_):
        raise Exception("Unable to locate credentials")

    monkeypatch.setattr(store, "cat_file", no_credentials)
    for command in (small_build, verify):
        with pytest.raises(BuildError, match="Cannot read buckets://traces/run: Unable to locate credentials"):
            command("buckets://traces/run")
