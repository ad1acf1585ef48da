"""The page of a report, in Chromium."""

import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from tools.browser import WAYS_OUT_OF_THE_VIEWER, leave_viewer, open_page, shared_browser
from tools.invented_runs import (
    AMBIGUOUS,
    BARE,
    BOXES,
    CUT_OFF,
    FAILED,
    RIGHT,
    SILENT,
    TRUTH,
    UNGROUNDED,
    WRONG,
    invented_run,
    position,
    row,
)
from tools.stored_runs import edited_copy, records

from trace_tasks_tools.report import compare_runs, page, report_run
from trace_tasks_tools.report.runs import Run

pytestmark = pytest.mark.xdist_group("report_page")

MARKUP = '</script><img src=x onerror="alert(1)"><!-- $title \ud83d\''
LONG = " ".join(f"step{number}" for number in range(3000))
PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}
ROWS = [
    row("hard", 2, RIGHT),
    row("hard", 2, {"response": f"{LONG}\n{WRONG['response']}", "reasoning": LONG.replace("step", "thought")}),
    row(
        "hard",
        10,
        WRONG,
        shortcuts={"reads the minute hand only": ["A"], "counts twice": ["B"]},
        shortcut_steps={"reads the minute hand only": "the hour is 3"},
    ),
    row("hard", 10, SILENT),
    row("hard", 5, CUT_OFF),
    row("hard", 5, AMBIGUOUS),
    row("hard", 5, FAILED),
    *[row("easy", 2, RIGHT)] * 20,
    row("easy", 5, UNGROUNDED),
    row("middling", 2, BARE),
    row("middling", 10, UNGROUNDED),
]
MISSES = [1, 2, 3, 4, 5, 27, 29]


@pytest.fixture(scope="module", autouse=True)
def browser():
    with shared_browser():
        yield


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = invented_run(tmp_path_factory.mktemp("run"), ROWS)
    report_run(folder, folder)
    return folder


@pytest.fixture(scope="module")
def desk(run):
    with open_page(run / "report.html") as opened:
        yield opened


@pytest.fixture
def tab(desk):
    """The shared page, as it was when it opened."""
    desk.evaluate("new Promise((done) => { addEventListener('popstate', done); location.hash = Math.random(); })")
    return desk


def shown(tab):
    return [*map(position, tab.locator("article").evaluate_all("(cards) => cards.map((card) => card.dataset.id)"))]


def names(tab, table):
    cells = tab.locator(f"#by-{table} tbody th:visible").all_inner_texts()
    return [name.removeprefix("toy__shelf__") for name in cells]


def focused(tab, what="textContent"):
    return tab.evaluate(f"document.activeElement.{what}")


def test_a_long_reply_its_thinking_and_the_rationale_are_whole_and_searchable(tab):
    tab.fill("#search", "THOUGHT1500")
    assert shown(tab) == [1] and tab.inner_text(".reasoning") == ROWS[1][0]["reasoning"]
    box, mark = (tab.locator(part).bounding_box() for part in (".reasoning", "mark"))
    assert box["y"] < mark["y"] < box["y"] + box["height"]

    hidden_part = "(box) => box.scrollHeight - box.clientHeight"
    assert tab.inner_text(".reply") == ROWS[1][0]["response"] and tab.locator(".reply").evaluate(hidden_part) > 0
    tab.click(f"text=Show all {len(ROWS[1][0]['response']):,} characters")
    assert tab.locator(".reply").evaluate(hidden_part) == 0
    tab.click("text=True rationale")
    assert tab.inner_text(".rationale") == "Each clock is 25 minutes on."


def test_wrong_is_every_miss_and_no_failed_request(tab):
    finer = {"wrong answer": [1, 2, 27, 29], "no answer": [3], "cut off": [4], "ambiguous": [5], "failed": [6]}
    for outcome, rows in {**finer, "wrong": MISSES}.items():
        tab.select_option("#outcome", outcome)
        assert shown(tab) == rows
    assert tab.inner_text("#count") == "7 of 30 rows match."
    (note,) = tab.locator(".solvers").all_inner_texts()
    assert "“reads the minute hand only” (the hour is 3)" in note and "counts twice" not in note


def test_the_controls_agree_with_the_rows_after_back_forward_and_reload(tab, tmp_path):
    def seen():
        return tab.input_value("#outcome"), tab.input_value("#level"), shown(tab)

    tab.select_option("#outcome", "wrong")
    tab.select_option("#level", "5")
    (tmp_path / "other.html").write_text("Another page")
    tab.goto((tmp_path / "other.html").as_uri())
    both = ("wrong", "5", [4, 5, 27])
    for move, expected in [
        (tab.go_back, both),
        (tab.go_back, ("wrong", "", MISSES)),
        (tab.go_back, ("", "", [*range(24)])),
        (tab.go_forward, ("wrong", "", MISSES)),
        (tab.go_forward, both),
        (tab.reload, both),
    ]:
        move()
        assert seen() == expected


def test_tables_sort_by_click_and_by_key(tab):
    accuracy = tab.locator("#by-task th", has_text="Accuracy")
    accuracy.click()
    assert names(tab, "task") == ["hard", "middling", "easy"] and accuracy.get_attribute("aria-sort") == "ascending"
    tab.locator("#by-task th button", has_text="Rows").press("Enter")
    assert names(tab, "task") == ["middling", "hard", "easy"]  # 2, 6 and 21
    tab.keyboard.press("Space")
    assert names(tab, "task") == ["easy", "hard", "middling"]
    assert tab.locator("#by-task [aria-sort=descending]").all_inner_texts() == ["Rows"]
    assert accuracy.get_attribute("aria-sort") is None

    tab.click("[data-tab=grid]")
    for _ in ("ascending", "descending"):
        tab.click("#by-grid thead th:nth-child(4)")
        assert names(tab, "grid")[-1] == "easy"  # it has no row at level 10


def test_a_line_or_a_cell_filters_the_examples(tab):
    tab.click("#by-task tr:has-text('middling') td:last-child")
    assert shown(tab) == [28, 29] and tab.input_value("#task") == "toy__shelf__middling"
    assert focused(tab) == "Examples"

    tab.click("[data-tab=grid]")
    tab.focus("#by-grid tbody th button")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        tab.keyboard.press(key)
    assert shown(tab) == [2, 3] and tab.input_value("#level") == "10"

    tab.click("[data-tab=grounding]")
    cell = tab.locator("#by-grounding tr:has-text('wrong') td").first
    cell.click()
    assert shown(tab) == [1, 2] and cell.inner_text().startswith("2 ") and tab.is_visible("#grounding")


def test_the_keyboard_reaches_more_cards_and_an_enlarged_picture(tab):
    tab.press("#more", "Enter")
    assert shown(tab) == [*range(30)] and position(focused(tab, "dataset.id")) == 24
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    width = tab.locator("#viewer image").bounding_box()["width"]
    tab.keyboard.press("+")
    assert tab.locator("#viewer image").bounding_box()["width"] > width >= TRUTH["width"]
    tab.keyboard.press("Escape")
    assert not tab.is_visible("#viewer") and focused(tab, "className") == "picture"
    assert position(focused(tab, "closest('article').dataset.id")) == 24


def test_an_exact_prediction_leaves_the_true_outline_visible(tab):
    image = tab.locator("article image").first
    image.scroll_into_view_if_needed()
    place = image.bounding_box()
    x0, _, x1, y1 = (value * place["width"] / TRUTH["width"] for value in BOXES["sequence_panel"])
    # The left half of the lower edge, which no number covers.
    edge = {"x": place["x"] + x0 + 8, "y": place["y"] + y1 - 5, "width": (x1 - x0) / 2, "height": 10}
    red, green, blue = np.asarray(Image.open(BytesIO(tab.screenshot(clip=edge))).convert("RGB"), int).transpose(2, 0, 1)
    true, predicted = (green > red + 60) & (green > blue + 40), red > green + 60
    # One is unbroken and the other is dashed, so that they differ without colour.
    assert true.any(axis=0).all() and 0.25 < predicted.any(axis=0).mean() < 0.75


@pytest.mark.heavy
def test_a_stored_run_with_markup_in_its_texts(tmp_path):
    look = {"theme": MARKUP.replace("\ud83d", "")}  # an address cannot hold half of a surrogate pair
    edits = {4: {"response": MARKUP, "rationale": MARKUP, "axes": look}, 7: {"error": MARKUP}}
    run = edited_copy(tmp_path, record=lambda record: edits.get(record["position"], {}), settings={"model": MARKUP})
    report_run(run, run)
    with open_page(run / "report.html") as tab:
        cards = tab.locator("article")
        assert "57.1%" in tab.inner_text("#headlines") and cards.count() == 8
        for text in (tab.inner_text("h1"), tab.inner_text("main"), cards.nth(4).locator(".reply").inner_text()):
            assert MARKUP[:-2] in text
        assert tab.is_visible("#by-level") and not tab.is_visible("#by-axis")

        decoded = "async (e) => { const i = new Image(); i.src = e.href.baseVal; await i.decode(); return i.width; }"
        assert tab.locator("image").first.evaluate(decoded) == TRUTH["width"]
        # The shapes' places on the screen, taken back to the picture's pixels.
        places = """(shapes) => shapes.map((shape) => {
            const box = shape.getBoundingClientRect();
            const all = shape.closest("svg").querySelector("image").getBoundingClientRect();
            return [box.left - all.left, box.top - all.top, box.right - all.left, box.bottom - all.top]
                .map((value) => value / all.width);
        })"""
        for layer in ("true", "predicted"):
            drawn = cards.first.locator(f"g.{layer} rect").evaluate_all(places)
            for box, coords in zip(drawn, BOXES.values(), strict=True):
                assert [value * TRUTH["width"] for value in box] == pytest.approx(coords, abs=8)
        assert [cards.nth(3).locator(f"g.{layer} rect").count() for layer in ("true", "predicted")] == [2, 1]
        tab.uncheck("#overlay")
        assert not cards.first.locator("g.true").is_visible()

        tab.click("[data-tab=axis]")
        tab.click("#by-axis button:has-text('onerror')")
        assert cards.get_attribute("data-id") == records()[4]["id"]
        tab.fill("#search", '<img src=x onerror="alert(1)')
        assert tab.inner_text(".reply mark").startswith("<img") and tab.locator("img").count() == 0


def test_a_page_with_some_of_the_rows_says_how_many_it_lacks(tmp_path):
    run = invented_run(tmp_path, ROWS, pictures=False, blind=True)
    report_run(run, run, examples=8)
    with open_page(run / "report.html") as tab:
        assert "8 of 30 rows" in tab.inner_text("#extent")
        assert "was not kept" in tab.inner_text("article") and "the run is blind" in tab.inner_text("article")
        tab.select_option("#outcome", "wrong")
        tab.select_option("#task", "toy__shelf__hard")
        held, count = len(shown(tab)), tab.inner_text("#count")
        assert 0 < held < 5 and count.startswith(f"{held} of 5 such rows are on this page.") and "--examples" in count
        tab.fill("#search", "clock")
        assert "others may too" in tab.inner_text("#count")


@pytest.mark.heavy
def test_a_row_with_several_samples_is_one_card(tmp_path):
    rows = [row("a", 1, BARE, FAILED, WRONG), row("a", 1, RIGHT, RIGHT, RIGHT), row("a", 1, SILENT, WRONG, WRONG)]
    run = invented_run(tmp_path, rows, text=True)
    report_run(run, run)
    with open_page(run / "report.html") as tab:
        scores = ["1 of 2 samples right, 1 failed", "3 of 3 samples right", "0 of 3 samples right"]
        assert tab.locator(".score").all_inner_texts() == scores and "its description" in tab.inner_text("article")
        tab.select_option("#outcome", "mixed")
        assert shown(tab) == [0] and tab.inner_text(".reply") == WRONG["response"]
        for sample, (text, boxes) in enumerate([(BARE["response"], 0), ("HTTP 500", 0), (WRONG["response"], 2)]):
            tab.locator(".samples button").nth(sample).click()
            assert tab.inner_text(".reply") == text and tab.locator("g.predicted rect").count() == boxes
        # The first row has a right sample and a grounded one, but none that is both.
        tab.click("[data-tab=grounding]")
        tab.locator("#by-grounding tr:has-text('right') td").first.click()
        assert shown(tab) == [1]


def thinking(reply, name):
    return reply | {"reasoning": f"{name} {'x' * 10_000} end"}


@pytest.mark.heavy
def test_a_full_page_shows_fewer_samples_and_still_counts_them_all(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MAX_EXAMPLE_BYTES", 100_000)
    samples = [thinking(reply, f"thought{n}") for n, reply in enumerate([RIGHT] * 5 + [WRONG, WRONG, CUT_OFF])]
    samples[-1]["reasoning"] += " and on" * 20
    run = invented_run(tmp_path, [row(task, 1, *samples) for task in "abcd"])
    report_run(run, run)
    with open_page(run / "report.html") as tab:
        assert tab.locator(".score").all_inner_texts() == ["5 of 8 samples right"] * 4
        assert tab.locator(".reasoning").all_text_contents() == [samples[5]["reasoning"]] * 4
        assert "2 of the 8 replies; the rest are in replies.jsonl" in tab.inner_text(".rest")
        assert "only some of the replies to 4 rows" in tab.inner_text("#extent")
        tab.select_option("#outcome", "right")
        assert tab.locator(".reasoning").all_text_contents() == [samples[0]["reasoning"]] * 4
        tab.select_option("#outcome", "cut off")
        assert tab.inner_text("#count") == "4 of 4 rows match." and tab.inner_text(".status") == "cut off"
        assert "replies.jsonl" in tab.inner_text(".left-out")
        tab.fill("#search", "thought7")
        assert shown(tab) == [] and "others may too" in tab.inner_text("#count")


@pytest.mark.heavy
def test_a_full_comparison_opens_on_the_runs_whose_replies_it_holds(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MAX_EXAMPLE_BYTES", 100_000)
    replies = [thinking(reply, "long" * (1 + n % 3)) for n, reply in enumerate([RIGHT] * 2 + [WRONG] * 4)]
    runs = [
        invented_run(tmp_path / f"run{n}", [row(task, 1, reply) for task in "abcd"]) for n, reply in enumerate(replies)
    ]
    compare_runs(runs, out=tmp_path)
    with open_page(tmp_path / "comparison.html") as tab:
        assert tab.locator(".status").all_inner_texts() == ["correct", "wrong"] * 4
        assert tab.locator(".reasoning").count() == 8 and "Right in 2 of 6 runs" in tab.inner_text(".strip")
        tab.locator("select.run").first.select_option("5")
        assert "replies.jsonl" in tab.inner_text(".left-out")


@pytest.mark.heavy
@pytest.mark.parametrize("way", WAYS_OUT_OF_THE_VIEWER)
def test_leaving_the_viewer_changes_nothing_else(run, way):
    with open_page(run / "report.html", **PHONE) as tab:
        tab.select_option("#outcome", "wrong")
        tab.locator(".picture").nth(2).tap()
        scrolled = tab.evaluate("scrollY")
        if way != "reload":
            tab.uncheck("#viewer-overlay")
        leave_viewer(tab, way)
        assert shown(tab) == MISSES
        if way != "reload":
            assert tab.evaluate("scrollY") == scrolled and not tab.is_checked("#overlay")
        tab.go_back()
        assert tab.input_value("#outcome") == ""


@pytest.mark.heavy
def test_the_widest_table_fits_a_desktop_and_says_when_it_scrolls(tmp_path):
    usage = {"usage": {"prompt_tokens": 900, "completion_tokens": 12_345}}
    samples = [reply | usage for reply in [FAILED] + [RIGHT] * 16]
    tasks = ("a_name_that_is_as_long_as_any_real_one", "b")
    run = invented_run(tmp_path, [row(task, 1, *samples[n : n + 16]) for task in tasks for n in range(2)])
    report = report_run(run)
    for group in (report["overall"], *report["by"]["task"].values()):
        group["pair_accuracy"], group["pair_chance"] = group["accuracy"], 0.1
    (run / "report.html").write_text(page.page_of(report, [Run(run)], 1))
    with open_page(run / "report.html") as tab:
        last, name, panel = (tab.locator(f"[data-table=task] {part}").last for part in ("td", "th", ".panel"))
        headings = tab.locator("#by-task thead th").all_inner_texts()
        assert len(headings) == 13, " ".join(headings)
        # A scroll bar for the page and one for the panel may take 15 px each.
        tab.set_viewport_size({"width": 1280 - 30, "height": 900})
        assert panel.evaluate("(panel) => panel.scrollWidth - panel.clientWidth") == 0
        assert tab.locator(".sideways:visible").count() == 0
        tab.set_viewport_size({"width": 800, "height": 900})
        tab.wait_for_selector(".sideways:visible")
        place = name.bounding_box()["x"]
        last.scroll_into_view_if_needed()
        assert last.bounding_box()["x"] < 800 and name.bounding_box()["x"] == place


def check_fits_a_phone(tab):
    """In each table, every cell is in view beside its name and under a heading, and all can be hit by a finger."""
    astray = """(cells) => cells.filter((cell) => {
        const [box, name] = [cell, cell.parentNode.cells[0]].map((node) => node.getBoundingClientRect());
        const headed = cell.matches("th, :has(.bar), :empty") || getComputedStyle(cell, "::before").content !== "none";
        return !headed || box.left < 0 || box.right > 390 || box.bottom - name.top > 400;
    }).map((cell) => cell.outerHTML)"""
    small = """(targets) => targets.filter((target) => {
        const box = (target.closest("td, .switch") ?? target).getBoundingClientRect();
        return target.checkVisibility() && Math.min(box.width, box.height) < 43.5;
    }).map((target) => target.outerHTML)"""
    for button in tab.locator("#tabs button").all():
        button.tap()
        cells = tab.locator("tbody:visible tr > *")
        assert cells.count() and cells.evaluate_all(astray) == []
        assert tab.locator("button, select, input, summary").evaluate_all(small) == []
        assert tab.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.heavy
def test_the_report_on_a_phone(run):
    with open_page(run / "report.html", **PHONE) as tab:
        check_fits_a_phone(tab)
        tab.tap("[data-tab=task]")
        tab.select_option("#sort", label="Accuracy ↓")
        assert names(tab, "task") == ["easy", "middling", "hard"]
        tab.locator(".picture").first.tap()
        assert tab.locator("#viewer image").bounding_box()["width"] == pytest.approx(TRUTH["width"], abs=1)
        assert tab.locator("#stage").evaluate("(stage) => stage.scrollWidth") == TRUTH["width"]
        tab.tap("#zoom-fit")
        assert tab.locator("#viewer image").bounding_box()["width"] == pytest.approx(390, abs=2)
        tab.tap("#viewer-close")
        assert not tab.is_visible("#viewer")


@pytest.mark.heavy
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_heat_map_is_legible(tab, scheme):
    def luminance(colour):
        channels = [float(part) for part in re.findall(r"[\d.]+", colour)]
        shares = np.array(channels) / (1 if colour.startswith("color") else 255)
        return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722]

    tab.emulate_media(color_scheme=scheme)
    tab.click("[data-tab=grid]")
    colours = "(cells) => cells.map((cell) => getComputedStyle(cell)).map((css) => [css.color, css.backgroundColor])"
    pairs = tab.locator("#by-grid td:has(button)").evaluate_all(colours)
    assert len({background for _, background in pairs}) == 3  # 0%, 50% and 100%
    for pair in pairs:
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5


@pytest.mark.heavy
def test_two_runs_on_a_phone(tmp_path):
    before = invented_run(tmp_path / "a", [row("a", 1, one) for one in (RIGHT, RIGHT, WRONG, SILENT)], model="base")
    after = invented_run(tmp_path / "b", [row("a", 1, one) for one in (RIGHT, SILENT, RIGHT, WRONG)], model="tuned")
    compare_runs(before, after, tmp_path)
    with open_page(tmp_path / "comparison.html", **PHONE) as tab:
        check_fits_a_phone(tab)
        assert shown(tab) == [1, 2, 3, 0] and "significantly" in tab.inner_text("#findings")
        for outcome, rows in {"neither right": [3], "tuned wrong": [1, 3], "only base right": [1]}.items():
            tab.select_option("#outcome", outcome)
            assert shown(tab) == rows
        assert tab.locator("h4").all_inner_texts() == ["✓ base", "✗ tuned"]
        assert tab.locator(".status").all_inner_texts() == ["correct", "no answer"]
        assert [image.bounding_box()["width"] > 340 for image in tab.locator("image").all()] == [True, True]


@pytest.mark.heavy
def test_every_checkpoint_of_many_can_be_seen(tmp_path):
    def checkpoint(step):
        said = {"reasoning": f"At step {step}."}
        rows = [row("a", 1, (RIGHT if right else WRONG) | said) for right in (step > 4, step < 3)]
        return invented_run(tmp_path / str(step), rows, model=f"step-{step}")

    compare_runs([checkpoint(step) for step in range(1, 13)], out=tmp_path)
    with open_page(tmp_path / "comparison.html", **PHONE) as tab:
        check_fits_a_phone(tab)
        assert tab.is_visible("#chart svg >> nth=0")
        tab.select_option("#outcome", "lost from step-1 to step-12")
        assert shown(tab) == [1] and tab.inner_text(".strip").startswith("Right in 2 of 12 runs")
        assert tab.locator(".reasoning").all_text_contents() == ["At step 1.", "At step 12."]
        tab.locator("select.run").last.select_option(label="✗ step-7")
        assert tab.locator(".reasoning").all_text_contents() == ["At step 1.", "At step 7."]


@pytest.mark.heavy
def test_each_of_400_tasks_has_its_miss(tmp_path):
    tasks = [f"t{number:03}" for number in range(400)]
    rows = [row(task, 1, BARE) for task in tasks * 2] + [row(task, 2, UNGROUNDED) for task in tasks]
    run = invented_run(tmp_path, rows, pictures=False)
    report_run(run, run)
    with open_page(run / "report.html") as tab:
        tab.select_option("#outcome", "wrong")
        assert tab.inner_text("#count") == "400 of 1,200 rows match."
        assert max(tab.locator("select").evaluate_all("(lists) => lists.map((list) => list.length)")) <= 60
        assert tab.locator("#by-task tbody button:not([tabindex='-1'])").count() == 1
        tab.fill("#task", "shelf t39")
        assert shown(tab) == [*range(1190, 1200)]
        tab.fill("#narrow", "T387")
        assert names(tab, "task") == ["t387"]
        tab.click("#by-task tbody th:visible")
        assert shown(tab) == [1187] and tab.inner_text("#count").startswith("1 of 3 such rows")


@pytest.mark.heavy
@pytest.mark.parametrize(("case", "cards"), [("no reply yet", 0), ("only failures", 1), ("no examples", 0)])
def test_a_page_with_nothing_to_show_still_works(tmp_path, case, cards):
    run = invented_run(tmp_path, [row("a", 1, WRONG if case == "no examples" else FAILED)])
    if case == "no reply yet":
        (run / "replies.jsonl").unlink()
    report_run(run, run, examples=0 if case == "no examples" else 10)
    with open_page(run / "report.html") as tab:
        assert len(shown(tab)) == cards
        tab.goto(f"{tab.url}#task=gone&table=gone&sort=x&search=(")
        assert tab.input_value("#task") == "gone" and shown(tab) == []
        tab.click("#clear")
        assert len(shown(tab)) == cards
