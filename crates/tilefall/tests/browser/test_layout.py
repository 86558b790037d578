"""Every step of every kind of page, on each screen."""

import itertools
from collections.abc import Callable

import pytest
from conftest import SCREENS
from pages import KINDS
from playwright.sync_api import Page
from steps import steps_of

Box = dict[str, float]
# In pixels, for rounding and for the room that a font leaves around its letters.
SLACK = 1


def overlap(a: Box, b: Box) -> bool:
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return across > SLACK and down > SLACK


def is_within(inner: Box, outer: Box) -> bool:
    starts = all(inner[side] >= outer[side] - SLACK for side in ["left", "top"])
    return starts and all(inner[side] <= outer[side] + SLACK for side in ["right", "bottom"])


def height_of(box: Box) -> float:
    return box["bottom"] - box["top"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("screen", SCREENS)
def test_each_step_is_legible_and_fits(visit: Callable[..., Page], screen: str, kind: str) -> None:
    width, height = SCREENS[screen]
    window: Box = {"left": 0, "top": 0, "right": width, "bottom": height}
    steps = steps_of(visit(kind, screen))
    for step in steps:
        assert step["caption"]
        assert step["boards"]
        assert step["width"] <= width
        frames = [board["frame"] for board in step["boards"]]
        parts = [*step["above"], *frames, *step["below"], step["controls"]]
        assert all(is_within(part, window) for part in parts), step
        assert not any(overlap(*pair) for pair in itertools.combinations(parts, 2)), step
        assert sum(map(height_of, frames)) > 3 * height_of(step["controls"])
        for board in step["boards"]:
            assert is_within(board["drawing"], board["frame"]), step
            assert min(map(height_of, board["numbers"])) >= 11
            assert not any(overlap(*pair) for pair in itertools.pairwise(board["numbers"]))

    # Neither the controls nor a board that is shown whole may move from one step to the next.
    assert all(step["controls"] == steps[0]["controls"] for step in steps)
    whole = [step["boards"] for step in steps if not step["crop"]]
    corners = [boards[0]["corner"] for boards in whole if len(boards) == 1]
    assert all(corner == pytest.approx(corners[0], abs=0.1) for corner in corners)


def test_the_board_follows_the_window(visit: Callable[..., Page]) -> None:
    page = visit("popstar", "phone")
    size = page.viewport_size
    assert size
    page.set_viewport_size({"width": size["height"], "height": size["width"]})
    try:
        page.wait_for_function("() => document.querySelector('svg').clientWidth > innerHeight")
        controls = page.locator("nav").bounding_box()
        assert controls
        assert controls["y"] + controls["height"] <= size["width"]
    finally:
        page.set_viewport_size(size)
