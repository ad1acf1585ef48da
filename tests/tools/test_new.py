"""`trace-tasks new` writes a task that works, in a package of its own or in a clone, as the manual says."""

import inspect
import os
import shlex
import shutil
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from manual import ROOT, blocks

from trace_tasks_core import draw
from trace_tasks_tools.cli import main

TASK = "task_crafts__beads__count_large"
PAGE = blocks(ROOT / "docs" / "adding-a-task.md")
OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]


def python(folder, path, *words):
    environment = {**os.environ, "PYTHONPATH": str(path), "HF_DATASETS_CACHE": str(folder / "cache")}
    done = subprocess.run([sys.executable, *words], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_package_passes_its_own_tests_and_is_the_manuals_example(tmp_path, capsys):
    for name in ("crafts/beads/count_large", "crafts/beads/count_again"):
        assert main(["new", name, "--into", str(tmp_path)]) == 0
    (shown,) = [text for excuse, _, text in PAGE if excuse == "written as count_large.py"]
    assert (tmp_path / "crafts_beads_tasks" / "count_large.py").read_text() == shown

    first = (tmp_path / "pyproject.toml").read_text().partition('"trace_tasks.tasks"]\n')[2].splitlines()[0]
    (second,) = [line.strip() for line in capsys.readouterr().out.splitlines() if "CountAgainTask" in line]
    record = tmp_path / "crafts-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: crafts\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(f"[trace_tasks.tasks]\n{first}\n{second}\n".replace('"', ""))
    assert "4 passed" in python(tmp_path, tmp_path, "-m", "pytest", "-q", "--disable-plugin-autoload")


@pytest.mark.heavy
def test_the_manuals_commands_install_show_audit_and_build_it(tmp_path):
    commands, site = next(text for _, language, text in PAGE if language == "bash"), tmp_path / "site"
    for program, *words in map(shlex.split, commands.splitlines()):
        if program == "pip":  # into a folder, to leave this environment as it is
            python(tmp_path, site, "-m", "pip", "install", *OFFLINE, "--target", site, words[-1])
        else:
            python(tmp_path, site, "-P", "-m", "trace_tasks_tools", *words)
    (shard,) = (tmp_path / "beads").glob("data/crafts/test-*.parquet")
    assert pq.read_table(shard)["task_id"].to_pylist() == [TASK] * 4


@pytest.mark.heavy
def test_a_second_scene_is_installed_with_its_prompts(tmp_path):
    project, site = tmp_path / "project", tmp_path / "site"
    for name in ("crafts/beads/count_large", "crafts/pots/count_large"):
        assert main(["new", name, "--into", str(project)]) == 0
    python(tmp_path, site, "-m", "pip", "install", *OFFLINE, "--target", site, project)
    assert {path.parent.name for path in site.glob("*_tasks/*.json")} == {"crafts_beads_tasks", "crafts_pots_tasks"}


@pytest.mark.heavy
def test_in_a_clone_it_passes_the_full_audit_and_every_tasks_tests(tmp_path):
    for folder in ("generators", "prompts", "tests", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", "fixtures"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "trace_tasks_core").symlink_to(ROOT / "trace_tasks_core")
    for folder in ("generators", "prompts"):
        (tmp_path / f"trace_tasks_{folder}").symlink_to(folder)
    for name in ("crafts/beads/count_large", "charts/pie/large_rings"):
        python(tmp_path, tmp_path, "-m", "trace_tasks_tools", "new", name)
    python(tmp_path, tmp_path, "tests/records.py", "crafts/beads")
    python(tmp_path, tmp_path, "tests/records.py", "charts/pie", "--no-audit")
    chosen = "count_large or crafts or (large_rings and not audit)"
    printed = python(tmp_path, tmp_path, "-m", "pytest", "-v", "tests/scenes", "-m", "not slow", "-k", chosen)
    assert f"test_the_full_audit_passed_on_these_rows[{TASK}] PASSED" in printed
    assert "test_large_rings.py::test_the_state_reads_back_from_the_pixels PASSED" in printed


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("crafts/beads", "Write DOMAIN/SCENE/OBJECTIVE"),
        ("../beads/count", "Write DOMAIN/SCENE/OBJECTIVE"),
        ("crafts/Beads/count", "lower-case"),
        ("crafts/be__ads/count", "single underscores"),
        ("crafts/beads/class", "reserved"),
        ("crafts/beads/scene", "reserved"),
        ("all/beads/count", "name of a config"),
        ("charts/table/filtered_sum", "already exists"),
        ("crafts/beads/count_large", "already exists"),
    ],
)
def test_a_bad_or_taken_name_is_refused_and_nothing_is_written(tmp_path, capsys, name, cause):
    main(["new", "crafts/beads/count_large", "--into", str(tmp_path)])
    before = contents(tmp_path)
    assert main(["new", name, "--into", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_the_manuals_drawing_signatures_are_the_real_ones():
    owners = {"look": draw.Look, "canvas": draw.Canvas, "box": draw.Box, "draw": draw}
    (lines,) = [text for _, language, text in PAGE if language == "text"]
    for line in filter(None, lines.splitlines()):
        owner, name = line.partition("(")[0].split(".")
        parameters = inspect.signature(getattr(owners[owner], name)).parameters.values()
        bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
        assert line == f"{owner}.{name}{inspect.Signature(bare)}"
