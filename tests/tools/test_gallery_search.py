"""The gallery's index in Chromium, over the whole catalogue: what a newcomer types, and what stays after Back."""

from dataclasses import replace
from importlib.resources import files

import pytest
from tools.browser import open_page

import trace_tasks_dataset as tt
from trace_tasks_core.registry import get_task, id_parts, wording_of
from trace_tasks_tools.gallery.keywords import drawn
from trace_tasks_tools.gallery.pages import index_page
from trace_tasks_tools.gallery.subjects import subject_words

# What is typed, then scenes that it must find. New scenes may add to any result.
FINDS = {
    "clocks, Clock, CLÖCKS, clock's, watch, clo, analogue clock": "clock",
    "chemistry, chem, molecules, atoms, chemical-equations, Chemical_Equation": "chemical_equation",
    "maths, math, mathematics": "angles coordinate_plane graph_paper dice_and_spinners",
    "money, receipts, invoice, shopping, forms, screenshots, GUI": "paperwork",
    "time, telling time": "clock calendar",
    "logic": "logic_gates sudoku minesweeper",
    "3d, 3-D, cubes, spatial reasoning": "cube_stacks cube_net",
    "maps, geography, directions": "village_map",
    "graphs": "single_series node_link coordinate_plane",
    "spreadsheet, tables, excel": "table",
    "electricity, batteries, voltage, electronics": "circuits",
    "board game, board games, boardgames": "chess connect_four",
    "bar charts, barchart, line graph, statistics": "single_series multi_series",
    "heat map, heat-maps, heatmaps, colours": "heatmap",
    "connect 4, connect-four": "connect_four",
    "IQ test, matrices, odd one out": "progressive_matrix",
    "computer science, algorithms": "automaton binary_tree node_link",
    "science": "circuits instruments chemical_equation",
    "labyrinth, mazes, navigation": "maze",
    "probabilities, dice, gambling": "dice_and_spinners",
    "cogs, mechanics, tooth": "levers_and_gears",
    "measuring, beaker, gauges": "instruments",
    "rotating, rotated, rotations, symmetry": "pattern_grid",
    "emoji, counting objects": "shape_field",
    "percentages, pies": "pie",
    "scatterplot, scatter plots": "scatter",
}
# Nor must these be found, by `piece`, `bbox_map`, "on a board" or "computer science".
MISSES = {"pie": "chess", "maps": "clock", "board game": "cube_stacks", "science": "binary_tree", "money": "sudoku"}

_TYPE = """text => {
    const box = document.getElementById("search");
    box.value = text;
    box.dispatchEvent(new Event("input"));
    return [...document.querySelectorAll(".card:not([hidden])")].map(card => card.href);
}"""


@pytest.fixture(scope="module")
def records():
    return sorted(tt.list_tasks(), key=lambda record: id_parts(record.task_id))


def write_index(folder, records, wordings=None):
    for name in ("gallery.css", "search.js"):
        (folder / name).write_bytes(files("trace_tasks_tools.gallery").joinpath(name).read_bytes())
    (folder / "index.html").write_text(index_page(records, ["data:,"] * len(records), wordings), encoding="utf-8")
    return folder / "index.html"


@pytest.fixture(scope="module")
def index(tmp_path_factory, records):
    wordings = {record.task_id: wording_of(get_task(record.task_id)) for record in records}
    return write_index(tmp_path_factory.mktemp("index"), records, wordings)


@pytest.fixture(scope="module")
def browser_page(index):
    with open_page(index, 390, 844) as page:
        yield page


@pytest.fixture
def page(browser_page, index):
    browser_page.goto(index.as_uri())
    return browser_page


def scenes(page, text):
    """The scene of each card that is shown for `text`."""
    return [link.split("__")[-2] for link in page.evaluate(_TYPE, text)]


def test_everyday_words_find_their_scenes(page):
    typed = {text: set(wanted.split()) for texts, wanted in FINDS.items() for text in texts.split(", ")}
    assert {text: missed for text, wanted in typed.items() if (missed := wanted - set(scenes(page, text)))} == {}
    assert [text for text, unwanted in MISSES.items() if unwanted in scenes(page, text)] == []


@pytest.mark.heavy
def test_every_scene_is_found_whole_by_its_name_in_the_singular_and_the_plural(page, records):
    for scene in {record.scene_id for record in records}:
        size = sum(record.scene_id == scene for record in records)
        other_number = scene.removesuffix("s") if scene.endswith("s") else f"{scene}s"
        for text in (scene, other_number.replace("_", " ").title()):
            assert scenes(page, text).count(scene) == size, text


def test_every_scene_has_an_everyday_subject(records):
    subjects = {record.scene_id: [] for record in records}
    for record in records:
        subjects[record.scene_id] += subject_words(f"{record.task_id} {drawn(wording_of(get_task(record.task_id)))}")
    missing = [scene for scene, words in subjects.items() if not words]
    assert not missing, "Give each a cue in trace_tasks_tools/gallery/subjects.py."
    assert subject_words("task_crafts__beads__largest beads on a string") == []


def test_a_loosened_or_empty_search_says_so(page):
    assert set(scenes(page, "zzyzx sudoku")) == {"sudoku"}
    assert "No task mentions “zzyzx”" in page.inner_text("#note")
    assert "chess" in scenes(page, "bishop")
    assert "only mention it in their prompts" in page.inner_text("#note")
    for text in ("<i>zzyzx</i> sudoku chess", "???", "時計"):
        assert scenes(page, text) == []
        assert f"No task matches “{text}”." in page.inner_text("#nothing")
        assert page.inner_text("#count") == "0 tasks"
    page.select_option("#scene", "games")
    assert scenes(page, "sudoku") == []
    assert "in Games: all. Other scenes have" in page.inner_text("#nothing")
    page.click("#reset")
    assert page.locator(".card[hidden]").count() == 0
    assert page.evaluate("document.activeElement.id") == "search"


def test_the_controls_and_the_cards_agree_after_back_and_reload(page, index):
    def state():
        cards = page.locator(".card:visible h3").all_inner_texts()
        return page.input_value("#search"), page.input_value("#scene"), page.inner_text("#count"), cards

    page.fill("#search", "alarm & clocks")
    page.select_option("#scene", "symbolic")
    before = state()
    assert before == ("alarm & clocks", "symbolic", "1 task", ["Alarm wait"])
    page.goto("about:blank")
    page.go_back()
    assert state() == before
    page.reload()
    assert state() == before
    page.goto(f"{index.as_uri()}?q=alarm&in=no_such_scene")
    assert state() == ("alarm", "", "1 task", ["Alarm wait"])


@pytest.mark.heavy
def test_400_tasks_from_plugins_are_found_and_the_search_stays_in_reach(page, records, tmp_path):
    made_up = [
        replace(records[0], task_id=f"task_hobby{at // 40}__coins{at // 5}__t{at}", domain=f"hobby{at // 40}",
                scene_id=f"coins{at // 5}")
        for at in range(399)
    ]  # fmt: skip
    radio = replace(records[0], task_id="task_radio__circuits__gain", domain="radio", scene_id="circuits")
    page.goto(write_index(tmp_path, [*made_up, radio]).as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.locator(".card").nth(300).focus()
    bar = page.locator(".bar").bounding_box()
    assert bar["y"] == 0 and bar["height"] < 70
    for _ in range(10):
        page.keyboard.press("Shift+Tab")
        assert page.locator(":focus").bounding_box()["y"] >= bar["height"]
    page.keyboard.press("/")
    page.keyboard.type("electricity")
    assert page.inner_text("#count") == "1 task"
    assert bar["height"] < page.locator(".card:visible").bounding_box()["y"] < 300
