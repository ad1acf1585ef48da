"""The gallery, in Chromium, and the catalogue page."""

import json
import re
import shutil
from dataclasses import replace

import pytest
from PIL import Image
from tools.browser import open_page

import trace_tasks_dataset as tt
from trace_tasks_core.configs import get_config
from trace_tasks_core.registry import describe, get_task
from trace_tasks_tools.cli import main
from trace_tasks_tools.gallery import catalogue_page, scene_page
from trace_tasks_tools.gallery.pages import index_page, task_page

OFFSET = "task_symbolic__clock__offset_readout"
CALL = r'seed = (\d+)\noptions = {"query_id": "(\w+)", "level": (\d+)}'
CLOCKS = get_config("symbolic__clock").task_ids


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery") / "my site"
    assert main(["gallery", str(folder), "--config", "symbolic__clock"]) == 0
    return folder


@pytest.fixture(scope="module")
def page(site):
    with open_page(site / "index.html") as page:
        yield page


def titles(page):
    return page.locator(".card:visible h3").all_inner_texts()


def test_search_matches_every_word_in_names_rules_and_types(site, page):
    page.goto((site / "index.html").as_uri())
    assert len(titles(page)) == len(CLOCKS)
    for words, found in [("ALARM", ["Alarm wait"]), (" minutes_before  card", ["Offset readout"]), ("<zz>(", [])]:
        page.fill("#search", words)
        assert titles(page) == found
        assert page.is_visible("#nothing") == (not found)
    page.fill("#search", "alarm")
    assert page.inner_text("#count") == "1 task"
    with page.expect_navigation():
        page.click(".card:visible")
    assert page.inner_text("h1") == "Alarm wait"


def test_the_menu_hides_the_other_domains(site, page):
    record = describe(get_task(OFFSET))
    other = replace(record, domain="charts", task_id="task_charts__bars__tallest")
    (site / "two.html").write_text(index_page([other, record], ["data:,"] * 2), encoding="utf-8")
    page.goto((site / "two.html").as_uri())
    page.select_option("#scene", label="Charts: all")
    assert titles(page) == ["Tallest"]
    page.select_option("#scene", label="All scenes")
    assert titles(page) == ["Tallest", "Offset readout"]


def test_each_example_is_the_row_that_its_call_makes(site, page):
    page.goto((site / "tasks" / f"{OFFSET}.html").as_uri())
    assert page.inner_text(".lede") == describe(get_task(OFFSET)).rule
    shown = []
    for example in page.locator("article").all():
        seed, query, level = re.search(CALL, example.text_content()).groups()
        shown.append((int(level), query))
        for twin, figure in zip((False, True), example.locator("figure").all(), strict=True):
            row = tt.generate(OFFSET, int(seed), query_id=query, level=int(level), twin=twin)
            assert all(part in example.text_content() for part in row["prompt"].split("\n\n"))
            assert figure.locator(".answer strong").inner_text() == row["answer_gt"]["value"]
            assert figure.locator(".rationale").inner_text() == row["rationale"]
            with Image.open(site / "tasks" / figure.locator("img").get_attribute("src")) as picture:
                assert picture.convert("RGB").tobytes() == row["image"].tobytes()
    assert [level for level, _ in shown] == list(range(1, get_task(OFFSET).top_level + 1))
    assert {query for _, query in shown} == {"minutes_after", "minutes_before"}


@pytest.mark.parametrize("width", [1280, 390])
def test_the_overlay_lies_on_the_annotated_pixels_and_can_be_switched_off(site, page, width):
    page.set_viewport_size({"width": width, "height": 900})
    page.goto((site / "tasks" / f"{OFFSET}.html").as_uri())
    for figure in page.locator("figure").all():
        image, drawn = figure.locator("img"), figure.locator(".marks rect").evaluate("e => e.getBoundingClientRect()")
        frame, size = image.bounding_box(), image.evaluate("e => [e.naturalWidth, e.naturalHeight]")
        scale = min(frame["width"] / size[0], frame["height"] / size[1])
        left, top = (
            frame["x"] + (frame["width"] - size[0] * scale) / 2,
            frame["y"] + (frame["height"] - size[1] * scale) / 2,
        )
        x0, y0, x1, y1 = (value * scale for value in json.loads(figure.locator("pre").inner_text())["annotation"])
        sides = [drawn[side] for side in ("left", "top", "right", "bottom")]
        assert sides == pytest.approx([left + x0, top + y0, left + x1, top + y1], abs=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.uncheck("#annotate")
    assert page.locator("svg:visible").count() == 0
    page.check("#annotate")


@pytest.mark.heavy
def test_next_leads_through_every_task_and_every_annotation_is_drawn(site, page):
    page.goto((site / "tasks" / f"{OFFSET}.html").as_uri())
    seen = set()
    for _ in CLOCKS:
        task_id = page.url.rpartition("/")[2].removesuffix(".html")
        seen.add(task_id)
        pictures = 2 * get_task(task_id).top_level
        assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == pictures
        assert page.locator(".marks:has(*)").count() == pictures
        with page.expect_navigation():
            page.click("[rel=next]")
    assert seen == set(CLOCKS)


def test_text_from_a_task_stays_text(site, page):
    text = '</p><script>alert(1)</script> "a" & <b>'
    record = replace(describe(get_task(OFFSET)), rule=text)
    row = tt.generate(OFFSET, 1) | {"rationale": text, "prompt": f"{text}\n\nReply."}
    row["image"].save(site / "pictures" / f"{row['id']}.webp")
    (site / "tasks" / "odd.html").write_text(task_page(record, [(row, row)], record), encoding="utf-8")
    page.goto((site / "tasks" / "odd.html").as_uri())
    assert [page.inner_text(part) for part in (".lede", "blockquote", ".rationale")] == [text] * 3
    assert r"| a \| b \< c |" in catalogue_page([replace(record, rule="a | b < c")])


def test_a_second_run_replaces_only_the_gallerys_own_files(site, tmp_path):
    again = shutil.copytree(site, tmp_path / "again")
    (again / "pictures" / "logo.webp").write_text("mine")
    assert main(["gallery", str(again), "--config", f"{OFFSET}.minutes_after", "--seed", "3"]) == 0
    assert [path.stem for path in again.glob("tasks/task_*")] == [OFFSET]
    pictures = set(again.glob("pictures/task_*"))
    assert pictures == set(again.glob("pictures/*.minutes_after.*"))
    assert len(pictures) == 2 * get_task(OFFSET).top_level
    assert (again / "pictures" / "logo.webp").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("index.html", "mine", "new or empty folder"),
        ("gallery.json", '{"photos": []}', "new or empty folder"),
        ("gallery.json", '{"trace_tasks_gallery": 2}', "later release"),
    ],
)
def test_a_folder_that_is_not_ours_is_left_alone(tmp_path, capsys, name, content, said):
    (tmp_path / name).write_text(content)
    assert main(["gallery", str(tmp_path), "--config", OFFSET]) == 2
    assert said in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: content}


def test_bad_input_writes_nothing(tmp_path, capsys):
    assert main(["gallery"]) == main(["gallery", str(tmp_path / "site"), "--config", "symbolic__clok"]) == 2
    assert "Did you mean 'symbolic__clock'" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_catalogue_on_one_page_lists_every_task(tmp_path):
    assert main(["gallery", "--catalogue", str(tmp_path / "catalogue.md")]) == 0
    fresh = (tmp_path / "catalogue.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^\| `(task_\w+)`", fresh, re.MULTILINE)) == [task.task_id for task in tt.list_tasks()]


def test_named_levels_are_a_table_in_the_gallery_and_the_catalogue(site, page):
    levels = {"cards": (2, 3, 4, 5, 6, 8), "ticks": (True,) * 5 + (False,)}
    record = replace(describe(get_task(OFFSET)), top_level=6, levels=levels)
    row = tt.generate(OFFSET, 1, level=2)
    row["image"].save(site / "pictures" / f"{row['id']}.webp")
    (site / "tasks" / "named.html").write_text(task_page(record, [(row, row)], record), encoding="utf-8")
    page.goto((site / "tasks" / "named.html").as_uri())
    page.click("#facts summary")
    page.click("article summary")
    expected = ["level 1 2 3 4 5 6", "cards 2 3 4 5 6 8", "ticks true true true true true false"]
    assert [" ".join(line.split()) for line in page.locator(".levels tr").all_inner_texts()] == expected
    assert page.locator("article .chips li").all_inner_texts() == ["cards 3", "ticks true"]
    assert all(f"| {line.replace(' ', ' | ')} |" in scene_page([record]).splitlines() for line in expected)
