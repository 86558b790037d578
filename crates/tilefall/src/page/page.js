"use strict";

const story = JSON.parse(document.getElementById("story").textContent);
const element = (id) => document.getElementById(id);

const CELL = 40;
const SVG = "http://www.w3.org/2000/svg";
const stepTime = () => 550 / Number(element("speed").value);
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

const STEPS = {
  land: "The marked tiles land.",
  pop: "The marked tiles are removed.",
  fall: "The rest fall into place.",
  shift: "The empty columns close.",
};

// A frame is one panel of a scene, or the expected panel beside the actual one. Each board also gets a
// first frame with nothing marked.
const frames = [];
story.scenes.forEach((scene, index) => {
  const opens = scene.opensCase || index === 0;
  const scoreBefore = scene.opensCase && scene.score !== null ? 0 : story.scenes[index - 1]?.score;
  const { label, cells, marked } = scene.panels[0];
  if (label === "expected") {
    frames.push({ scene, panel: scene.panels[0], beside: scene.panels[1], caption: scene.caption });
    return;
  }
  if (opens && (label || marked.length > 0)) {
    const before = cells.map((colour, at) => (label === "land" && marked.includes(at) ? 0 : colour));
    const panel = { label: "", cells: before, marked: [], lines: [] };
    frames.push({ scene, panel, caption: "This is the board before the first move that is shown.", score: scoreBefore });
  }
  scene.panels.forEach((panel, number) => {
    const caption = `${scene.caption} ${STEPS[panel.label] ?? ""}`.trim();
    const score = number + 1 === scene.panels.length ? scene.score : scoreBefore;
    frames.push({ scene, panel, caption, score, previous: scene.panels[number - 1] });
  });
});

function draw(parent, name, attributes, text) {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  if (text !== undefined) node.textContent = text;
  return parent.appendChild(node);
}

// How many cells right of and above its place each tile was in the frame before.
function origins({ scene, panel, previous }) {
  const [width, height] = [scene.columns.length, scene.rows.length];
  const offsets = new Map();
  const rowsUp = [...Array(height).keys()].reverse();
  const columns = [...Array(width).keys()];
  const stack = (of, column, without = []) =>
    rowsUp.filter((row) => of.cells[row * width + column] && !without.includes(row * width + column));

  if (panel.label === "land") {
    const lowest = Math.floor(Math.max(...panel.marked) / width);
    for (const at of panel.marked) offsets.set(at, [0, lowest + 1]);
  } else if (panel.label === "fall" && previous) {
    for (const column of columns) {
      const before = stack(previous, column, previous.label === "land" ? [] : previous.marked);
      stack(panel, column).forEach((row, rank) => {
        offsets.set(row * width + column, [0, row - (before[rank] ?? -1)]);
      });
    }
  } else if (panel.label === "shift" && previous) {
    const before = columns.filter((column) => stack(previous, column).length > 0);
    for (const column of columns) {
      for (const row of rowsUp) offsets.set(row * width + column, [(before[column] ?? width) - column, 0]);
    }
  }
  return offsets;
}

function drawTile(parent, colour, symbol, quiet) {
  const tile = draw(parent, "g", { class: quiet ? "tile quiet" : "tile" });
  if (symbol === "#") {
    draw(tile, "rect", { class: "wall", width: CELL, height: CELL, fill: "#59616b" });
    return tile;
  }
  const fill = FILLS[colour - 1] ?? `hsl(${(colour * 137.508) % 360} 65% 64%)`;
  draw(tile, "rect", { x: 1, y: 1, width: CELL - 2, height: CELL - 2, rx: 6, fill });
  draw(tile, "path", { class: "shape", d: SHAPES[(colour - 1) % SHAPES.length] });
  const size = Math.min(16, 52 / [...symbol].length);
  draw(tile, "text", { x: CELL / 2, y: CELL / 2 + 1, "font-size": size }, symbol);
  return tile;
}

// Marks the row in which nothing pops, and shows the next pair to the right of the field.
function drawTsuParts(board, scene) {
  const [right, row] = [scene.columns.length * CELL, scene.rows.indexOf(scene.hiddenRow)];
  if (row >= 0) {
    draw(board, "rect", { class: "hidden-row", x: 0, y: row * CELL, width: right, height: CELL });
    draw(board, "path", { class: "ceiling", d: `M0 ${(row + 1) * CELL}h${right}` });
    draw(board, "text", { class: "axis", x: right + 0.8 * CELL, y: (row + 0.5) * CELL }, "hidden");
  }
  if (!scene.nextPair) return;
  const next = draw(board, "g", { class: "next", transform: `translate(${right + 0.3 * CELL} ${2 * CELL})` });
  draw(next, "text", { class: "axis", x: CELL / 2, y: -0.3 * CELL }, "next");
  [...scene.nextPair].reverse().forEach((colour, down) => {
    drawTile(draw(next, "g", { transform: `translate(0 ${down * CELL})` }), colour, scene.symbols[colour]);
  });
}

function drawBoard(frame, animate) {
  const { scene, panel } = frame;
  const figure = element("boards").appendChild(document.createElement("figure"));
  if (frame.beside) {
    figure.appendChild(document.createElement("figcaption")).textContent = panel === frame.beside ? "Actual" : "Expected";
  }
  const board = draw(figure, "svg", { role: "img", "aria-labelledby": "caption" });
  const [width, height] = [scene.columns.length, scene.rows.length];
  // Small boards get room around them, so that their tiles are not huge.
  const [padX, padY] = [Math.max(0, 8 - width) / 2, Math.max(0, 8 - height) / 2];
  const box = [-1 - padX, -0.2 - padY, width + (scene.hiddenRow === null && !scene.nextPair ? 1.4 : 2.5) + 2 * padX, height + 0.9 + 2 * padY];
  board.setAttribute("viewBox", box.map((cells) => cells * CELL).join(" "));
  scene.rows.forEach((row, y) => draw(board, "text", { class: "axis", x: -CELL / 2, y: (y + 0.5) * CELL }, row));
  scene.columns.forEach((column, x) => {
    draw(board, "text", { class: "axis", x: (x + 0.5) * CELL, y: (height + 0.35) * CELL }, column);
  });

  const [floor, path, tiles, marks] = [0, 1, 2, 3].map(() => draw(board, "g", {}));
  const place = (layer, at) =>
    draw(layer, "g", { transform: `translate(${(at % width) * CELL} ${Math.floor(at / width) * CELL})` });
  const square = { x: 1, y: 1, width: CELL - 2, height: CELL - 2, rx: 6 };
  const offsets = animate ? origins(frame) : new Map();
  const marked = new Set(panel.marked);

  panel.cells.forEach((colour, at) => {
    if (colour !== null) draw(place(floor, at), "rect", { class: "cell", ...square });
    if (marked.has(at)) draw(place(marks, at), "rect", { class: "mark", ...square });
    if (!colour) return;
    const tile = drawTile(place(tiles, at), colour, scene.symbols[colour], panel.label === "pop" && !marked.has(at));
    const [right, up] = offsets.get(at) ?? [0, 0];
    if (right || up) {
      const transform = [`translate(${right * CELL}px, ${-up * CELL}px)`, "none"];
      tile.animate({ transform }, { duration: stepTime() * 0.6, easing: "ease-in" });
    }
  });
  for (const [at, sides] of panel.lines) {
    const legs = ["v-20", "h20", "v20", "h-20"].filter((_, side) => sides & (1 << side));
    draw(place(path, at), "path", { class: "path", d: legs.map((leg) => `M20 20${leg}`).join("") });
  }
  drawTsuParts(board, scene);
}

let current = 0;
let timer = null;

function show(index) {
  const target = Math.max(0, Math.min(frames.length - 1, index));
  const animate = target === current + 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  current = target;
  const frame = frames[current];
  element("boards").replaceChildren();
  drawBoard(frame, animate);
  if (frame.beside) drawBoard({ ...frame, panel: frame.beside }, false);
  element("caption").textContent = frame.caption;
  element("score").textContent = Number.isFinite(frame.score) ? `Score ${frame.score}` : "";
  element("crop").textContent = frame.scene.crop ? `Showing ${frame.scene.crop}` : "";
  element("position").textContent = `${current + 1} / ${frames.length}`;
  element("slider").value = current;
  if (current === frames.length - 1) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  element("play").textContent = "Play";
}

function togglePlay() {
  if (timer !== null) return pause();
  if (current === frames.length - 1) show(0);
  timer = setInterval(() => show(current + 1), stepTime());
  element("play").textContent = "Pause";
}

function jump(index) {
  pause();
  show(index);
}

function changeSpeed(by) {
  const speed = element("speed");
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
  if (timer === null) return;
  pause();
  togglePlay();
}

// Shows both outputs, scrolled to the first line on which they differ.
function showOutputs(outputs) {
  element("outputs").hidden = false;
  const [expected, actual] = outputs.map((text) => text.split("\n"));
  const differs = (_, at) => expected[at]?.trim() !== actual[at]?.trim();
  const first = (expected.length > actual.length ? expected : actual).findIndex(differs);
  for (const [id, lines] of [["expected", expected], ["actual", actual]]) {
    if (first < 0 || lines.length === 1) {
      element(id).textContent = lines.join("\n");
      continue;
    }
    const line = document.createElement("mark");
    line.textContent = lines[first] ?? "";
    element(id).append(lines.slice(0, first).map((text) => `${text}\n`).join(""), line, "\n", lines.slice(first + 1).join("\n"));
    element(id).scrollTop = line.offsetTop - element(id).clientHeight / 2;
  }
}

if (story.outputs) showOutputs(story.outputs);
document.title = element("title").textContent = story.title;
if (frames.length === 0) {
  element("caption").textContent = "There are no moves to show.";
  document.querySelectorAll("nav, footer").forEach((part) => part.remove());
} else {
  const controls = [
    ["first", "Home", () => jump(0)],
    ["back", "ArrowLeft", () => jump(current - 1)],
    ["play", " ", togglePlay],
    ["forward", "ArrowRight", () => jump(current + 1)],
    ["last", "End", () => jump(frames.length - 1)],
  ];
  for (const [id, , act] of controls) element(id).addEventListener("click", act);
  document.addEventListener("keydown", (event) => {
    const speedKeys = [["", "+", () => changeSpeed(1)], ["", "-", () => changeSpeed(-1)]];
    const control = [...controls, ...speedKeys].find(([, key]) => key === event.key);
    if (!control || event.target === element("speed") || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    control[2]();
  });
  element("speed").addEventListener("change", () => changeSpeed(0));
  element("slider").max = frames.length - 1;
  element("slider").addEventListener("input", (event) => jump(Number(event.target.value)));
  // A failure opens on the step that goes wrong.
  show(story.outputs ? frames.length - 1 : 0);
}
