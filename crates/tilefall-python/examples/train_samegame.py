"""Train a masked policy on a small SameGame with NumPy alone, and compare it with random play.

A click's logit is a sum of weights, one for each of its features, and the mask keeps the softmax to
legal clicks. It learns by REINFORCE. Each board is played several times, and their mean score is
the baseline.
"""

import argparse
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import tilefall  # noqa: F401

Array = NDArray[Any]
Envs = gymnasium.vector.VectorEnv[Any, Any, Any]

COLOURS = 3
FEATURES = 6
LEVELS = 32
BOARDS = 64
TRIES = 8

rng = np.random.default_rng(1)


def group_sizes(boards: Array) -> Array:
    """Return the size of each cell's group, by spreading the lowest cell number through it."""
    labels = np.arange(boards.size).reshape(boards.shape)
    sides = [(np.s_[:, 1:], np.s_[:, :-1]), (np.s_[:, :, 1:], np.s_[:, :, :-1])]
    links = [(a, b, (boards[a] == boards[b]) & (boards[a] != 0)) for a, b in sides]
    while any(((labels[a] != labels[b]) & linked).any() for a, b, linked in links):
        for a, b, linked in links:
            np.minimum(labels[a], labels[b], out=labels[a], where=linked)
            np.minimum(labels[a], labels[b], out=labels[b], where=linked)
    return np.bincount(labels.ravel())[labels]


def features(boards: Array, mask: Array) -> Array:
    """Return the indices of the weights that apply to each legal click."""
    games, rows, columns = mask.reshape(boards.shape).nonzero()
    counts = (boards[..., None] == np.arange(1, COLOURS + 1)).sum(axis=(1, 2))[games]
    of_its_colour = counts[np.arange(len(games)), boards[games, rows, columns] - 1]
    share = 10 * of_its_colour // counts.sum(axis=1)
    rank = (counts > of_its_colour[:, None]).sum(axis=1)
    size = group_sizes(boards)[games, rows, columns]
    levels = np.stack([size, of_its_colour - size, share, rank, rows, columns], axis=1)
    indices: Array = levels.clip(max=LEVELS - 1) + LEVELS * np.arange(FEATURES)
    return indices


class Policy:
    def __init__(self) -> None:
        self.weights = np.zeros(FEATURES * LEVELS)
        self.squares = np.zeros_like(self.weights)
        self.history: list[tuple[Array, Array, Array]] = []

    def act(self, boards: Array, mask: Array) -> Array:
        """Sample a legal action for each board, and keep what its gradient needs."""
        indices = features(boards, mask)
        logits = np.full(mask.shape, -1e9)
        logits[mask] = self.weights[indices].sum(axis=1)
        actions: Array = (logits + rng.gumbel(size=mask.shape)).argmax(axis=1)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        slopes = np.eye(mask.shape[1])[actions] - odds / odds.sum(axis=1, keepdims=True)
        self.history.append((mask.nonzero()[0], indices, slopes[mask]))
        return actions

    def learn(self, advantages: Array, rate: float) -> None:
        """Make the actions of the better games likelier, by a step of RMSProp."""
        gradient = np.zeros_like(self.weights)
        for games, indices, slopes in self.history:
            pulls = (advantages[games] * slopes).repeat(FEATURES)
            gradient += np.bincount(indices.ravel(), pulls, len(gradient))
        self.history.clear()
        self.squares += 0.1 * (gradient**2 - self.squares)
        self.weights += rate * gradient / (np.sqrt(self.squares) + 1e-8)


def act_randomly(boards: Array, mask: Array) -> Array:
    actions: Array = (mask + rng.random(mask.shape)).argmax(axis=1)
    return actions


def make(games: int, side: int) -> Envs:
    name = "tilefall/SameGame-v0"
    return gymnasium.make_vec(name, games, width=side, height=side, colours=COLOURS)


def play(envs: Envs, boards: Array, act: Callable[[Array, Array], Array]) -> Array:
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


def train(side: int, updates: int) -> Policy:
    policy = Policy()
    envs = make(BOARDS * TRIES, side)
    for update in range(updates):
        boards = rng.integers(1, COLOURS + 1, (BOARDS, side, side), np.uint8)
        scores = play(envs, boards.repeat(TRIES, axis=0), policy.act).reshape(BOARDS, TRIES)
        advantages = scores - scores.mean(axis=1, keepdims=True)
        policy.learn(advantages.ravel(), rate=0.1 * (1 - update / updates))
        if update % 25 == 0:
            print(f"update {update}: mean score {scores.mean():.0f}")
    return policy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=8)
    parser.add_argument("--updates", type=int, default=150)
    parser.add_argument("--test-boards", type=int, default=4000)
    options = parser.parse_args()
    policy = train(options.side, options.updates)
    envs = make(options.test_boards, options.side)
    boards, _ = envs.reset(seed=1)
    trained = play(envs, boards, policy.act)
    random = play(envs, boards, act_randomly)
    margins = trained - random
    error = margins.std(ddof=1) / len(boards) ** 0.5
    print(f"on {len(boards)} new boards: policy {trained.mean():.0f}, random {random.mean():.0f}")
    print(f"margin: {margins.mean():.0f} points a game, standard error {error:.0f}")


if __name__ == "__main__":
    main()
