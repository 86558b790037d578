"""Train a masked policy on a small SameGame with NumPy alone, and compare it with random play.

A network with one hidden layer rates each legal click, and a softmax over those is the policy. It
learns by REINFORCE. Each board is played several times, and their mean score is the baseline.
"""

import argparse
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import tilefall  # noqa: F401

Array = NDArray[Any]

SIDE = 6
CELLS = SIDE * SIDE
COLOURS = 3
HIDDEN = 64
BOARDS = 64
TRIES = 8
TEST_BOARDS = 4000

rng = np.random.default_rng(1)


def features(boards: Array, mask: Array) -> Array:
    """Describe each legal click by its cell, the tiles of its colour, and all the other tiles."""
    games, cells = mask.nonzero()
    tiles = boards.reshape(-1, CELLS)[games]
    same = tiles == tiles[np.arange(len(cells)), cells, None]
    parts = [np.eye(CELLS, dtype=np.bool_)[cells], same, (tiles != 0) & ~same]
    return np.hstack(parts).astype(np.float32)


class Policy:
    def __init__(self) -> None:
        self.weights = [rng.normal(0, 0.1, (3 * CELLS, HIDDEN)).astype(np.float32)]
        self.weights.append(np.zeros(HIDDEN, np.float32))
        self.squares = [np.zeros_like(weights) for weights in self.weights]
        self.history: list[tuple[Array, Array, Array, Array]] = []

    def act(self, boards: Array, mask: Array) -> Array:
        """Sample a legal action for each board, and keep what its gradient needs."""
        inputs = features(boards, mask)
        hidden = np.maximum(inputs @ self.weights[0], 0)
        logits = np.full(mask.shape, -1e9)
        logits[mask] = hidden @ self.weights[1]
        actions: Array = (logits + rng.gumbel(size=mask.shape)).argmax(axis=1)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        slopes = np.eye(CELLS)[actions] - odds / odds.sum(axis=1, keepdims=True)
        self.history.append((mask.nonzero()[0], inputs, hidden, slopes[mask]))
        return actions

    def learn(self, advantages: Array, rate: float) -> None:
        """Make the actions of the better games likelier, by a step of RMSProp."""
        gradients = [np.zeros_like(weights) for weights in self.weights]
        for games, inputs, hidden, slopes in self.history:
            pulls = (advantages[games] * slopes).astype(np.float32)
            gradients[0] += (inputs.T * pulls) @ (hidden > 0) * self.weights[1]
            gradients[1] += pulls @ hidden
        self.history.clear()
        for weights, squares, gradient in zip(self.weights, self.squares, gradients, strict=True):
            squares += 0.1 * (gradient**2 - squares)
            weights += rate * gradient / (np.sqrt(squares) + 1e-8)


def act_randomly(boards: Array, mask: Array) -> Array:
    actions: Array = (mask + rng.random(mask.shape)).argmax(axis=1)
    return actions


def make(games: int) -> gymnasium.vector.VectorEnv[Any, Any, Any]:
    name = "tilefall/SameGame-v0"
    return gymnasium.make_vec(name, games, width=SIDE, height=SIDE, colours=COLOURS)


def play(
    envs: gymnasium.vector.VectorEnv[Any, Any, Any],
    boards: Array,
    act: Callable[[Array, Array], Array],
) -> Array:
    """Play each board to its end, and return the scores."""
    boards, info = envs.reset(options={"board": boards})
    scores = np.zeros(len(boards))
    playing = np.ones(len(boards), np.bool_)
    while playing.any():
        actions = act(boards, (info["action_mask"] == 1) & playing[:, None])
        boards, rewards, terminated, _, info = envs.step(actions)
        scores += rewards * playing
        playing &= ~terminated
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=800)
    updates = parser.parse_args().updates
    policy = Policy()
    envs = make(BOARDS * TRIES)
    for update in range(updates):
        boards = rng.integers(1, COLOURS + 1, (BOARDS, SIDE, SIDE), np.uint8)
        scores = play(envs, boards.repeat(TRIES, axis=0), policy.act).reshape(BOARDS, TRIES)
        advantages = scores - scores.mean(axis=1, keepdims=True)
        policy.learn(advantages.ravel(), rate=0.02 * (1 - update / updates))
        if update % 100 == 0:
            print(f"update {update}: mean score {scores.mean():.0f}")

    envs = make(TEST_BOARDS)
    boards, _ = envs.reset(seed=1)
    trained = play(envs, boards, policy.act)
    random = play(envs, boards, act_randomly)
    margins = trained - random
    error = margins.std(ddof=1) / TEST_BOARDS**0.5
    print(f"on {TEST_BOARDS} new boards: policy {trained.mean():.0f}, random {random.mean():.0f}")
    print(f"margin: {margins.mean():.0f} points a game, standard error {error:.0f}")


if __name__ == "__main__":
    main()
