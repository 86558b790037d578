"""One headless Chromium for all the tests, and each kind of page written once."""

import functools
import os
from collections.abc import Callable, Iterator

import pytest
from pages import KINDS
from playwright.sync_api import Browser, Page, sync_playwright

SCREENS = {"desktop": (1280, 720), "phone": (375, 667), "short phone": (360, 560)}


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = os.environ["CHROMIUM"]
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def address_of(tmp_path_factory: pytest.TempPathFactory) -> Callable[[str], str]:
    return functools.cache(lambda kind: KINDS[kind].write(tmp_path_factory.mktemp("page")).as_uri())


@pytest.fixture(scope="session")
def tab_of(browser: Browser) -> Callable[[str], Page]:
    @functools.cache
    def tab(screen: str) -> Page:
        width, height = SCREENS[screen]
        page = browser.new_page(
            viewport={"width": width, "height": height},
            is_mobile=screen != "desktop",
            has_touch=screen != "desktop",
        )
        page.set_default_timeout(20_000)
        return page

    return tab


@pytest.fixture
def visit(
    tab_of: Callable[[str], Page], address_of: Callable[[str], str]
) -> Iterator[Callable[..., Page]]:
    """Open a kind of page on a screen. The test fails if its script does."""
    tabs = []
    errors: list[object] = []

    def note(error: object) -> None:
        errors.append(error)

    def visit(kind: str, screen: str = "desktop") -> Page:
        page = tab_of(screen)
        page.on("pageerror", note)
        tabs.append(page)
        page.goto(address_of(kind))
        return page

    yield visit
    for page in tabs:
        page.remove_listener("pageerror", note)
    assert errors == []
