"""Writes each kind of page with the `tilefall` command, as a user would."""

import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

TILEFALL = os.environ["TILEFALL"]


@dataclass
class Kind:
    """A shell command that writes `page.html`, and the files that it reads."""

    command: str
    files: dict[str, str] = field(default_factory=dict)
    exit_code: int = 0

    def write(self, folder: Path) -> Path:
        for name, text in self.files.items():
            (folder / name).write_text(text, encoding="utf-8")
        path = f"{Path(TILEFALL).parent}{os.pathsep}{os.environ['PATH']}"
        ran = subprocess.run(
            self.command,
            shell=True,
            cwd=folder,
            env={**os.environ, "PATH": path},
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert ran.returncode == self.exit_code, ran
        return folder / "page.html"


def shown(problem: str, options: str = "") -> Kind:
    return Kind(f"tilefall gen {problem} {options} | tilefall show {problem} --html page.html")


def wrong_engine(game: str, requests: str, edit: str) -> Kind:
    """Replay requests in an engine whose replies a `sed` script spoils."""
    return Kind(
        f"tilefall verify {game} --replay requests --html page.html -- sh engine",
        {"requests": requests, "engine": f"tilefall serve | sed -u -E '{edit}'"},
        exit_code=1,
    )


def wrong_program(problem: str, script: str) -> Kind:
    command = f"tilefall stress {problem} --small --html page.html -- sh program"
    return Kind(command, {"program": script}, exit_code=1)


# The click empties the last column, and leaves [[2,0,0],[3,2,0]].
SAMEGAME = """{"op":"load","version":1,"game":"samegame","board":[[2,1,1],[3,2,1]]}
{"op":"click","cell":[0,1]}
"""
LINK = """{"op":"load","version":1,"game":"link","margin":true,"board":[[1,2,1],[2,3,3]]}
{"op":"query","from":[0,0],"to":[0,1]}
{"op":"query","from":[0,0],"to":[0,2]}
"""
TSU = f"""{{"op":"load","version":1,"game":"tsu","board":{[[0] * 6] * 13}}}
{{"op":"drop","axis":1,"child":2,"column":2,"rotation":"right"}}
"""

KINDS = {
    "popstar": shown("popstar", "--moves 4"),
    "popstar, cropped": Kind(
        "tilefall gen popstar --size 200 --moves 2 | tilefall show popstar --html page.html"
    ),
    "samegame": Kind("tilefall gen samegame | tilefall show samegame --limit 3 --html page.html"),
    "puyo": shown("puyo"),
    "puyo, growing": Kind("tilefall show puyo in --html page.html", {"in": "2 2 3\n0 0\n1 0\n"}),
    "link": Kind(
        "tilefall show link in --html page.html",
        {"in": "3 3\n1 2 1\n0 3 0\n2 3 0\n4\n1 1 1 2\n2 1 1 1\n1 1 1 3\n2 2 3 2\n0 0\n"},
    ),
    "link, cropped": Kind(
        "tilefall gen link --size 300 --moves 2 | tilefall show link --html page.html"
    ),
    "boj11559": shown("boj11559"),
    "mooyo": shown("mooyo"),
    "uva710": shown("uva710"),
    "solve samegame": Kind(
        "tilefall solve samegame board --html page.html", {"board": "RGG\nRGB\nRBB\n"}
    ),
    "replay samegame": Kind(
        "tilefall replay samegame board 0,0 --html page.html",
        {"board": "RGBYRGBYRGBYRGBYRGBY\nGBYRGBYRGBYRGBYRGBYR\n" * 9 + "R" * 20 + "\n"},
    ),
    # The first two pairs are joined through the margin, above the board and below it.
    "replay shisen": Kind(
        "tilefall replay shisen board 1 1 1 4 4 1 4 4 1 2 4 2 1 3 4 3 2 1 3 4 --html page.html",
        {"board": "A C D A\nE . . .\n. . . E\nB C D B\n"},
    ),
    "solve shisen": Kind(
        "tilefall deal shisen --size 18x8 | tilefall solve shisen --hint --html page.html"
    ),
    "shisen, walls and gravity": Kind(
        "tilefall solve shisen board --walls --gravity=left --html page.html",
        {"board": "A A B #\nC C B #\n"},
    ),
    "shisen, unsolvable": Kind(
        "tilefall solve shisen board --html page.html", {"board": "A B\nB A\n"}
    ),
    "chain": Kind("tilefall chain field --html page.html", {"field": "G.....\nRRRR..\nGGGB..\n"}),
    "solve tsu": Kind(
        "tilefall solve tsu field --pairs RG,BY --nodes 20 --html page.html", {"field": "RRGB..\n"}
    ),
    "nazo": Kind(
        "tilefall replay nazo field 12 43 5N --pairs RG,BY,YY --goal 'chain of 1' --html page.html",
        {"field": "......\n"},
        exit_code=1,
    ),
    "stress, wrong answer": wrong_program("link", "tilefall run link | sed 's/YES/<b>`s/'"),
    "stress, wrong plan": wrong_program("puyo", "printf '1\\n1 1 1 1\\n'"),
    "stress, crash": wrong_program("popstar", "exit 3"),
    "verify, wrong score": wrong_engine("samegame", SAMEGAME, 's/"score":1/"score":7/'),
    "verify, wrong cell": wrong_engine("samegame", SAMEGAME, r"s/\[3,2,0]/[3,1,0]/"),
    "verify, narrow board": wrong_engine("samegame", SAMEGAME, r"s/,0]/]/g"),
    "verify, wide board": wrong_engine("samegame", SAMEGAME, r"s/,0]/,0,0]/g"),
    "verify, tall board": wrong_engine("samegame", SAMEGAME, r"s/\[3,2,0]/&,[0,0,0]/"),
    "verify, wrong path": wrong_engine("link", LINK, r"s/\[-1,/[1,/g"),
    "verify, wrong field": wrong_engine("tsu", TSU, "s/1,2,0/2,1,0/"),
    "verify, no reply": wrong_engine("samegame", SAMEGAME, "2s/.*/oops/"),
}
