"""The keys, the buttons and the address."""

from collections.abc import Callable

import pytest
from playwright.sync_api import Page, expect


def expect_step(page: Page, number: int) -> None:
    expect(page.locator("#position")).to_have_text(f"{number} / 7")


@pytest.mark.parametrize("control", ["#speed", "#slider", "#last"])
def test_the_keys_work_the_game_from_any_control(visit: Callable[..., Page], control: str) -> None:
    page = visit("replay shisen")
    page.select_option("#speed", "0.5")
    page.focus(control)
    for key, number in [("ArrowRight", 2), ("End", 7), ("ArrowLeft", 6), ("Home", 1)]:
        page.keyboard.press(key)
        expect_step(page, number)
    for label in ["Pause", "Play"]:
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_text(label)
    expect(page.locator("#speed")).to_have_value("0.5")


def test_the_keyboard_still_chooses_the_speed(visit: Callable[..., Page]) -> None:
    page = visit("replay shisen")
    page.focus("#speed")
    for key, speed in [("ArrowDown", "2"), ("+", "4"), ("-", "2")]:
        page.keyboard.press(key)
        expect(page.locator("#speed")).to_have_value(speed)


def test_the_buttons_work_by_touch(visit: Callable[..., Page]) -> None:
    page = visit("replay shisen", "short phone")
    for button, number in [("#last", 7), ("#back", 6), ("#first", 1), ("#forward", 2)]:
        page.tap(button)
        expect_step(page, number)
    page.select_option("#speed", "10")
    page.tap("#play")
    expect_step(page, 7)
    expect(page.locator("#play")).to_have_text("Play")


def test_a_reload_keeps_the_step(visit: Callable[..., Page]) -> None:
    page = visit("replay shisen")
    for key, number in [("End", 7), ("ArrowLeft", 6), ("Home", 1)]:
        page.keyboard.press(key)
        page.reload()
        expect_step(page, number)


def test_the_address_catches_up_with_many_steps(visit: Callable[..., Page]) -> None:
    page = visit("replay shisen")
    page.evaluate("""() => {
        for (const key of [...Array(150).fill(["End", "Home"]).flat(), "ArrowRight"]) {
            document.dispatchEvent(new KeyboardEvent("keydown", { key }));
        }
    }""")
    page.wait_for_url("**/page.html#step=2")


def test_any_address_shows_a_step(visit: Callable[..., Page]) -> None:
    page = visit("replay shisen")
    address = page.url
    for fragment, number in [("step=3", 3), ("step=99", 7), ("step=0", 1), ("step=x", 1)]:
        page.goto(f"{address}#{fragment}")
        expect_step(page, number)
