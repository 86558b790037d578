"""Registers the environments with Gymnasium."""

import copy
import inspect
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec


class NativeSpec(EnvSpec):
    """The spec of an environment with a native vector form, for which all of `make_vec` works.

    `make_vec` chooses the native form wherever there is one, and then refuses `wrappers` and
    `vector_kwargs` before it calls any entry point. But it first copies the spec, and lets the
    copy's `kwargs` override its own arguments. So the copy, a plain `EnvSpec`, hands the autoreset
    mode to the native form, and chooses "sync" for what only single environments can do.
    """

    def __deepcopy__(self, memo: dict[int, Any]) -> EnvSpec:
        spec = EnvSpec.__new__(EnvSpec)
        vars(spec).update(copy.deepcopy(vars(self), memo))
        frame = inspect.currentframe()
        caller = frame and frame.f_back and frame.f_back.f_back
        if caller and caller.f_code is gymnasium.make_vec.__code__:
            spec.kwargs |= overrides_for(caller.f_locals)
        return spec


def overrides_for(arguments: dict[str, Any]) -> dict[str, Any]:
    """Return what to change in these arguments of `make_vec`."""
    mode = arguments.get("vectorization_mode")
    vector_kwargs = arguments.get("vector_kwargs") or {}
    if arguments.get("wrappers") or vector_kwargs.keys() - {"autoreset_mode"}:
        return {"vectorization_mode": "sync"} if mode is None else {}
    if vector_kwargs and getattr(mode, "value", mode) in (None, "vector_entry_point"):
        return {"vector_kwargs": {}, **vector_kwargs}
    return {}


def register() -> None:
    """Add the three environments to Gymnasium's registry."""
    # A registered limit on steps is one number for all boards, so `_make` sets those that vary.
    for name, single, vector, steps in (
        ("SameGame", "._make:make_samegame", "._make:make_samegame_vector", None),
        ("Shisen", "._make:make_shisen", "._make:make_shisen_vector", None),
        ("Tsu", ":TsuEnv", ":TsuVectorEnv", 128),
    ):
        spec = NativeSpec(
            f"tilefall/{name}-v0",
            entry_point=f"tilefall.envs{single}",
            vector_entry_point=f"tilefall.envs{vector}",
            max_episode_steps=steps,
        )
        gymnasium.registry[spec.id] = spec
