// Steps through the frames, by button, key, slider, timer and address.

const element = (id) => document.getElementById(id);
const story = JSON.parse(element("story").textContent);
const frames = framesOf(story.scenes);
// A failure opens on the step that goes wrong.
const opening = story.failure ? frames.length - 1 : 0;
const stepTime = () => 550 / Number(element("speed").value);
const scoreNote = (frame) => (Number.isFinite(frame.score) ? `Score ${frame.score}` : "");
const cropNote = (frame) => (frame.scene.crop ? `Showing ${frame.scene.crop}` : "");

let current = opening;
let timer = null;

function show(index) {
  const target = Math.max(0, Math.min(frames.length - 1, index));
  const animates = target === current + 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  current = target;
  const frame = frames[current];
  element("caption").textContent = frame.caption;
  element("score").textContent = scoreNote(frame);
  element("crop").textContent = cropNote(frame);
  element("position").textContent = `${current + 1} / ${frames.length}`;
  element("slider").value = current;
  drawFrame(element("boards"), frame, animates ? stepTime() * 0.6 : 0);
  if (current === frames.length - 1) pause();
  rememberStep();
}

// Keeps the room of a text's longest form, so that nothing else moves when it changes.
function reserve(id, texts) {
  const longest = texts.reduce((most, text) => (text.length > most.length ? text : most), "");
  element(id).parentElement.dataset.longest = longest;
}

function stepInAddress() {
  const step = /^#step=(\d+)$/.exec(location.hash);
  return step ? Number(step[1]) - 1 : opening;
}

let recentWrites = 0;
let lateWrite = null;

// Keeps the step in the address. Browsers refuse to change that too often, so past a burst it lags.
function rememberStep() {
  const write = () => {
    lateWrite = null;
    recentWrites += 1;
    setTimeout(() => (recentWrites -= 1), 30_000);
    history.replaceState(null, "", current === opening ? location.href.split("#")[0] : `#step=${current + 1}`);
  };
  if (lateWrite !== null || current === stepInAddress()) return;
  if (recentWrites < 30) write();
  else lateWrite = setTimeout(write, 500);
}

function pause() {
  clearInterval(timer);
  timer = null;
  element("play").textContent = "Play";
}

function play() {
  clearInterval(timer);
  timer = setInterval(() => show(current + 1), stepTime());
  element("play").textContent = "Pause";
}

function togglePlay() {
  if (timer !== null) return pause();
  if (current === frames.length - 1) show(0);
  play();
}

function jump(index) {
  pause();
  show(index);
}

function changeSpeed(by) {
  const speed = element("speed");
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
  if (timer !== null) play();
}

function listen() {
  const keys = new Map([["+", () => changeSpeed(1)], ["-", () => changeSpeed(-1)]]);
  for (const [id, key, act] of [
    ["first", "Home", () => jump(0)],
    ["back", "ArrowLeft", () => jump(current - 1)],
    ["play", " ", togglePlay],
    ["forward", "ArrowRight", () => jump(current + 1)],
    ["last", "End", () => jump(frames.length - 1)],
  ]) {
    element(id).addEventListener("click", act);
    keys.set(key, act);
  }
  // These keys work the game wherever the focus is. Up, down and Enter are left to the list of speeds.
  document.addEventListener("keydown", (event) => {
    if (!keys.has(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys.get(event.key)();
  });
  element("speed").addEventListener("change", () => changeSpeed(0));
  element("slider").addEventListener("input", (event) => jump(Number(event.target.value)));
  window.addEventListener("hashchange", () => jump(stepInAddress()));
}

document.title = element("title").title = element("title").textContent = story.title;
if (story.failure) showFailure(story.failure);
if (frames.length > 1) listen();
else document.querySelectorAll("nav, footer").forEach((part) => (part.hidden = true));
if (frames.length === 0) {
  element("caption").textContent = "There are no moves to show.";
  element("boards").hidden = true;
} else {
  reserve("caption", frames.map((frame) => frame.caption));
  reserve("crop", frames.map(cropNote));
  reserve("score", frames.map(scoreNote));
  reserve("position", [`${frames.length} / ${frames.length}`]);
  element("slider").max = frames.length - 1;
  current = stepInAddress();
  show(current);
  new ResizeObserver(() => drawFrame(element("boards"), frames[current], 0)).observe(element("boards"));
}
