"""Reads the arguments of a vector environment's `reset`, and shares them out among its games."""

import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilefall.envs._single import Env, Info

Flags: TypeAlias = NDArray[np.bool_]
Seed: TypeAlias = int | Sequence[int | None] | None


def seeds_of(seed: Seed, count: int) -> list[int | None]:
    """Return each game's seed: `seed + i`, or `seed[i]`."""
    if seed is None:
        return [None] * count
    if not isinstance(seed, Sequence | np.ndarray):
        first = operator.index(seed)
        return list(range(first, first + count))
    if len(seed) != count:
        raise ValueError(f"expected {count} seeds, not {len(seed)}")
    return [None if each is None else operator.index(each) for each in seed]


def chosen_by(reset_mask: object, count: int) -> Flags:
    """Return which games to reset, which without a mask is all."""
    if reset_mask is None:
        return np.ones(count, np.bool_)
    chosen = np.array(reset_mask)
    if chosen.shape != (count,) or chosen.dtype != np.bool_:
        raise ValueError(f"reset_mask must be {count} booleans, not {chosen.dtype} {chosen.shape}")
    return chosen


def starts_of(single: Env[Any], options: Info, indices: list[int], count: int) -> list[Info]:
    """Return the checked options of each game in `indices`."""
    single._refuse_unknown(options)
    starts: list[Info] = [{} for _ in indices]
    for name, value in options.items():
        if not is_for_each_game(value):
            checked = single._read({name: value})
            for start in starts:
                start.update(checked)
            continue
        if len(value) != count:
            raise ValueError(f"expected one {name!r} for each of {count} games, not {len(value)}")
        for index, start in zip(indices, starts, strict=True):
            try:
                start.update(single._read({name: value[index]}))
            except ValueError as error:
                raise ValueError(f"game {index}: {error}") from None
    return starts


def is_for_each_game(value: object) -> bool:
    """Tell a list of values from one value. A board, a field and pairs all have two dimensions."""
    if not isinstance(value, Sequence) and not (isinstance(value, np.ndarray) and value.ndim > 0):
        return False
    return len(value) > 0 and (value[0] is None or np.ndim(value[0]) == 2)
