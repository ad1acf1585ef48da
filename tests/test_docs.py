"""The manual's examples run, and its links lead somewhere."""

import re
import shlex

import datasets
import pytest
from manual import PAGES, blocks

import trace_tasks_dataset as tt
from trace_tasks_tools.cli import main

MANUAL = [page for page in PAGES if page.name != "dataset_card.md"]


@pytest.mark.parametrize("page", [page for page in MANUAL if blocks(page)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    namespace = {"__name__": "example"}
    for excuse, language, text in blocks(page):
        if language == "python":
            code = compile(text, page.name, "exec")
            if not excuse:
                exec(code, namespace)
        elif language == "bash" and not excuse:
            for line in text.replace("\\\n", " ").splitlines():
                if line.startswith("trace-tasks "):
                    assert main(shlex.split(line, comments=True)[1:]) == 0, line


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_links_lead_somewhere_and_no_figure_is_missing(page):
    text = page.read_text(encoding="utf-8")
    assert "TBD" not in text
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_corrected_tasks_are_those_above_version_1():
    (page,) = (page for page in MANUAL if page.name == "releases.md")
    section = page.read_text(encoding="utf-8").partition("## Corrected tasks")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \| (.*?) \|", section, re.MULTILINE)
    listed = {(scene, objective): 2 for scene, names in rows for objective in re.findall(r"\w+", names)}
    versions = {tuple(task.task_id.split("__")[1:]): task.task_version for task in tt.list_tasks()}
    assert listed == {name: version for name, version in versions.items() if version > 1}
