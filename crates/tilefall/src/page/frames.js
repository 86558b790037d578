// Turns the scenes into frames. A frame is what one step of the page shows: one panel of a scene, or the
// expected panel beside the actual one.

const WALL = "#";

function framesOf(scenes) {
  const games = [];
  for (const scene of scenes) {
    if (scene.opensCase || games.length === 0) games.push([]);
    games.at(-1).push(scene);
  }
  return games.flatMap(framesOfGame);
}

function framesOfGame(scenes) {
  const frames = [];
  const columnsOf = steadyAxis(scenes.map((scene) => scene.columns));
  const rowsOf = steadyAxis(scenes.map((scene) => scene.rows));
  scenes.forEach((scene, index) => {
    const view = { columns: columnsOf(scene.columns), rows: rowsOf(scene.rows) };
    const add = (frame) => frames.push({ scene, view, ...frame });
    const first = scene.panels[0];
    if (first.label === "expected") return add({ panels: scene.panels, caption: scene.caption });

    const scoreBefore = scene.opensCase && scene.score !== null ? 0 : scenes[index - 1]?.score;
    if (index === 0 && (first.label || first.marked.length > 0)) {
      const caption = "This is the board before the first move that is shown.";
      add({ panels: [unmarked(first, first.label === "land")], caption, score: scoreBefore });
    }
    scene.panels.forEach((panel, number) => {
      const previous = scene.panels[number - 1];
      const caption = `${scene.caption} ${stepSentence(scene, panel, previous)}`.trim();
      const score = number + 1 === scene.panels.length ? scene.score : scoreBefore;
      add({ panels: [panel], previous, caption, score });
    });
    // Without gravity a move ends on its pop, and only the next move would show the tiles gone.
    const last = scene.panels.at(-1);
    if (last.label === "pop" && index + 1 === scenes.length) {
      const after = unmarked(last, true);
      const caption = isCleared(scene, after) ? "The board is cleared." : "This is the board after the last move that is shown.";
      add({ panels: [after], caption, score: scene.score });
    }
  });
  return frames;
}

// Given the numbers of the rows, or the columns, of each scene of a game, returns a function from those of one
// scene to those to make room for. All scenes get the same, so that the board stays still when a path uses its
// margin or a field grows. A window that moves over a large board keeps its own.
function steadyAxis(axes) {
  const all = new Set();
  for (const axis of axes) for (const number of axis) all.add(number);
  const longest = axes.reduce((most, axis) => (axis.length > most.length ? axis : most));
  if (all.size > longest.length + 2) return (own) => own;
  const direction = longest[0] > longest[1] ? -1 : 1;
  const shared = [...all].sort((a, b) => direction * (a - b));
  return () => shared;
}

// A panel with nothing marked, and with the tiles that were marked or without them.
function unmarked(panel, removesMarked) {
  const gone = new Set(removesMarked ? panel.marked : []);
  return { label: "", cells: panel.cells.map((colour, at) => (gone.has(at) ? 0 : colour)), marked: [], lines: [] };
}

function isCleared(scene, panel) {
  return !scene.crop && panel.cells.every((colour) => !colour || scene.symbols[colour] === WALL);
}

// The cells that a step leaves to the next one.
function cellsAfter(panel) {
  return panel.label === "pop" ? unmarked(panel, true).cells : panel.cells;
}

function stepSentence(scene, panel, previous) {
  switch (panel.label) {
    case "land":
      return panel.marked.length > 0 ? "The marked tiles land." : "";
    case "pop":
      return panel.marked.length > 0 ? "The marked tiles are removed." : "";
    case "shift":
      return "The empty columns close.";
    case "fall": {
      if (isCleared(scene, panel)) return "The board is cleared.";
      const before = previous ? cellsAfter(previous) : [];
      if (panel.cells.some((colour, at) => colour !== before[at])) return "The rest fall into place.";
      return scene.crop ? "" : "No tile has to fall.";
    }
    default:
      return "";
  }
}

// For each tile that a frame's step has moved, how many cells to the right of its place and below it it was.
function origins({ scene, panels: [panel], previous }) {
  const width = scene.columns.length;
  const height = scene.rows.length;
  const offsets = new Map();
  if (panel.label === "land") {
    const lowest = Math.floor(Math.max(...panel.marked) / width);
    for (const at of panel.marked) offsets.set(at, [0, -lowest - 1]);
  }
  if (!previous) return offsets;

  const before = cellsAfter(previous);
  const range = (length, item) => Array.from({ length }, (_, index) => item(index));
  const columns = range(width, (x) => range(height, (y) => (height - 1 - y) * width + x));
  const rows = range(height, (y) => range(width, (x) => y * width + x));
  const tiles = (line, cells) => line.filter((at) => cells[at]);
  if (panel.label === "fall") {
    // Gravity may pull to a side, and then it is the rows that keep their tiles.
    const colours = (line, cells) => tiles(line, cells).map((at) => cells[at]).join();
    const keep = (lines) => lines.every((line) => colours(line, before) === colours(line, panel.cells));
    for (const line of !keep(columns) && keep(rows) ? rows : columns) {
      const earlier = tiles(line, before);
      tiles(line, panel.cells).forEach((at, rank) => {
        const from = earlier[rank] ?? (at % width) - width;
        const down = Math.floor(from / width) - Math.floor(at / width);
        offsets.set(at, [from - at - down * width, down]);
      });
    }
  } else if (panel.label === "shift") {
    const earlier = range(width, (x) => x).filter((x) => tiles(columns[x], before).length > 0);
    columns.forEach((column, x) => column.forEach((at) => offsets.set(at, [(earlier[x] ?? width) - x, 0])));
  }
  return offsets;
}
