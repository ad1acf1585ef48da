"""The records as a whole: the pages written from them, the command that writes them, and the fresh audits."""

import json
import shutil
import subprocess

import audit_record
import examples_page
import generated_docs
import golden
import pytest
import question_record
import records
import scene_folders
from scene_folders import ROOT, read_entries, read_text, record_path, refresh_hint, tasks_by_scene

from scenes.published import check_row
from trace_tasks_core.levels import Levels
from trace_tasks_core.registry import get_task, id_parts, task_ids
from trace_tasks_core.rows import generate
from trace_tasks_tools.audit import Effort

FRESH_AUDITS = 8

SCENE = "games/connect_four"
TASK = "task_games__connect_four__landing_cell"
TINY = Effort(rows=45, pictures=2, twins=1, inspected=1)
PASSED = {"passed": True, "failures": [], "measures": {"partial": 0.5, "blind_excess": 0.01}, "worst": {}}


@pytest.mark.parametrize("scene", tasks_by_scene())
def test_a_scenes_records_name_its_tasks_and_its_catalogue_page_is_current(scene):
    tasks, hint = tasks_by_scene()[scene], refresh_hint(scene)
    assert list(read_entries(scene, golden.RECORD)) == list(read_entries(scene, audit_record.RECORD)) == tasks, hint
    examples = examples_page.sections_of(read_text(record_path(scene, examples_page.RECORD)))
    assert list(examples) == [id_parts(task_id)[2] for task_id in tasks], hint
    path, fresh = generated_docs.catalogue_of(scene)
    assert read_text(path) == fresh, hint


@pytest.mark.parametrize("written", [generated_docs.index, generated_docs.audit_page])
def test_the_catalogues_index_and_the_audits_figures_are_current(written):
    path, fresh = written()
    assert read_text(path) == fresh, refresh_hint("DOMAIN/SCENE")


def test_no_record_outlives_its_scene():
    folders = [path.parent for path in ROOT.glob(f"tests/scenes/*/*/{golden.RECORD}")]
    pages = [path.with_suffix("") for path in ROOT.glob("docs/catalogue/*/*.md")]
    assert {f"{path.parent.name}/{path.name}" for path in folders + pages} == set(tasks_by_scene())


@pytest.mark.heavy
@pytest.mark.parametrize(
    "turn", [pytest.param(turn, marks=pytest.mark.xdist_group(f"audit_{turn}")) for turn in range(FRESH_AUDITS)]
)
def test_a_fresh_audit_agrees_with_the_record(turn):
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    task_id = audit_record.share(task_ids(), commit, FRESH_AUDITS)[turn]
    found = audit_record.findings(task_id)
    assert found["failures"] == [], task_id
    hint = f"If the audit changed, raise its RULES_NUMBER. Otherwise delete the record of {task_id} and refresh it."
    assert audit_record.disagreements(audit_record.recorded(task_id), found) == {}, hint


def test_the_fresh_share_is_fixed_by_the_commit_and_reaches_every_task():
    tasks = [f"task_{number}" for number in range(40)]
    shares = [audit_record.share(tasks, f"commit {number}", FRESH_AUDITS) for number in range(40)]
    assert shares[0] == audit_record.share(tasks[::-1], "commit 0", FRESH_AUDITS)
    assert {len(set(share)) for share in shares} == {FRESH_AUDITS}
    assert set().union(*shares) == set(tasks)


@pytest.mark.parametrize(
    ("measures", "differing"),
    [
        ({"partial": 0.5, "blind_excess": 0.02}, []),
        ({"partial": 0.51, "blind_excess": 0.05}, ["partial", "blind_excess"]),
        ({"blind_excess": 0.01, "new": 1}, ["partial", "new"]),
    ],
)
def test_a_fresh_audit_may_differ_only_by_the_models_noise(measures, differing):
    assert list(audit_record.disagreements(PASSED, {"measures": measures})) == differing


def stamp_now():
    return audit_record.stamp(golden.GoldenRows(TASK))


def test_an_audit_record_that_is_missing_failed_or_stale_vouches_for_nothing(monkeypatch):
    stamp, kind = stamp_now(), type(get_task(TASK))
    entry = {"version": audit_record.FORMAT_VERSION, "audited": stamp, **PASSED}
    assert audit_record.fault(entry, stamp) is None
    assert "no audit record" in audit_record.fault(None, stamp)
    assert "another format" in audit_record.fault(entry | {"version": 99}, stamp)
    assert "blind: 90%" in audit_record.fault(entry | {"passed": False, "failures": ["blind: 90%"]}, stamp)
    changes = {
        "shortcuts": (kind, "partial", lambda self, state, query: {"a new one": "a1"}),
        "text, levels": (golden, "rationale", lambda question: "Look."),
        "digest, levels": (golden, "answer_text", lambda answer: "z9"),
        "rules": (audit_record, "RULES_NUMBER", 0),
        "effort": (audit_record, "EFFORT", TINY),
    }
    for part, change in changes.items():
        with monkeypatch.context() as patch:
            patch.setattr(*change)
            assert audit_record.fault(entry, stamp_now()) == f"has a stale audit record (changed: {part})"


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A checkout whose one task has no records yet."""
    (tmp_path / "docs").mkdir()
    shutil.copy(ROOT / "docs" / "audit.md", tmp_path / "docs")
    monkeypatch.setattr(scene_folders, "ROOT", tmp_path)
    monkeypatch.setattr(scene_folders, "task_ids", lambda: [TASK])
    monkeypatch.setattr(audit_record, "EFFORT", TINY)
    return tmp_path


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def test_one_command_writes_every_record_and_audits_only_what_is_due(checkout, monkeypatch):
    assert records.main(["games", "--no-audit"]) == 0
    assert audit_record.recorded(TASK) is None
    assert records.main([SCENE]) == 0
    written = files_of(checkout)
    assert set(written) == {
        *(f"tests/scenes/{SCENE}/{name}" for name in ("golden.json", "questions.jsonl", "audit.json", "examples.md")),
        *(f"docs/{name}.md" for name in ("audit", "catalogue", f"catalogue/{SCENE}")),
    }
    entry = audit_record.recorded(TASK)
    assert audit_record.fault(entry, stamp_now()) is None
    assert (
        f"| Best partial solver | {entry['measures']['partial']:.1%} | `{TASK}` |" in written["docs/audit.md"].decode()
    )
    released = (ROOT / "tests" / "scenes" / SCENE / question_record.RECORD).read_text(encoding="utf-8")
    keys = [line["key"] for line in question_record.recorded(TASK)]
    assert keys == [line["key"] for line in map(json.loads, released.splitlines()) if line["task_id"] == TASK]

    monkeypatch.setattr(audit_record, "findings", lambda task_id: pytest.fail("a current audit was run again"))
    assert records.main([]) == 0
    assert files_of(checkout) == written


def test_an_interrupted_run_keeps_its_audits_and_a_failed_one_sets_the_status(checkout, monkeypatch, capsys):
    second = TASK.replace("landing_cell", "winning_drop_count")
    monkeypatch.setattr(scene_folders, "task_ids", lambda: [TASK, second])

    def interrupted(task_id):
        if task_id == second:
            raise KeyboardInterrupt
        return PASSED

    monkeypatch.setattr(audit_record, "findings", interrupted)
    with pytest.raises(KeyboardInterrupt):
        records.main([])
    monkeypatch.setattr(audit_record, "findings", lambda task_id: PASSED | {"passed": False, "failures": ["blind: 9"]})
    assert records.main([]) == 1
    assert capsys.readouterr().err == f"{second}: blind: 9\n"
    assert [entry["passed"] for entry in read_entries(SCENE, audit_record.RECORD).values()] == [True, False]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ((golden, "rationale", lambda question: "Look."), "Raise its `edition`"),
        ((question_record, "moved", lambda task_id: ["a key"]), "Restore meaning()"),
    ],
)
def test_a_refused_scene_is_left_as_it_was(checkout, monkeypatch, capsys, change, said):
    records.main(["--no-audit"])
    before = files_of(checkout)
    monkeypatch.setattr(*change)
    assert records.main(["--no-audit"]) == 1
    assert said in capsys.readouterr().err
    assert files_of(checkout) == before


def test_a_new_level_is_recorded_without_a_new_version_or_edition(checkout, monkeypatch):
    kind = type(get_task(TASK))
    levels = kind.levels
    monkeypatch.setattr(kind, "levels", levels | Levels(steps=range(5)))
    records.main(["--no-audit"])
    entry, lines = golden.recorded(TASK), question_record.recorded(TASK)
    monkeypatch.setattr(kind, "levels", levels | Levels(steps=range(6)))
    assert records.main(["--no-audit"]) == 0
    now = golden.recorded(TASK)
    assert list(now.pop("levels")) == ["6"]
    assert now == entry
    *kept, added = question_record.recorded(TASK)
    assert (kept, added["level"]) == (lines, 6)


@pytest.mark.parametrize("words", [["games/go"], ["--workers", "0"]])
def test_bad_input_writes_nothing(checkout, words):
    with pytest.raises(SystemExit, match="2"):
        records.main(words)
    assert list(files_of(checkout)) == ["docs/audit.md"]


def test_a_changed_word_shows_in_the_difference_of_the_examples():
    fresh = examples_page.section(golden.GoldenRows(TASK))
    kept = examples_page.sections_of(examples_page.page(SCENE, [fresh, "## other\n"]))["landing_cell"]
    assert examples_page.difference(kept, fresh) == ""
    changes = examples_page.difference(kept.replace("Rationale:", "Reason:"), fresh)
    assert "\n-Reason:\n+Rationale:\n" in changes


def _wrong_answer(row):
    row["answer_gt"]["value"] = "z9"


def _moved_annotation(row):
    row["annotation_gt"]["items"][0]["coords"][0] += 2


def _moved_things(row):
    for thing in row["render_map"]["things"]:
        thing["coords"] = [value + 2 for value in thing["coords"]]


def _extra_item(row):
    row["annotation_gt"]["items"] *= 2


def _reversed_sequence(row):
    row["annotation_gt"]["items"].reverse()


@pytest.mark.parametrize("damage", [_wrong_answer, _moved_annotation, _moved_things, _extra_item, _reversed_sequence])
def test_the_solver_rejects_a_damaged_row(damage):
    row = generate("task_graph__binary_tree__traversal_order", 1, level=1)
    check_row(row)
    damage(row)
    with pytest.raises(AssertionError, match="the solver"):
        check_row(row)
