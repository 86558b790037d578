"""The types of what the games take and return. Pickles name this module, so it stays."""

from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from tilefall._native import Tsu

Cell: TypeAlias = tuple[int, int]
"""A row and a column, from 0 at the top left."""

Gravity: TypeAlias = bool | Literal["down", "up", "left", "right"]
"""Whether Shisen-Sho tiles fall down, or the side that they fall to."""

Rotation: TypeAlias = Literal["up", "right", "down", "left"]
"""The side of a pair's axis on which its child is."""

Rules: TypeAlias = str
"""A way to score SameGame: the name of a rule set, or what `samegame_rules` returns."""


class Group(NamedTuple):
    """Two or more connected tiles of one colour, of which `cell` is the lowest on the left."""

    cell: Cell
    size: int
    colour: int


class Click(NamedTuple):
    """The number of tiles that a click removed, and its points without any closing bonus."""

    removed: int
    score: int


class Solution(NamedTuple):
    """The best SameGame line that a search found.

    Clicking `moves` in order ends the game with this `score` and `remaining` tiles. It is
    `proven` if no line is better. `nodes` is about how many positions the search saw.
    """

    moves: list[Cell]
    score: int
    remaining: int
    proven: bool
    nodes: int


class Chain(NamedTuple):
    """The length of a Tsu chain in steps, which is 0 if nothing popped, and its points."""

    chains: int
    score: int


class Advice(NamedTuple):
    """The best Tsu `placement`, and the plan behind it.

    The plan's `moves` are `(pair, placement)`, from this one to the one that fires `chain`. The
    last `guessed` of them use pairs that may not come. It is `doomed` if every line loses within
    the given pairs. `nodes` is how many positions the search saw.
    """

    placement: tuple[int, Rotation]
    moves: list[tuple[tuple[int, int], tuple[int, Rotation]]]
    guessed: int
    chain: Chain
    doomed: bool
    nodes: int


class Player(NamedTuple):
    """One side of a `TsuMatch`.

    `pairs` are the one in hand and the next two, and `moves` counts those that were placed.
    `waiting` is the garbage in the tray. The next chain's attack gains `carried_points`: those too
    few for one more garbage puyo, and 2,100 after an all clear.
    """

    field: "Tsu"
    pairs: list[tuple[int, int]]
    moves: int
    waiting: int
    carried_points: int


class Turn(NamedTuple):
    """What a move of a `TsuMatch` did.

    Its chain `cancelled` garbage that waited, and `sent` the rest of its attack. With no chain,
    `fallen` is the garbage that fell on each column, with any that had no room.
    """

    chains: int
    score: int
    all_clear: bool
    cancelled: int
    sent: int
    fallen: tuple[int, ...]


class Verdict(NamedTuple):
    """Whether a Shisen-Sho board can be cleared, and the pairs that do it, in order.

    `solvable` is `None` if the budget ran out before the search could decide.
    """

    solvable: bool | None
    moves: list[tuple[Cell, Cell]]


class Answers(NamedTuple):
    """The answers of a Nazo puzzle. Unless the search is `complete`, there may be more."""

    # It hides the method that tuples have for counting their items.
    count: int  # type: ignore[assignment]
    complete: bool
    solutions: list[str]


class Replay(NamedTuple):
    """Whether moves solve a Nazo puzzle, and the step, from 1, at which they win or fail."""

    solved: bool
    status: Literal["solved", "missed", "lost", "unreachable", "unplaced"]
    step: int
