"""The three games as values: they compare, hash, copy, pickle, print, convert and draw."""

import copy
import pickle
from collections.abc import Callable
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from tilefall import SameGame, Shisen, Tsu, _draw, samegame_rules

Game = SameGame | Shisen | Tsu
SVG = "{http://www.w3.org/2000/svg}"


def move(game: Game) -> None:
    if isinstance(game, SameGame):
        game.click(max(game.groups(), key=lambda group: group.size).cell)
    elif isinstance(game, Shisen):
        game.remove(*game.pairs()[0])
    else:
        game.drop_pair((1, 2), game.reachable()[0])


STARTS: dict[str, Callable[[], Game]] = {
    "samegame": lambda: SameGame.random(seed=1, rules="popstar"),
    "large samegame": lambda: SameGame.random(20, 17, 12, seed=1),
    "shisen": lambda: Shisen.deal(seed=1, margin=True, gravity=True),
    "shisen without a margin": lambda: Shisen.deal(seed=1, margin=False),
    "tsu": lambda: Tsu("O.....\nRRGBYP"),
}


@pytest.fixture(params=STARTS)
def game(request: pytest.FixtureRequest) -> Game:
    started = STARTS[request.param]()
    move(started)
    return started


COPIERS: dict[str, Callable[[Game], Game]] = {
    "method": lambda game: game.copy(),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "oldest pickle": lambda game: pickle.loads(pickle.dumps(game, 0)),
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "repr": lambda game: eval(repr(game)),
}


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_is_equal_and_independent(game: Game, copier: str) -> None:
    other, cells = COPIERS[copier](game), game.to_numpy()
    assert other == game
    assert hash(other) == hash(game)
    move(other)
    assert other != game
    assert hash(other) != hash(game)
    assert np.array_equal(game.to_numpy(), cells)


def test_a_game_is_unequal_to_other_types(game: Game) -> None:
    others: list[object] = [None, str(game), Tsu("PPP..."), SameGame("1 1"), Shisen("1 1")]
    assert game not in others


def test_rules_are_part_of_a_position_and_the_score_is_not() -> None:
    played = SameGame("1 2\n1 2\n1 3")
    played.click((0, 0))
    assert played.score == 1
    assert played in {SameGame("2 .\n2 .\n3 .")}
    assert played != SameGame("2 .\n2 .\n3 .", rules="popstar")
    assert Shisen("1 1") != Shisen("1 1", margin=False)


def test_fields_with_the_same_cells_are_equal() -> None:
    field = Tsu("G.....\nRRRR..")
    field.resolve()
    assert field in {Tsu("G.....")}


def test_a_pickle_keeps_the_score_the_history_and_the_symbols() -> None:
    samegame, shisen = SameGame("RRRG"), Shisen("x y\nx y", gravity=True)
    start = shisen.copy()
    move(samegame)
    move(shisen)
    same_again, shisen_again = pickle.loads(pickle.dumps((samegame, shisen)))
    assert same_again.score == 1
    assert same_again._repr_svg_() == samegame._repr_svg_()
    assert [shisen_again.undo(), shisen_again.undo()] == [True, False]
    assert shisen_again._repr_svg_() == start._repr_svg_()


@pytest.mark.parametrize(
    "rows", [[[0]], [[12]], [[12], [34]], [[0], [7]], [[0, 0], [0, 0]], [[2, 2], [1, 2], [2, 1]]]
)
@pytest.mark.parametrize("kind", [SameGame, Shisen])
def test_an_odd_shape_reads_back(kind: type[SameGame | Shisen], rows: list[list[int]]) -> None:
    assert eval(repr(kind.from_numpy(rows))).to_numpy().tolist() == rows


def test_arrays_are_copies_with_the_top_row_first(game: Game) -> None:
    array = game.to_numpy()
    assert array.shape == game.shape
    assert np.array_equal(np.asarray(game, np.int64), array)
    assert np.array_equal(type(game).from_numpy(array).to_numpy(), array)
    array[:] = 0
    assert game.to_numpy()[-1].any()


@pytest.mark.parametrize("dtype", ["int8", "uint64", ">i4"])
def test_any_integer_type_and_memory_layout_is_read(dtype: str) -> None:
    array = np.array([[1, 2, 3], [4, 5, 6]], dtype)
    for view in array, array.T, array[::-1, ::2]:
        assert SameGame.from_numpy(view).to_numpy().tolist() == view.tolist()


def test_a_drawing_has_each_tile_in_its_place() -> None:
    labels = fromstring(SameGame("R.\nGB")._repr_svg_() or "").iter(f"{SVG}text")
    places = {label.text: (label.get("x"), label.get("y")) for label in labels}
    assert places == {"R": ("14", "14"), "G": ("14", "42"), "B": ("42", "42")}


def test_every_game_draws_all_its_tiles(game: Game) -> None:
    labels = fromstring(game._repr_svg_() or "").findall(f"{SVG}text")
    assert len(labels) == np.count_nonzero(game)


@pytest.mark.parametrize("token", ["<", ">", "&", "west", "東"])
@pytest.mark.parametrize("kind", [SameGame, Shisen])
def test_a_drawing_keeps_text_as_text(kind: type[SameGame | Shisen], token: str) -> None:
    # No text has punctuation as a tile, but a pickle may.
    reduced = kind("1 2\n2 1").__reduce__()
    assert isinstance(reduced, tuple)
    restore, arguments = reduced
    symbols = {1: token, 2: "east"}
    game = restore(*(symbols if isinstance(part, dict) else part for part in arguments))
    root = fromstring(game._repr_svg_() or "")
    assert {element.tag for element in root} == {f"{SVG}rect", f"{SVG}text"}
    assert [label.text for label in root.iter(f"{SVG}text")] == [token, "east", "east", token]


def test_no_symbol_can_become_markup() -> None:
    symbol = "</text><b>&amp;"
    root = fromstring(_draw.svg([[1]], {1: symbol}, is_tsu=False) or "")
    assert [label.text for label in root.iter(f"{SVG}text")] == [symbol]


def test_a_character_that_xml_lacks_is_spelt_out() -> None:
    root = fromstring(Shisen("\uffff a\na \uffff")._repr_svg_() or "")
    assert root.findtext(f"{SVG}text") == r"\uffff"


def test_a_huge_board_is_left_to_its_text() -> None:
    assert SameGame.random(65, 64, seed=1)._repr_svg_() is None


def test_rules_of_ones_own_are_kept() -> None:
    rules = samegame_rules("schadd", score="n(n-1)/2", clear_bonus=7)
    walled = Shisen("1 1 #\n# 2 2", gravity="right", walls=True)
    for game in SameGame("RRR", rules), walled:
        assert pickle.loads(pickle.dumps(game)) == game
        assert eval(repr(game)) == game
    assert SameGame("RRR", rules).solve().score == 10
    assert (walled.gravity, walled.remaining, str(walled)) == ("right", 4, "1 1 #\n# 2 2")
    with pytest.raises(ValueError, match="overflow"):
        SameGame.random(256, 256, seed=1, rules=samegame_rules(score="32767n^3"))
    with pytest.raises(ValueError, match="gravity must be one of"):
        Shisen("1 1", gravity="sideways")  # type: ignore[arg-type]
