"""A SameGame engine behind Tilefall's protocol.

Check it with: tilefall verify samegame -- python3 samegame.py
"""

import json
import sys

Cell = tuple[int, int]


class Game:
    """A game under the standard rules. Each column is a stack, lowest tile first."""

    def __init__(self, rows: list[list[int]]) -> None:
        self.width, self.height, self.total = len(rows[0]), len(rows), 0
        self.columns = [[tile for tile in column if tile] for column in zip(*reversed(rows))]

    def tile(self, x: int, y: int) -> int:
        on_board = 0 <= x < len(self.columns) and 0 <= y < len(self.columns[x])
        return self.columns[x][y] if on_board else 0

    def group(self, start: Cell) -> set[Cell]:
        colour, found, pending = self.tile(*start), {start}, [start]
        while colour and pending:
            x, y = pending.pop()
            for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if cell not in found and self.tile(*cell) == colour:
                    found.add(cell)
                    pending.append(cell)
        return found

    def click(self, row: int, column: int) -> dict[str, object]:
        group = self.group((column, self.height - 1 - row))
        removed = len(group) if len(group) > 1 else 0
        score = (removed - 2) ** 2 if removed else 0
        if removed:
            kept = [
                [tile for y, tile in enumerate(stack) if (x, y) not in group]
                for x, stack in enumerate(self.columns)
            ]
            self.columns = [stack for stack in kept if stack]
            self.total += score + (0 if self.columns else 1000)
        rows = reversed(range(self.height))
        board = [[self.tile(x, y) for x in range(self.width)] for y in rows]
        return {"removed": removed, "score": score, "total": self.total, "board": board}


def main() -> None:
    game = Game([[0]])
    for line in sys.stdin:
        request = json.loads(line)
        reply: dict[str, object] = {}
        if request["op"] == "load":
            game = Game(request["board"])
        else:
            reply = game.click(*request["cell"])
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
