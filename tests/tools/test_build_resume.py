"""Nothing is lost or mixed, whatever happens to a build."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import datasets
import psutil
import pytest
from tools.built_folders import FIRST, OFFSET, SECOND, contents, small_build, stamps, wait_until

from trace_tasks_core.plan import Plan
from trace_tasks_tools.build import BuildError, BuildWarning, lease, processes, verify
from trace_tasks_tools.build.folder import Folder

LONGER = {"num_examples": {"train": 120}, "shard_rows": 10}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    out = tmp_path_factory.mktemp("whole")
    small_build(out)
    return out


@pytest.fixture(scope="module")
def longer(tmp_path_factory):
    out = tmp_path_factory.mktemp("longer")
    small_build(out, **LONGER)
    return contents(out)


@contextmanager
def running(out, *flags, prefix=()):
    """The longer build, as a command."""
    settings = ["--config", OFFSET, "--num-examples", "train=120", "--shard-rows", "10", "--quiet", *flags]
    command = [*prefix, sys.executable, "-m", "trace_tasks_tools", "build", str(out), *settings]
    with subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell job would ignore it
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def workers_of(process):
    """Its children, less those that only tidy up after the pool."""
    return [child for child in psutil.Process(process.pid).children() if "--process-name" in child.cmdline()]


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def assert_unfinished(out, cache):
    with pytest.raises(BuildError, match=r"is unfinished.*trace-tasks build"):
        verify(out)
    with pytest.raises(FileNotFoundError, match="UNFINISHED"):
        datasets.load_dataset(str(out), cache_dir=str(cache))


def assert_resumes(out, expected, **settings):
    """The same command writes what is missing, and nothing else."""
    before = stamps(out)
    result = small_build(out, **settings)
    assert result.shards_written == result.shards - len(before) > 0
    assert before.items() <= stamps(out).items()
    assert contents(out) == expected


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.heavy
def test_a_stopped_build_leaves_no_workers_and_resumes(tmp_path, longer, ending):
    out = tmp_path / "out"
    with running(out, "--workers", "2") as process:
        wait_until(lambda: stamps(out), process)
        children, workers = psutil.Process(process.pid).children(), workers_of(process)
        process.send_signal(ending)
        said = process.communicate()[1]
    assert len(workers) == 2
    wait_until(lambda: all(map(has_ended, children)))
    assert "Traceback" not in said
    if ending == signal.SIGINT:
        assert (process.returncode, "same command again" in said) == (130, True)
    assert_unfinished(out, tmp_path / "cache")
    assert_resumes(out, longer, **LONGER)


@pytest.mark.heavy
def test_a_second_build_is_refused_and_a_dead_worker_is_replaced(tmp_path, longer):
    with running(tmp_path, "--workers", "2") as process:
        wait_until(lambda: stamps(tmp_path), process)
        process.send_signal(signal.SIGSTOP)
        workers_of(process)[0].kill()
        for settings in ({}, {"part": "1/2"}):
            with pytest.raises(BuildError, match=f"Another build is running .*process {process.pid}"):
                small_build(tmp_path, **LONGER, **settings)
        process.send_signal(signal.SIGCONT)
        assert (process.communicate()[1], process.returncode) == ("", 0)
    assert contents(tmp_path) == longer


@pytest.mark.heavy
def test_workers_that_keep_dying_end_the_build(tmp_path, whole, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(BuildError, match=r"3 workers died writing data/.*same command"):
        patch.setattr(processes, "serve", lambda job: os._exit(9))
        small_build(tmp_path, workers=2)
    assert_resumes(tmp_path, contents(whole))


@pytest.mark.heavy
def test_a_write_that_fails_half_way_leaves_no_shard(tmp_path, longer):
    out = tmp_path / "out"
    small_build(out, **LONGER, part="0/12")
    with running(out, "--workers", "2", prefix=["sh", "-c", 'ulimit -f 60 && exec "$@"', "sh"]) as process:
        said = process.communicate()[1]
    assert process.returncode == 2
    assert "Cannot write" in said
    assert "Traceback" not in said
    assert list(stamps(out)) == [FIRST]
    assert not list(out.rglob("*.tmp"))
    assert_resumes(out, longer, **LONGER)


@pytest.mark.parametrize("extending", [False, True])
def test_a_failure_at_any_write_is_resumed(tmp_path, whole, monkeypatch, extending):
    """Every file appears by a rename, so failing the first, the second... visits every state that a kill can leave."""
    monkeypatch.setattr("trace_tasks_tools.build.state._preview", lambda _: (whole / "preview.png").read_bytes())
    rename, earlier = os.replace, tmp_path / "earlier"
    earlier.mkdir()
    if extending:
        small_build(earlier, num_examples={"train": 3})
    for failing in range(100):
        out, left = shutil.copytree(earlier, tmp_path / str(failing)), [failing]

        def replace(source, target, left=left):
            left[0] -= 1
            if left[0] < 0:
                raise OSError(28, "No space left on device")
            rename(source, target)

        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", replace)
            try:
                small_build(out)
                break
            except BuildError as error:
                assert "No space left on device" in str(error)
        if contents(out) != contents(earlier):
            assert not json.loads((out / "manifest.json").read_text())["finished"]
        small_build(out)
        assert contents(out) == contents(whole)
    assert failing >= 12


KILLED_AT_FIRST_RENAME = """
import os, sys
from trace_tasks_tools.build.folder import Folder
from trace_tasks_tools.build.lease import lease

os.replace = lambda *_: os._exit(9)
lease(Folder(sys.argv[1]), "settings", (0, 1)).__enter__()
"""


def test_a_kill_during_the_first_lease_write_leaves_nothing_for_good(tmp_path, whole):
    assert subprocess.run([sys.executable, "-c", KILLED_AT_FIRST_RENAME, tmp_path]).returncode == 9
    (left,) = tmp_path.rglob("*.tmp")
    (left.parent / "0123456789abcdef.01234567.tmp").write_bytes(b"from another machine, or before a restart")
    small_build(tmp_path)
    assert contents(tmp_path) == contents(whole)


def test_a_part_sweeps_up_after_a_dead_part_but_not_a_living_one(tmp_path):
    dead, living = Folder(tmp_path), Folder(tmp_path)
    with lease.lease(dead, "same", (0, 3)):
        posted = dead.read(lease.lease_name(dead.writer))
    with lease.lease(living, "same", (1, 3)), living.creating("shard"):
        before = contents(tmp_path)
        dead.write(lease.lease_name(dead.writer), posted)
        dead.write(f".trace-tasks/{dead.writer}.0.tmp", b"half a shard")
        lease._lock_path(dead.writer).touch()
        with lease.lease(Folder(tmp_path), "same", (2, 3)):
            pass
        assert contents(tmp_path) == before


def test_a_first_lease_write_that_another_machine_swept_away_is_made_again(tmp_path, monkeypatch):
    rename = os.replace

    def swept_first(source, target):
        monkeypatch.setattr(os, "replace", rename)
        os.remove(source)
        rename(source, target)

    monkeypatch.setattr(os, "replace", swept_first)
    with lease.lease(Folder(tmp_path), "settings", (0, 2)):
        assert len(list(tmp_path.rglob("*.lease"))) == 1


@pytest.mark.heavy
def test_parts_run_together_and_the_last_one_finishes(tmp_path, longer):
    out = tmp_path / "out"
    with running(out, "--part", "1/3") as first, running(out, "--part", "2/3") as second:
        assert [(part.communicate()[1], part.returncode) for part in (first, second)] == [("", 0)] * 2
    assert len(stamps(out)) == 8
    assert_unfinished(out, tmp_path / "cache")
    assert_resumes(out, longer, **LONGER, part="3/3")


@pytest.mark.parametrize(
    ("settings", "part", "refusal"),
    [("same", (0, 2), "part 0/2"), ("same", (1, 3), "part 0/2"), ("other", (1, 2), "with other settings: same")],
)
def test_only_the_other_parts_of_a_build_may_join_it(tmp_path, settings, part, refusal):
    with lease.lease(Folder(tmp_path), "same", (0, 2)), lease.lease(Folder(tmp_path), "same", (1, 2)):
        pass
    with (
        lease.lease(Folder(tmp_path), "same", (0, 2)),
        pytest.raises(BuildError, match=refusal),
        lease.lease(Folder(tmp_path), settings, part),
    ):
        pass


def test_a_build_on_another_machine_is_refused_while_alive_and_replaced_when_dead(tmp_path, whole, monkeypatch):
    monkeypatch.setattr(lease, "BEAT_SECONDS", 0.01)
    out, theirs = tmp_path / "out", Folder(tmp_path / "out")
    with lease.lease(theirs, "theirs", (0, 1)), monkeypatch.context() as patch:
        lease._lock_path(theirs.writer).unlink()  # as seen from a machine with another /tmp
        patch.setattr(lease, "_SILENT_BEATS", 10_000)
        with pytest.warns(BuildWarning, match="another machine"), pytest.raises(BuildError, match="Another build"):
            small_build(out)
        last_beat = theirs.read(lease.lease_name(theirs.writer))
    theirs.write(lease.lease_name(theirs.writer), last_beat)
    with pytest.warns(BuildWarning, match="another machine"):
        small_build(out)
    assert contents(out) == contents(whole)


def test_a_build_that_lost_its_lease_writes_no_more_shards(tmp_path, monkeypatch):
    row = Plan.row

    def row_after_eviction(plan, split, index, **named):
        if index == 3:
            next(tmp_path.glob(".trace-tasks/*.lease")).unlink()
        return row(plan, split, index, **named)

    monkeypatch.setattr(Plan, "row", row_after_eviction)
    with pytest.raises(BuildError, match="another build took the folder over"):
        small_build(tmp_path)
    assert set(stamps(tmp_path)) == {FIRST, SECOND}
