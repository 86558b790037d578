// A Puyo Puyo Tsu engine behind Tilefall's protocol.
// Check it with: tilefall verify tsu -- node tsu.js
"use strict";

const GARBAGE = 6;
const VISIBLE = 12;
const OFFSETS = { up: 0, right: 1, down: 0, left: -1 };

// Each column is a stack, lowest puyo first.
let columns = [];

const visible = ([x, y]) => (y < VISIBLE && columns[x]?.[y]) || 0;
const around = ([x, y]) => [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]];

function groupsOfFour() {
  const seen = new Set();
  const starts = columns.flatMap((stack, x) => stack.map((_, y) => [x, y]));
  return starts.flatMap((start) => {
    const colour = visible(start);
    if (!colour || colour === GARBAGE || seen.has(`${start}`)) return [];
    const group = [start];
    seen.add(`${start}`);
    for (const cell of group) {
      for (const next of around(cell)) {
        if (visible(next) !== colour || seen.has(`${next}`)) continue;
        seen.add(`${next}`);
        group.push(next);
      }
    }
    return group.length >= 4 ? [group] : [];
  });
}

function stepScore(groups, step) {
  const colours = new Set(groups.map((group) => visible(group[0]))).size;
  const sizes = groups.map(({ length }) => (length > 10 ? 10 : length > 4 ? length - 3 : 0));
  const power = step < 3 ? 8 * step : 32 * (step - 2);
  const bonus = power + [0, 3, 6, 12, 24][colours - 1] + sizes.reduce((a, b) => a + b);
  return 10 * groups.flat().length * Math.min(999, Math.max(1, bonus));
}

function drop({ axis, child, column, rotation }) {
  const halves = [[column, axis], [column + OFFSETS[rotation], child]];
  for (const [x, colour] of rotation === "down" ? halves.reverse() : halves) {
    if (columns[x].length < 13) columns[x].push(colour);
  }
  let [chains, score] = [0, 0];
  for (let groups; (groups = groupsOfFour()).length > 0; chains++) {
    score += stepScore(groups, chains);
    const garbage = groups.flat().flatMap(around).filter((cell) => visible(cell) === GARBAGE);
    const gone = new Set([...groups.flat(), ...garbage].map(String));
    columns = columns.map((stack, x) => stack.filter((_, y) => !gone.has(`${[x, y]}`)));
  }
  const board = Array.from({ length: 13 }, (_, row) => columns.map((stack) => stack[12 - row] ?? 0));
  return { chains, score, lost: columns[2].length >= VISIBLE, board };
}

function load({ board }) {
  columns = board[0].map((_, x) => board.map((row) => row[x]).filter(Boolean).reverse());
  return {};
}

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify(request.op === "load" ? load(request) : drop(request)));
});
