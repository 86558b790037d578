"""Replays the protocol's vectors, whose replies are the reference's, through the bindings."""

import json
import os
import subprocess
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from tilefall import SameGame, Shisen, Tsu, samegame_rules

Message = dict[str, Any]
Engine = Callable[[Message], Message]

DEBUG_BUILD = Path(__file__).parents[3] / "target/debug/tilefall"


class SameGameEngine:
    def __call__(self, request: Message) -> Message:
        reply: Message = {}
        if request["op"] == "load":
            parts = request.keys() & {"score", "clear_bonus", "leftover_penalty"}
            rules = samegame_rules(request["rules"], **{part: request[part] for part in parts})
            self.game = SameGame.from_numpy(request["board"], rules)
        else:
            reply = self.game.click(request["cell"])._asdict()
        return reply | {
            "board": self.game.to_numpy().tolist(),
            "total": self.game.score,
            "finished": self.game.is_over,
            "moves": len(self.game.moves()),
        }


class TsuEngine:
    def __call__(self, request: Message) -> Message:
        reply: Message = {}
        if request["op"] == "load":
            self.field = Tsu.from_numpy(request["board"])
        else:
            pair = request["axis"], request["child"]
            self.field.drop_pair(pair, (request["column"], request["rotation"]))
            reply = self.field.resolve()._asdict()
        return reply | {"board": self.field.to_numpy().tolist(), "lost": self.field.is_lost}


class ShisenEngine:
    def __call__(self, request: Message) -> Message:
        reply: Message = {}
        if request["op"] == "load":
            self.game = Shisen.from_numpy(
                request["board"],
                margin=request["margin"],
                gravity=request.get("direction") or request["gravity"],
                wall=request.get("wall"),
            )
        elif request["op"] == "query":
            reply = {"linked": self.game.path(request["from"], request["to"]) is not None}
        else:
            self.game.remove(request["from"], request["to"])
        return reply | {"board": self.game.to_numpy().tolist(), "pairs": len(self.game.pairs())}


SAMEGAME_KEYS = {"board", "finished", "moves", "removed", "score", "total"}
TSU_KEYS = {"board", "chains", "lost", "score"}
SHISEN_KEYS = {"board", "linked", "pairs"}

RUNS: dict[str, tuple[Callable[[], Engine], set[str]]] = {
    "samegame --rules standard": (SameGameEngine, SAMEGAME_KEYS),
    "samegame --rules schadd": (SameGameEngine, SAMEGAME_KEYS),
    "samegame --rules tatham": (SameGameEngine, SAMEGAME_KEYS),
    "samegame --rules tatham-s1": (SameGameEngine, SAMEGAME_KEYS),
    "samegame --score n^2-3n+4 --clear-bonus 9 --leftover-penalty 3n": (
        SameGameEngine,
        SAMEGAME_KEYS,
    ),
    "popstar": (SameGameEngine, SAMEGAME_KEYS),
    "tsu": (TsuEngine, TSU_KEYS),
    "link": (ShisenEngine, SHISEN_KEYS),
    "link --no-margin": (ShisenEngine, SHISEN_KEYS),
    "link --gravity": (ShisenEngine, SHISEN_KEYS),
    "link --gravity=left --walls": (ShisenEngine, SHISEN_KEYS),
    "link --no-margin --gravity": (ShisenEngine, SHISEN_KEYS),
}


@pytest.mark.parametrize("arguments", RUNS)
def test_the_bindings_give_the_references_replies(arguments: str) -> None:
    command = os.environ.get("TILEFALL", DEBUG_BUILD)
    assert Path(command).is_file(), "run `cargo build -p tilefall`, or set TILEFALL to the command"
    vectors = subprocess.check_output([command, "vectors", *arguments.split(), "--cases", "100"])
    start, keys = RUNS[arguments]
    engine, compared = start(), Counter[str]()
    for number, vector in enumerate(map(json.loads, vectors.splitlines()), 1):
        reply = engine(vector["request"])
        assert {key: reply[key] for key in vector["reply"]} == vector["reply"], f"line {number}"
        compared.update(vector["reply"].keys())
    assert set(compared) == keys
    assert min(compared.values()) >= 100
