"""The Ray engine, on a real cluster that is bound to loopback."""

import os
import subprocess
import sys
import tempfile

import psutil
import pytest
from tools import loopback_ray
from tools.built_folders import OFFSET, contents, small_build, stamps, wait_until

from trace_tasks_tools.build import BuildError


def on_ray(out, **environment):
    flags = ["--config", OFFSET, "--num-examples", "train=120", "--shard-rows", "20", "--engine", "ray", "--quiet"]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
    return subprocess.Popen(
        [sys.executable, "-m", "trace_tasks_tools", "build", str(out), *flags],
        env=inherited | loopback_ray.ENVIRONMENT | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@pytest.fixture
def cluster():
    pytest.importorskip("ray")
    with tempfile.TemporaryDirectory(prefix="ray", ignore_cleanup_errors=True) as folder:  # socket paths must be short
        command = [sys.executable, loopback_ray.__file__, folder]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as head:
            address = head.stdout.readline().strip()
            assert address.startswith("127.0.0.1:")
            yield psutil.Process(head.pid), address


def stopped_while_writing(head):
    """One of the cluster's workers, frozen with a shard half written."""
    for process in head.children(recursive=True):
        try:
            if process.cmdline()[:1] == ["ray::write_shard"]:
                process.suspend()
                if any(file.path.endswith(".tmp") for file in process.open_files()):
                    return process
                process.resume()
        except psutil.Error:
            continue
    return None


@pytest.mark.heavy
def test_ray_builds_the_same_folder_though_a_worker_is_killed(cluster, tmp_path):
    head, address = cluster
    with on_ray(tmp_path / "ray", RAY_ADDRESS=address) as driver:
        try:
            victim = wait_until(lambda: stopped_while_writing(head), driver)
            assert len(stamps(tmp_path / "ray")) < 6
            victim.kill()
            said = driver.communicate(timeout=300)[0]
        finally:
            driver.kill()
    assert driver.returncode == 0, said
    small_build(tmp_path / "local", num_examples={"train": 120}, shard_rows=20)
    assert contents(tmp_path / "ray") == contents(tmp_path / "local")


def test_without_a_cluster_none_is_started(tmp_path, monkeypatch):
    ray = pytest.importorskip("ray")

    def no_cluster(address, **_):
        assert address == "auto"
        raise ConnectionError

    # The real call would search this machine, and might join a cluster that is not the test's.
    monkeypatch.setattr(ray, "init", no_cluster)
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    with pytest.raises(BuildError, match="Found no Ray cluster"):
        small_build(tmp_path / "out", engine="ray")
    assert not (tmp_path / "out").exists()


def test_without_ray_the_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(BuildError, match=r'pip install "\.\[ray\]"'):
        small_build(tmp_path, engine="ray")
