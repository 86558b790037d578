"""What the pages say and draw."""

from collections.abc import Callable

import pytest
from playwright.sync_api import Page
from steps import steps_of


@pytest.mark.parametrize(
    ("kind", "phrases"),
    [
        ("nazo", ["columns 1 and 2,", "columns 3 and 4,", "column 5,"]),
        ("verify, wrong field", ["column 2 with G (colour 2) to its right, in column 3,"]),
        ("link", ["the tiles 1 and 2 differ", "the first cell is empty", "two turns is blocked"]),
        ("verify, wrong path", ["not linked, because the tiles 1 and 2 differ"]),
        ("uva710", ["segments.", "is blocked, so the answer is impossible"]),
        ("boj11559", ["in groups of 4 or more", "The rest fall", "so the chain is over"]),
        ("verify, wrong score", ["No tile has to fall."]),
        ("solve shisen", ["the board after the last move"]),
    ],
)
def test_captions(visit: Callable[..., Page], kind: str, phrases: list[str]) -> None:
    captions = "\n".join(step["caption"] for step in steps_of(visit(kind)))
    for phrase in phrases:
        assert phrase in captions


@pytest.mark.parametrize("kind", ["replay shisen", "shisen, walls and gravity", "solve samegame"])
def test_a_won_game_ends_on_the_cleared_board(visit: Callable[..., Page], kind: str) -> None:
    last = steps_of(visit(kind))[-1]
    assert last["boards"][0]["tiles"] == ""
    assert last["caption"].endswith("The board is cleared.")
    assert "fall" not in last["caption"]


def test_a_game_without_moves_shows_its_board(visit: Callable[..., Page]) -> None:
    [step] = steps_of(visit("shisen, unsolvable"))
    assert step["boards"][0]["tiles"] == "A B B A"


def test_tiles_move_the_way_that_gravity_pulls(visit: Callable[..., Page]) -> None:
    assert steps_of(visit("shisen, walls and gravity"))[2]["moves"] == ["translate(80px, 0px)"]
    assert steps_of(visit("chain"))[2]["moves"] == ["translate(0px, -40px)"]


@pytest.mark.parametrize(
    ("kind", "fault", "marked"),
    [
        ("verify, wrong score", "score is 7, and should be 1", ['"score":1', '"score":7']),
        (
            "verify, wrong cell",
            "board has 1 instead of 2 at [1, 1]",
            ['"board":[[2,0,0],[3,2,0]]', '"board":[[2,0,0],[3,1,0]]'],
        ),
        (
            "verify, tall board",
            "board has 3 rows, and should have 2",
            ['"board":[[2,0,0],[3,2,0]]', '"board":[[2,0,0],[3,2,0],[0,0,0]]'],
        ),
        ("stress, wrong answer", "line 1: expected YES for query 1, found <b>`s", ["YES", "<b>`s"]),
    ],
)
def test_a_failure_names_what_differs(
    visit: Callable[..., Page], kind: str, fault: str, marked: list[str]
) -> None:
    page = visit(kind)
    assert page.inner_text("#fault") == fault
    assert page.locator("#outputs mark").all_inner_texts() == marked
    step, count = page.inner_text("#position").split(" / ")
    assert step == count


def test_the_report_of_a_missing_reply_has_no_backticks(visit: Callable[..., Page]) -> None:
    page = visit("verify, no reply")
    assert page.inner_text("#fault code") == "oops"
    assert "`" not in page.inner_text("body")


def test_a_plan_is_not_compared_with_another(visit: Callable[..., Page]) -> None:
    page = visit("stress, wrong plan")
    assert page.locator("figcaption").all_inner_texts() == ["One right output", "Actual"]
    assert page.locator("#outputs mark").count() == 0


@pytest.mark.parametrize(
    ("kind", "boards"),
    [
        # The cells, the tiles, the marked cells and the cells of a path, of each board.
        ("verify, wrong score", [(6, "2 3 2", 0, 0)]),
        ("verify, wrong cell", [(6, "2 3 2", 1, 0), (6, "2 3 1", 1, 0)]),
        ("verify, narrow board", [(6, "2 3 2", 2, 0), (4, "2 3 2", 2, 0)]),
        ("verify, wide board", [(6, "2 3 2", 2, 0), (8, "2 3 2", 2, 0)]),
        ("verify, wrong path", [(6, "1 2 1 2 3 3", 2, 0), (6, "1 2 1 2 3 3", 2, 3)]),
    ],
)
def test_two_boards_are_shown_only_if_they_differ(
    visit: Callable[..., Page], kind: str, boards: list[tuple[int, str, int, int]]
) -> None:
    shown = steps_of(visit(kind))[-1]["boards"]
    keys = ["cells", "tiles", "marks", "paths"]
    assert [tuple(board[key] for key in keys) for board in shown] == boards
