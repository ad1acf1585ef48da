"""Opens a local HTML file in the headless Chromium that is on PATH."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, Page, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_running: list[Browser] = []


def chromium() -> str:
    """The browser's path. Without one the test is skipped, except in CI, where it must not pass unseen."""
    if path := next(filter(None, map(shutil.which, _NAMES)), None):
        return path
    reason = "Chromium is not on PATH; install it (on Debian: apt-get install chromium) to test the HTML pages."
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@contextmanager
def shared_browser() -> Iterator[Browser]:
    """A browser, which every page that is opened meanwhile uses too. Hold it in a module's fixture."""
    if _running:
        yield _running[0]
        return
    executable = chromium()
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=executable, args=_FLAGS) as browser,
    ):
        _running.append(browser)
        try:
            yield browser
        finally:
            _running.clear()


@contextmanager
def open_page(path: Path, width: int = 1280, height: int = 900, **device: Any) -> Iterator[Page]:
    """The loaded page. On leaving, a script error, a dialog or an attempt to use the network fails the test.

    `device` holds Playwright's options for a page, such as `has_touch` and `color_scheme`.
    """
    faults = []

    def refuse(route):
        faults.append(f"request: {route.request.url}")
        route.abort()

    def dismiss(dialog):
        faults.append(f"dialog: {dialog.message}")
        dialog.dismiss()

    with shared_browser() as browser, browser.new_page(viewport={"width": width, "height": height}, **device) as page:
        page.route(lambda url: url.startswith(("http:", "https:")), refuse)
        page.on("dialog", dismiss)
        page.on("pageerror", lambda error: faults.append(f"script: {error}"))
        page.on("console", lambda message: message.type == "error" and faults.append(f"console: {message.text}"))
        page.goto(path.resolve().as_uri())
        yield page
    assert not faults, faults


WAYS_OUT_OF_THE_VIEWER = ("back", "escape", "close", "reload", "back and forward")


def leave_viewer(page: Page, way: str) -> None:
    """Leaves an enlarged picture, and waits until the page is off the viewer's step in the history."""
    assert page.is_visible("#viewer")
    if way == "escape":
        page.keyboard.press("Escape")
    elif way == "close":
        page.click("#viewer button:text-is('Close')")
    elif way == "reload":
        page.reload()
    else:
        page.go_back()
    if way == "back and forward":
        page.go_forward()
    for _ in range(100):
        if page.evaluate("history.state") is None:
            break
        page.wait_for_timeout(50)
    page.evaluate("new Promise(requestAnimationFrame)")
    assert way == "reload" or page.evaluate("document.activeElement.className") == "picture"
    assert page.evaluate("history.state") is None and not page.is_visible("#viewer")
