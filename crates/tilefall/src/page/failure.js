// Shows what went wrong, and both outputs.

function showFailure({ fault, outputs, focus }) {
  // A backtick within a word is the user's own.
  const parts = fault.split(/(^|[\s(])`(.+?)`(?=$|[\s,.:;)])/);
  document.getElementById("fault").append(...parts.map((part, at) => (at % 3 === 2 ? wrapped("code", part) : part)));
  document.getElementById("outputs").hidden = false;
  if (focus === "nothing") document.getElementById("expected-heading").textContent = "One right output";
  // An engine that gave no reply has the fault in its place.
  if (outputs[1] === fault) outputs[1] = "(no proper reply)";

  const lines = outputs.map((text) => (focus.key ? linesOfObject(text) : text.split("\n")));
  ["expected", "actual"].forEach((id, side) => {
    let marked = -1;
    if (focus.key) marked = lines[side].findIndex((line) => line.startsWith(`"${focus.key}":`));
    if (focus === "firstDifference") marked = firstDifference(...lines);
    showLines(document.getElementById(id), lines[side], marked);
  });
}

function wrapped(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

// Gives each key of a reply a line. The values stay text, since a number may be too large for JSON.parse.
function linesOfObject(text) {
  return text.replace(/^\{|\}$/g, "").split(/,(?="\w+":)/);
}

function firstDifference(expected, actual) {
  const longer = expected.length > actual.length ? expected : actual;
  return longer.findIndex((_, at) => (expected[at] ?? "").trim() !== (actual[at] ?? "").trim());
}

// Fills a box with lines, and scrolls to the marked one if there is one.
function showLines(box, lines, marked) {
  if (marked < 0) return box.append(lines.join("\n"));
  const line = wrapped("mark", lines[marked] ?? "");
  box.append(lines.slice(0, marked).map((text) => `${text}\n`).join(""), line, "\n", lines.slice(marked + 1).join("\n"));
  box.scrollTop = line.offsetTop - box.clientHeight / 3;
}
