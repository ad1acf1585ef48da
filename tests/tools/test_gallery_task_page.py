"""A task's page in Chromium, as a newcomer uses it: its code, its terms, its switch and its enlarged pictures."""

import re
import subprocess
import sys
from typing import get_args

import pytest
from PIL import Image
from tools.browser import WAYS_OUT_OF_THE_VIEWER, leave_viewer, open_page

from trace_tasks_core.annotations import ANNOTATION_TYPES
from trace_tasks_core.answers import AnswerType
from trace_tasks_tools.gallery import write_gallery
from trace_tasks_tools.gallery.terms import plain_annotation, plain_answer

TASK = "task_games__connect_four__column_discs"
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
SCREENS = pytest.mark.parametrize(
    "screen", [PHONE, pytest.param(DESKTOP, marks=pytest.mark.heavy)], ids=["phone", "desktop"]
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return write_gallery(tmp_path_factory.mktemp("gallery"), TASK).parent / "tasks" / f"{TASK}.html"


@pytest.fixture(scope="module")
def browser_page(path):
    with open_page(path) as page:
        yield page


@pytest.fixture
def page(browser_page, path):
    browser_page.evaluate("sessionStorage.clear()")
    browser_page.goto("about:blank")
    browser_page.goto(path.as_uri())
    return browser_page


def assert_makes_its_example(code, example, folder):
    made = {}
    exec(code, made)
    for name, figure in zip(("row", "twin"), example.locator("figure").all(), strict=True):
        assert made[name]["answer_gt"]["value"] == figure.locator(".answer strong").inner_text()
        with Image.open(folder / figure.locator("img").get_attribute("src")) as picture:
            assert picture.convert("RGB").tobytes() == made[name]["image"].tobytes()


def test_the_code_runs_as_pasted_and_makes_the_rows_that_are_shown(page, path):
    assert_makes_its_example(page.inner_text("header pre"), page.locator("article").first, path.parent)
    last = page.locator("article").last
    last.locator("summary").click()
    assert_makes_its_example(last.locator(".snippet").inner_text(), last, path.parent)


@pytest.mark.heavy
def test_the_code_runs_in_a_fresh_python(page):
    code = page.inner_text("header pre")
    printed = subprocess.run([sys.executable, "-"], input=code, text=True, capture_output=True, check=True).stdout
    answer, twins_answer = page.locator(".answer strong").all_inner_texts()[:2]
    assert printed.startswith(page.inner_text("blockquote"))
    assert printed.endswith(f"Answer: {answer}\nTwin's answer: {twins_answer}\n")


@pytest.mark.heavy
def test_the_code_keeps_the_gallerys_picture_options(page, tmp_path):
    write_gallery(tmp_path, TASK, seed=3, degradation="photo", max_pixels=640 * 640)
    page.goto((tmp_path / "tasks" / f"{TASK}.html").as_uri())
    assert_makes_its_example(page.inner_text("header pre"), page.locator("article").first, tmp_path / "tasks")


def test_our_terms_are_explained_where_they_are_first_met(page):
    def explained(term):
        return page.locator(f"dt:text-is('{term}') + dd").first.inner_text()

    text = page.inner_text("body")
    assert text.lower().index("twin") == text.index("Twin")
    assert re.search(r"Twin\s+The same question with a slightly changed picture and another answer", text)
    assert "How hard" in explained("Level") and "prove the answer" in explained("Annotation")
    page.set_viewport_size(PHONE)
    page.click("#facts summary")
    assert page.is_visible("#facts li:text-is('theme')")
    assert "forms of the question" in explained("Queries") and "Settings" in explained("Params")
    page.click(".trail a:last-child")
    page.wait_for_url("**/index.html*")
    assert page.input_value("#scene") == "games__connect_four"
    assert "twin" not in page.inner_text("body").lower()
    assert "kind of picture" in explained("Scene") and "prove the answer" in explained("Annotation")


def test_every_type_has_plain_words_of_its_own():
    assert len(set(map(plain_answer, get_args(AnswerType)))) == len(get_args(AnswerType))
    assert len(set(map(plain_annotation, ANNOTATION_TYPES))) == len(ANNOTATION_TYPES)
    assert [plain_annotation("bbox"), plain_annotation("point_sequence")] == ["one box", "points in order"]


@SCREENS
def test_the_switch_stays_in_reach_and_hides_no_anchor_or_focus(page, screen):
    page.set_viewport_size(screen)
    page.click("[href='#level-4']")
    bar = page.locator("nav").bounding_box()
    assert bar["y"] == 0 and bar["height"] < screen["height"] / 8
    assert bar["height"] <= page.locator("#level-4 h2").bounding_box()["y"] < bar["height"] + 60
    page.locator("#level-4 summary").focus()
    for _ in range(8):
        page.keyboard.press("Shift+Tab")
        assert page.locator("main :focus").bounding_box()["y"] >= bar["height"]
    scrolled, switch = page.evaluate("scrollY"), page.locator("#annotate").bounding_box()
    page.mouse.click(switch["x"] + 5, switch["y"] + 5)
    assert page.locator("svg:visible").count() == 0
    assert page.evaluate("scrollY") == scrolled
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]


@pytest.mark.heavy
def test_the_switch_and_the_overlays_agree_after_reload_and_back(page):
    def state():
        return page.is_checked("#annotate"), page.locator("svg:visible").count() > 0

    page.uncheck("#annotate")
    page.reload()
    assert state() == (False, False)
    for link in ("text=All tasks", ".card"):
        with page.expect_navigation():  # a click returns before the next page has run its script
            page.click(link)
    assert state() == (False, False)
    page.check("#annotate")
    page.go_back()
    page.go_back()
    assert state() == (True, True)


@SCREENS
def test_the_keyboard_enlarges_a_picture_and_escape_returns_the_focus(page, screen):
    page.set_viewport_size(screen)
    picture, enlarged = page.locator("#level-3 .picture").first, page.locator("#stage img")
    picture.focus()
    scrolled = page.evaluate("scrollY")
    page.keyboard.press("Enter")
    assert enlarged.get_attribute("src") == picture.locator("img").get_attribute("src")
    assert enlarged.bounding_box()["height"] >= 1.25 * picture.bounding_box()["height"]
    assert page.locator("#stage svg").bounding_box() == pytest.approx(enlarged.bounding_box(), abs=1)
    for key in ("Shift+Tab", "Shift+Tab", "Shift+Tab", "Enter"):
        page.keyboard.press(key)
    assert enlarged.get_attribute("src").endswith(".twin.webp")
    assert page.inner_text("#showing").endswith(page.locator("#level-3 .answer strong").last.inner_text())
    for key in ("Shift+Tab", "Space"):
        page.keyboard.press(key)
    assert not page.is_visible("#stage svg") and not page.is_checked("#annotate")
    page.keyboard.press("Escape")
    assert not page.is_visible("#viewer")
    assert picture.evaluate("link => link === document.activeElement")
    assert page.evaluate("scrollY") == scrolled


@pytest.mark.heavy
@pytest.mark.parametrize("way", WAYS_OUT_OF_THE_VIEWER)
def test_leaving_the_viewer_changes_nothing_else(page, path, way):
    page.set_viewport_size(PHONE)
    page.click("nav.bar a[href='#level-2']")
    page.locator("#level-3 .picture").first.click()
    scrolled = page.evaluate("scrollY")
    leave_viewer(page, way)
    assert page.url == f"{path.as_uri()}#level-2" and page.evaluate("scrollY") == scrolled
    page.go_back()
    assert page.url == path.as_uri()


def test_a_tap_enlarges_the_tapped_part_of_a_picture(page, path):
    with page.context.browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as phone:
        touched = phone.new_page()
        touched.goto(path.as_uri())
        picture, enlarged = touched.locator(".picture").first, touched.locator("#stage img")
        picture.tap(position={"x": picture.bounding_box()["width"] - 10, "y": 40})
        box = enlarged.bounding_box()
        assert box["width"] >= 2 * PHONE["width"]
        assert box["x"] + box["width"] == pytest.approx(PHONE["width"], abs=1)
        touched.tap("#zoom")
        assert enlarged.bounding_box()["width"] <= PHONE["width"]
        touched.tap("#close")
        assert not touched.is_visible("#viewer")
