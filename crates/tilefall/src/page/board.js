// Draws a frame. Tiles are drawn in units of their own and scaled to fit. The numbers around them are in pixels,
// so that they stay legible however small the tiles are.

const SVG = "http://www.w3.org/2000/svg";
const CELL = 40;
const SQUARE = { x: 1, y: 1, width: CELL - 2, height: CELL - 2, rx: 6 };
// In the order of the letters R, G, B, Y, P and O.
const FILLS = ["#f0685c", "#4cc073", "#5aa2f0", "#f0c53c", "#bb86ec", "#aab0b8"];
const SHAPES = [
  "M20 6a14 14 0 1 0 .01 0z",
  "M20 4 36 33H4z",
  "M8 8h24v24H8z",
  "M20 3 37 20 20 37 3 20z",
  "M20 3l5 11 12 1-9 8 3 13-11-7-11 7 3-13-9-8 12-1z",
  "M12 6h16l8 14-8 14H12L4 20z",
  "M13 5h14v8h8v14h-8v8H13v-8H5V13h8z",
];

// These are in pixels.
const LARGEST_TILE = 64;
const SMALLEST_TILE_WITH_SHAPE = 28;
const DIGIT_WIDTH = 8;
const LINE_HEIGHT = 14;
const HEADING_HEIGHT = 22;
const TSU_PARTS_WIDTH = 48;
const PADDING = 4;

function draw(parent, name, attributes, text) {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  if (text !== undefined) node.textContent = text;
  return parent.appendChild(node);
}

function widthOfNumbers(numbers) {
  return DIGIT_WIDTH * Math.max(1, ...numbers.map((number) => String(number).length));
}

// Finds the size of a tile and the board's corner, for a board that has this many pixels.
function layOut({ scene, view, panels }, width, height) {
  const left = widthOfNumbers(view.rows) + 2 * PADDING;
  const hasTsuParts = panels.length === 1 && (scene.hiddenRow !== null || scene.nextPair);
  const right = hasTsuParts ? TSU_PARTS_WIDTH : Math.max(PADDING, widthOfNumbers(view.columns) / 2);
  const top = panels.length > 1 ? HEADING_HEIGHT : PADDING;
  const freeWidth = width - left - right;
  const freeHeight = height - top - LINE_HEIGHT - PADDING;
  const tile = Math.max(1, Math.min(LARGEST_TILE, freeWidth / view.columns.length, freeHeight / view.rows.length));
  const x = left + (freeWidth - tile * view.columns.length) / 2;
  const y = top + (freeHeight - tile * view.rows.length) / 2;
  return { width, height, tile, x, y };
}

// Fills an element with a frame. Tiles take `duration` milliseconds to move, if that is not 0.
function drawFrame(parent, frame, duration) {
  const { width, height } = parent.getBoundingClientRect();
  const count = frame.panels.length;
  const beside = layOut(frame, width / count, height);
  const stacked = layOut(frame, width, height / count);
  const layout = stacked.tile > beside.tile ? stacked : beside;
  parent.classList.toggle("stacked", layout === stacked);
  parent.replaceChildren();
  for (const panel of frame.panels) {
    const size = { width: layout.width, height: layout.height };
    const svg = draw(parent, "svg", { ...size, role: "img", "aria-labelledby": "caption" });
    const board = draw(svg, "g", { transform: `translate(${layout.x} ${layout.y})` });
    drawCells(board, frame, panel, layout.tile, duration);
    drawAxes(board, frame, layout.tile);
    drawTsuParts(board, frame, layout.tile);
    if (count > 1) {
      const place = { x: (layout.tile * frame.view.columns.length) / 2, y: -HEADING_HEIGHT / 2 };
      draw(board, "text", { class: "heading", ...place }, panel.label === "expected" ? "Expected" : "Actual");
    }
  }
}

function drawCells(board, frame, panel, size, duration) {
  const { scene, view } = frame;
  const cells = draw(board, "g", { transform: `scale(${size / CELL})` });
  const [floor, tiles, path, marks] = [0, 1, 2, 3].map(() => draw(cells, "g", {}));
  const xs = scene.columns.map((column) => view.columns.indexOf(column) * CELL);
  const ys = scene.rows.map((row) => view.rows.indexOf(row) * CELL);
  const place = (layer, at) =>
    draw(layer, "g", { transform: `translate(${xs[at % xs.length]} ${ys[Math.floor(at / xs.length)]})` });
  const offsets = duration > 0 ? origins(frame) : new Map();
  const marked = new Set(panel.marked);

  panel.cells.forEach((colour, at) => {
    if (colour !== null) draw(place(floor, at), "rect", { class: "cell", ...SQUARE });
    if (marked.has(at)) draw(place(marks, at), "rect", { class: colour === null ? "mark missing" : "mark", ...SQUARE });
    if (!colour) return;
    const tile = drawTile(place(tiles, at), colour, scene.symbols[colour], size);
    const isBystander = (panel.label === "pop" || frame.panels.length > 1) && !marked.has(at);
    tile.classList.toggle("quiet", isBystander);
    const [right, down] = offsets.get(at) ?? [0, 0];
    if (right || down) {
      const transform = [`translate(${right * CELL}px, ${down * CELL}px)`, "none"];
      tile.animate({ transform }, { duration, easing: "ease-in" });
    }
  });
  // A path stops at the edge of its own tiles. A wrong one shows on any other that it crosses.
  for (const [at, sides] of panel.lines) {
    if (marked.has(at) && panel.cells[at]) continue;
    const legs = ["v-20", "h20", "v20", "h-20"].filter((_, side) => sides & (1 << side));
    draw(place(path, at), "path", { class: "path", d: legs.map((leg) => `M20 20${leg}`).join("") });
  }
}

// Draws a tile that will be `size` pixels wide. A small one gives its whole face to its symbol.
function drawTile(parent, colour, symbol, size) {
  const tile = draw(parent, "g", { class: "tile" });
  if (symbol === WALL) {
    draw(tile, "rect", { class: "wall", width: CELL, height: CELL });
    return tile;
  }
  const fill = FILLS[colour - 1] ?? `hsl(${(colour * 137.508) % 360} 65% 64%)`;
  draw(tile, "rect", { ...SQUARE, fill });
  const hasShape = size >= SMALLEST_TILE_WITH_SHAPE;
  if (hasShape) draw(tile, "path", { class: "shape", d: SHAPES[(colour - 1) % SHAPES.length] });
  const fontSize = Math.min(hasShape ? 17 : 30, 50 / [...symbol].length);
  draw(tile, "text", { x: CELL / 2, y: CELL / 2 + 1, "font-size": fontSize }, symbol);
  return tile;
}

// Numbers the rows and the columns but for the margin, and draws a line where some are left out.
function drawAxes(board, { scene, view, panels }, size) {
  const width = size * view.columns.length;
  const height = size * view.rows.length;
  const columns = new Set();
  const rows = new Set();
  for (const panel of panels) {
    panel.cells.forEach((colour, at) => {
      if (colour === null) return;
      columns.add(scene.columns[at % scene.columns.length]);
      rows.add(scene.rows[Math.floor(at / scene.columns.length)]);
    });
  }
  for (const [number, y] of spacedNumbers(view.rows, rows, size, LINE_HEIGHT)) {
    draw(board, "text", { class: "axis row", x: -PADDING, y }, number);
  }
  for (const [number, x] of spacedNumbers(view.columns, columns, size, widthOfNumbers(view.columns) + PADDING)) {
    draw(board, "text", { class: "axis column", x, y: height + (LINE_HEIGHT + PADDING) / 2 }, number);
  }
  const cuts = (numbers) => numbers.flatMap((number, at) => (Math.abs(number - numbers[at - 1]) > 1 ? at * size : []));
  for (const x of cuts(view.columns)) draw(board, "path", { class: "cut", d: `M${x} 0v${height}` });
  for (const y of cuts(view.rows)) draw(board, "path", { class: "cut", d: `M0 ${y}h${width}` });
}

// Picks the round ones of the `wanted` numbers, at least `room` pixels apart, and gives the middle of each.
function spacedNumbers(numbers, wanted, size, room) {
  const every = [1, 2, 5, 10].find((count) => count * size >= room) ?? 20;
  const picked = [];
  numbers.forEach((number, at) => {
    const middle = (at + 0.5) * size;
    const isClear = picked.length === 0 || middle - picked.at(-1)[1] >= room;
    if (wanted.has(number) && number % every === 0 && isClear) picked.push([number, middle]);
  });
  return picked;
}

// Marks the row in which nothing pops, and shows the next pair to the right of the field.
function drawTsuParts(board, { scene, view, panels }, size) {
  const right = view.columns.length * size;
  const middle = right + TSU_PARTS_WIDTH / 2;
  const row = view.rows.indexOf(scene.hiddenRow);
  if (row >= 0) {
    draw(board, "rect", { class: "hidden-row", y: row * size, width: right, height: size });
    draw(board, "path", { class: "ceiling", d: `M0 ${(row + 1) * size}h${right}` });
    if (panels.length === 1) draw(board, "text", { class: "axis", x: middle, y: (row + 0.5) * size }, "hidden");
  }
  if (!scene.nextPair) return;
  const tile = Math.min(size, TSU_PARTS_WIDTH - 2 * PADDING);
  const top = row >= 0 ? size + 2 * LINE_HEIGHT : LINE_HEIGHT;
  draw(board, "text", { class: "axis", x: middle, y: top - LINE_HEIGHT / 2 - 1 }, "next");
  [...scene.nextPair].reverse().forEach((colour, down) => {
    const transform = `translate(${middle - tile / 2} ${top + down * tile}) scale(${tile / CELL})`;
    drawTile(draw(board, "g", { class: "next", transform }), colour, scene.symbols[colour], tile);
  });
}
