"""Comparisons of stored runs."""

import json
from functools import partial

import pytest
from scipy.stats import binomtest
from tools.stored_runs import FIXTURE, edited_copy, improved
from tools.written_runs import written_run

from trace_tasks_core.errors import OptionError
from trace_tasks_tools.cli import main
from trace_tasks_tools.report import Report, compare_runs, report_run
from trace_tasks_tools.report.runs import RunError
from trace_tasks_tools.report.tables import sheet, terminal


@pytest.fixture
def copy(tmp_path):
    return partial(edited_copy, tmp_path)


def test_a_comparison_pairs_the_rows_that_both_answered(copy, capsys):
    better = copy(record=improved)
    report = compare_runs(FIXTURE, better)
    overall = report["overall"]
    assert (overall["shared"], overall["only_a_right"], overall["only_b_right"]) == (7, 1, 3)
    assert overall["accuracy"]["difference"]["mean"] == pytest.approx(2 / 7, abs=1e-6)
    assert overall["grounding"]["difference"]["mean"] == -0.5
    assert overall["p_value"] == pytest.approx(6 / 8)  # pairs gain -1, +1 and +2; two of eight flips sum to zero
    assert [run["left_out"] for run in report["runs"].values()] == [0, 1]
    assert main(["compare", str(better), str(FIXTURE)]) == 0
    assert "-28.6" in capsys.readouterr().out


@pytest.mark.parametrize("change", [{"task_version": 2}, {"content_key": "0"}, {"id": "other"}])
def test_other_questions_are_never_paired(copy, change):
    with pytest.raises(RunError, match="no question in common"):
        compare_runs(FIXTURE, copy(record=lambda record: change))


def right(count, rows=20):
    return [row < count for row in range(rows)]


def runs_of(tmp_path, models, **settings):
    return [written_run(tmp_path / f"{place}x", [True], model, **settings) for place, model in enumerate(models)]


def names(report):
    return [run["label"] for run in report["runs"].values()]


@pytest.mark.parametrize(
    ("wins", "sentence"),
    [(5, "new does not differ significantly in accuracy from old: +25.0"), (6, "new is significantly more accurate")],
)
def test_one_sentence_agrees_with_the_interval_and_the_p_value(tmp_path, wins, sentence):
    old, new = written_run(tmp_path / "a", right(4), "old"), written_run(tmp_path / "b", right(4 + wins), "new")
    report = compare_runs(old, new, tmp_path / "out")
    assert report["overall"]["p_value"] == pytest.approx(binomtest(wins, wins).pvalue)
    assert (report["overall"]["accuracy"]["difference"]["low"] > 0) == (wins == 6)
    (finding,) = sheet(report).findings
    assert finding.startswith(sentence) and finding in str(report)
    assert json.loads((tmp_path / "out" / "comparison.json").read_text()) == report
    assert ("old is significantly less accurate than new" in str(compare_runs(new, old))) == (wins == 6)


def test_several_models_are_set_against_the_first_with_a_correction(tmp_path, capsys):
    counts = {"base": 10, "lucky": 16, "strong": 20, "weak": 0}
    folders = [written_run(tmp_path / model, right(count), model) for model, count in counts.items()]
    assert main(["compare", *map(str, folders), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert [one["mean"] for one in report["overall"]["accuracy"].values()] == [0.5, 0.8, 1, 0]
    lucky = report["against_first"]["b"]["accuracy"]
    assert lucky["p_value"] == pytest.approx(3 * binomtest(6, 6).pvalue) and lucky["low"] < 0
    assert sheet(report).findings == [
        "Against base, in points and corrected for 3 comparisons: strong (+50.0) is significantly more accurate; "
        "weak (-50.0) is significantly less accurate; lucky (+30.0) is not significantly different."
    ]


def test_a_row_counts_once_by_its_share_of_right_replies(tmp_path):
    single = written_run(tmp_path / "one", [True, False, False, True], twins=True)
    outcomes = [[True] * 4, [True, False, None, None], [None, False, False, True], [None] * 4]
    report = compare_runs(single, written_run(tmp_path / "four", outcomes, twins=True))
    overall = report["overall"]
    assert (overall["shared"], overall["only_a_right"], overall["only_b_right"]) == (3, 0, 2)
    means = [overall["accuracy"][key]["mean"] for key in ("a", "b", "difference")]
    assert means == pytest.approx([1 / 3, 11 / 18, 5 / 18], abs=1e-6)
    assert overall["pair_accuracy"]["difference"]["mean"] == 0.5
    assert "With 1 or 4 samples a row" in str(report) and "1 of model (one)" in str(report)


def test_samples_and_twins_that_repeat_a_row_add_no_evidence(tmp_path):
    few, many = (
        written_run(tmp_path / str(count), [[one] * 8 for one in right(2 * count, 40)], twins=True) for count in (4, 9)
    )
    overall = compare_runs(few, many)["overall"]
    assert overall["p_value"] == pytest.approx(binomtest(5, 5).pvalue)
    assert overall["accuracy"]["a"] == report_run(few)["overall"]["accuracy"]


@pytest.mark.parametrize(
    ("models", "expected"),
    [
        (["org/small", "org/large"], ["org/small", "org/large"]),
        (["m", "m", "n"], ["m (0x)", "m (1x)", "n"]),
        (["base", "/mnt/store/long/first/actor/hf", "/mnt/store/long/second/actor/hf"], ["base", "first", "second"]),
        (["/mnt/store/a/long/way/down/model", "/mnt/store/a/long/way/down/model/best"], ["model", "model/best"]),
        ([None, "m"], ["0x", "m"]),
    ],
)
def test_runs_are_named_by_model(tmp_path, models, expected):
    report = compare_runs(runs_of(tmp_path, models))
    assert names(report) == expected and report["runs"]["b"]["name"] == "1x"


def test_runs_of_one_model_are_named_by_what_differs(tmp_path):
    first, second = (written_run(tmp_path / parent / "eval", [True], "m") for parent in ("hot", "cold"))
    blind = written_run(tmp_path / "blind", [True], "m", blind=True)
    assert names(compare_runs([first, second, blind])) == ["m (picture, hot)", "m (picture, cold)", "m (blind)"]
    twice = compare_runs(first, first)
    assert "m #1 and m #2 are the same folder" in str(twice) and twice["overall"]["p_value"] == 1


@pytest.mark.parametrize(
    ("models", "checkpoints", "order", "steps", "joined"),
    [
        ("step1000 step200 step30", None, "step30 step200 step1000", [30, 200, 1000], True),
        ("v2-ckpt-1.5k v2-ckpt-2k v2-ckpt-500", None, "v2-ckpt-500 v2-ckpt-1.5k v2-ckpt-2k", [500, 1500, 2000], True),
        ("step1000 step200", None, "step1000 step200", [1000, 200], True),
        ("step1000 step200 step30", False, "step1000 step200 step30", None, False),
        ("llava-13b llava-34b llava-7b", None, "llava-13b llava-34b llava-7b", None, False),
        ("seed1 seed2 seed3", None, "seed1 seed2 seed3", None, False),
        ("sft-step1 rl-step2 dpo-step3", None, "sft-step1 rl-step2 dpo-step3", None, False),
        ("qwen2.5 step1000 step200", None, "qwen2.5 step200 step1000", None, False),
        ("qwen2.5 step1000 step200", True, "qwen2.5 step200 step1000", [0, 200, 1000], True),
        ("step1000 step200 final", True, "step200 step1000 final", None, True),
        ("m10 m2 m3", True, "m10 m2 m3", None, True),
        ("m2 m3 m10", True, "m2 m3 m10", [2, 3, 10], True),
        ("epoch1.5 epoch0.25 epoch0.5", None, "epoch0.25 epoch0.5 epoch1.5", [0.25, 0.5, 1.5], True),
        ("epoch2_step5 epoch1_step9 epoch1_step5", None, "epoch1_step5 epoch1_step9 epoch2_step5", None, True),
        ("epoch2_step8 epoch3_step12 epoch1_step4", None, "epoch1_step4 epoch2_step8 epoch3_step12", [4, 8, 12], True),
    ],
)
def test_only_checkpoints_are_ordered_and_joined(tmp_path, models, checkpoints, order, steps, joined):
    report = compare_runs(runs_of(tmp_path, models.split()), checkpoints=checkpoints)
    assert names(report) == order.split()
    assert [run["step"] for run in report["runs"].values()] == (steps or [None] * 3)
    assert ("<polyline" in sheet(report).chart) == joined
    assert ("numeric order" in str(report)) == (order != models)


@pytest.mark.parametrize("checkpoints", [True, None])
@pytest.mark.parametrize(
    ("models", "steps"),
    [
        ("gpt-4o-2024-05-13 gpt-4o-2024-08-06 gpt-4o-2024-11-01", None),
        ("ckpt-20250101-0900 ckpt-20250102-0800 ckpt-20250103-0700", None),
        ("v1.8 v1.9 v1.10", [8, 9, 10]),
        ("ckpt-1.8 ckpt-1.9 ckpt-1.10", [8, 9, 10]),
        ("loss9 loss5 loss2", None),
        ("epoch1_step900 epoch2_step600 epoch3_step300", [1, 2, 3]),
        ("step1000_epoch1 step600_epoch2 step300_epoch3", [1, 2, 3]),
        ("base epoch1_step900 epoch2_step600", [0, 1, 2]),
    ],
)
def test_a_training_that_is_given_in_order_is_never_reversed(tmp_path, models, steps, checkpoints):
    folders = [written_run(tmp_path / model, right(8 * place), model) for place, model in enumerate(models.split())]
    report = compare_runs(folders, checkpoints=checkpoints)
    assert names(report) == models.split() and "as a shell sorts" not in str(report)
    assert "significantly more accurate" in str(report) and "less accurate" not in str(report)
    if checkpoints:
        assert [run["step"] for run in report["runs"].values()] == (steps or [None] * 3)


@pytest.mark.parametrize("models", ["m1000 m200 m30", "v1.10 v1.8 v1.9", "m1k m500 m900", "step1000 step200"])
def test_an_order_that_looks_like_a_shells_is_kept_with_a_warning(tmp_path, models):
    folders, (first, second, *_) = runs_of(tmp_path, models.split()), models.split()
    report = compare_runs(folders, checkpoints=True)
    assert names(report) == models.split() and f"{first} stands before {second}, as a shell sorts" in str(report)
    assert "as a shell sorts" not in str(compare_runs(folders, checkpoints=False))


def test_the_sentence_on_checkpoints_sets_the_last_against_the_first(tmp_path):
    counts = {1000: 10, 200: 20, 30: 4}
    report = compare_runs(written_run(tmp_path / f"step{step}", right(count), "m") for step, count in counts.items())
    assert report["overall"]["p_value"] == pytest.approx(binomtest(6, 6).pvalue)
    assert report["overall"]["accuracy"]["difference"] == report["against_first"]["c"]["accuracy"]
    assert "last checkpoint, m (step1000), is significantly more accurate than the first, m (step30)" in str(report)
    assert "not corrected for the 2 comparisons" in " ".join(str(report).split())


def test_a_dozen_runs_fit_a_terminal_and_thirty_have_keys(tmp_path):
    folders = runs_of(tmp_path, [f"a-model-with-a-long-name-{place}" for place in range(30)])
    assert len(compare_runs(folders)["runs"]) == 30
    text = terminal(compare_runs(folders[:12]), ["task"])
    table = text.split("\n\n")[1].splitlines()
    assert max(map(len, table)) <= 120 and table[1].count("100%") == 12
    assert "#12 a-model-with-a-long-name-11" in text


def test_left_out_rows_and_runs_with_none_in_common_are_named(tmp_path):
    full, other = (written_run(tmp_path / name, right(9), name) for name in ("full", "other"))
    short = written_run(tmp_path / "short", right(9, 15), "short")
    assert "5 of full and 5 of other. short answered the fewest." in str(compare_runs([full, short, other]))
    stray = written_run(tmp_path / "stray", right(9), start=100)
    with pytest.raises(RunError, match=r"stray and the other 2 runs answered no question in common.*start"):
        compare_runs([stray, full, other])
    with pytest.raises(RunError, match=r"no reply is in \S*failed\."):
        compare_runs([full, written_run(tmp_path / "failed", [None]), other])


def test_runs_that_answered_equally_many_rows_are_not_told_apart(tmp_path):
    a, b, c = (
        written_run(tmp_path / name, [True] + [True if at == name else None for at in "abc"], name) for name in "abc"
    )
    printed = str(compare_runs([a, b, c]))
    assert "1 of a, 1 of b and 1 of c." in printed and "fewest" not in printed
    full = written_run(tmp_path / "full", [True] * 4, "full")
    assert "a and b answered the fewest." in str(compare_runs([full, a, b]))


def test_bad_arguments_are_explained(tmp_path):
    blind = written_run(tmp_path / "blind", [True], blind=True)
    for arguments, options, message in (
        ([FIXTURE], {}, "two runs or more, not 1"),
        ([[]], {}, "two runs or more, not 0"),
        ([[FIXTURE, FIXTURE], tmp_path], {}, "one list"),
        ([FIXTURE, blind], {"checkpoints": True}, "picture and blind runs"),
        ([FIXTURE, FIXTURE], {"checkpoints": "yes"}, "True, False or None"),
    ):
        with pytest.raises(OptionError, match=message):
            compare_runs(*arguments, **options)


def test_a_comparison_that_an_earlier_release_wrote_still_prints():
    printed = str(Report(json.loads((FIXTURE.parent / "comparison_v1.json").read_text())))
    assert "better does not differ significantly in accuracy from run_v1: +28.6 points" in printed
    assert "p = 0.75" in printed and "-50.0" in printed
