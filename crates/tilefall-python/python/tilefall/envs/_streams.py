"""The random number generators of a vector environment's games."""

import copy

import numpy as np
from gymnasium.utils import seeding


class Streams:
    """A generator for each game, with the seed that it was made from.

    Copying a generator costs as much as a hundred moves, and a search copies environments often.
    So a copy shares each generator with its original until either needs to draw from it.
    """

    def __init__(self, count: int) -> None:
        self._generators: list[np.random.Generator | None] = [None] * count
        self._seeds = [-1] * count
        self._is_own = [False] * count

    def __deepcopy__(self, memo: object) -> "Streams":
        self._is_own = [False] * len(self._is_own)
        other = Streams(len(self._is_own))
        other._generators = self._generators.copy()
        other._seeds = self._seeds.copy()
        return other

    def replace(self, index: int, generator: np.random.Generator, seed: int = -1) -> None:
        """Give a game another generator. Gymnasium writes an unknown seed as -1."""
        self._generators[index] = generator
        self._seeds[index] = seed
        self._is_own[index] = True

    def generator(self, index: int) -> np.random.Generator:
        """Return a game's generator, which the system seeds if nothing else has."""
        generator = self._generators[index]
        if generator is None:
            generator, seed = seeding.np_random()
            self.replace(index, generator, seed)
        elif not self._is_own[index]:
            generator = copy.deepcopy(generator)
            self.replace(index, generator, self._seeds[index])
        return generator

    def seed(self, index: int) -> int:
        """Return the seed of a game's generator."""
        if self._generators[index] is None:
            self.generator(index)
        return self._seeds[index]
