"""Measure the steps a second of the SameGame vector environment, and of plain Python.

Both play the same actions on the same 15x15 boards in 5 colours, on one thread, and must earn
the same rewards. The actions are random legal ones, chosen before the clock starts.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

import gymnasium
import numpy as np
from numpy.typing import NDArray

import tilefall  # noqa: F401

NAME, SIDE = "tilefall/SameGame-v0", 15

Rows = list[list[int]]


class PlainSameGame:
    """SameGame in lists. Each column is a stack, lowest tile first."""

    def __init__(self, rows: Rows) -> None:
        self.columns = [list(column) for column in zip(*reversed(rows), strict=True)]

    def click(self, action: int) -> int:
        columns, x, y = self.columns, action % SIDE, SIDE - 1 - action // SIDE
        colour, group = columns[x][y], [(x, y)]
        columns[x][y] = 0
        for x, y in group:
            for i, j in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                if 0 <= i < len(columns) and 0 <= j < len(columns[i]) and columns[i][j] == colour:
                    columns[i][j] = 0
                    group.append((i, j))
        for x in {x for x, _ in group}:
            columns[x] = [tile for tile in columns[x] if tile]
        self.columns = [column for column in columns if column]
        return (len(group) - 2) ** 2 + (0 if self.columns else 1000)

    def step(self, action: int) -> tuple[Rows, int, bool, list[bool]]:
        """Click, and return what the environment does: board, reward, ending and mask."""
        reward = self.click(action)
        rows, mask, left = [[0] * SIDE for _ in range(SIDE)], [False] * SIDE**2, list[int]()
        for x, column in enumerate(self.columns):
            for y, tile in enumerate(column):
                rows[SIDE - 1 - y][x] = tile
                at = (SIDE - 1 - y) * SIDE + x
                if y and column[y - 1] == tile:
                    mask[at] = mask[at + SIDE] = True
                if y < len(left) and left[y] == tile:
                    mask[at] = mask[at - 1] = True
            left = column
        return rows, reward, not any(mask), mask


@dataclass
class Recording:
    """The actions of a vector environment, with each of its episodes' board and actions."""

    actions: list[NDArray[np.intp]]
    episodes: list[tuple[Rows, list[int]]]
    points: float


def record(boards: int, steps: int) -> Recording:
    envs, random = gymnasium.make_vec(NAME, boards), np.random.default_rng(1)
    observations, info = envs.reset(seed=1)
    current = [(rows, list[int]()) for rows in observations.tolist()]
    recording, ended = Recording([], list(current), 0), np.zeros(boards, np.bool_)
    for _ in range(steps):
        actions = (info["action_mask"] + random.random((boards, SIDE**2))).argmax(1)
        observations, rewards, terminated, _, info = envs.step(actions)
        for index, action in enumerate(actions.tolist()):
            if ended[index]:
                current[index] = observations[index].tolist(), []
                recording.episodes.append(current[index])
            else:
                current[index][1].append(action)
        recording.actions.append(actions)
        recording.points += rewards.sum()
        ended = terminated
    return recording


def time_vector(recording: Recording) -> float:
    envs = gymnasium.make_vec(NAME, len(recording.actions[0]))
    envs.reset(seed=1)
    start = time.process_time()
    points = sum(envs.step(actions)[1].sum() for actions in recording.actions)
    seconds = time.process_time() - start
    assert points == recording.points
    return seconds


def time_plain(recording: Recording, *, observe: bool) -> float:
    start, points = time.process_time(), 0
    for rows, actions in recording.episodes:
        game = PlainSameGame(rows)
        for action in actions:
            points += game.step(action)[1] if observe else game.click(action)
    seconds = time.process_time() - start
    assert points == recording.points
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=1024)
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    recording = record(options.boards, options.steps)
    # A step that restarts a board is timed, but is no move, so it is not counted.
    moves = sum(len(actions) for _, actions in recording.episodes)
    timers: dict[str, Callable[[], float]] = {
        "vector environment": lambda: time_vector(recording),
        "plain Python": lambda: time_plain(recording, observe=True),
        "plain Python, the click alone": lambda: time_plain(recording, observe=False),
    }
    rounds = [[timer() for timer in timers.values()] for _ in range(options.rounds)]
    medians = [statistics.median(seconds) for seconds in zip(*rounds, strict=True)]
    for name, seconds in zip(timers, medians, strict=True):
        print(f"{name:30} {moves / seconds:12,.0f} steps/s {seconds / medians[0]:6.0f}x the time")


if __name__ == "__main__":
    main()
