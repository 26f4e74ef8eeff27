// The replay's controls. The server plays the battle: this asks it for the scene
// at the wanted tick, one request at a time, and shows what comes.

import { Board, smallCore } from "./board.js";

/** @typedef {import("./board.js").Frame} Frame */

/**
 * @typedef {object} Scene
 * @property {Frame | null} frame null where the server needs another request to get there
 * @property {number} tick
 * @property {"win" | "tie" | "loss"} [outcome]
 * @property {boolean} [cut]
 * @property {{cell: number, text: string}[] | null} listing the chosen cell, with its neighbours in a core
 */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const seek = /** @type {HTMLInputElement} */ (element("seek"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));
const board = new Board(/** @type {HTMLCanvasElement} */ (element("board")));

/** What the watcher wants to see. The tick has a fraction while playing. */
const wanted = { tick: 0, cell: 0 };
/** The battle's last tick, once it is known. */
let last = Infinity;
/** Whether the watcher has pointed at a cell yet. */
let pointed = false;
let playing = false;
let fetching = false;
/** The wish that the board shows. */
let shown = "";

/**
 * @param {string} wish the tick and the cell, as a query
 * @returns {Promise<Scene>}
 */
async function fetchScene(wish) {
  const response = await fetch(`/frame?${element("player").dataset.battle}&${wish}`);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {unknown} error */
function fail(error) {
  setPlaying(false);
  element("connection").textContent = error instanceof TypeError ? "The server is not answering." : String(error);
}

/** @returns {Promise<void>} once the board shows what is wanted */
async function update() {
  if (fetching) return;
  fetching = true;
  try {
    for (let wish; (wish = `tick=${Math.floor(wanted.tick)}&cell=${wanted.cell}`) !== shown; ) {
      const cell = wanted.cell;
      const scene = await fetchScene(wish);
      element("connection").textContent = "";
      if (scene.frame) {
        show(scene, scene.frame, cell);
        shown = wish;
      } else {
        element("clock").textContent = "working…";
      }
    }
  } catch (error) {
    fail(error);
  }
  fetching = false;
}

/**
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {number} cell
 */
function show(scene, frame, cell) {
  const isMap = frame.columns > 0;
  board.draw(frame, pointed ? cell : undefined);
  if (speed.length === 0) offerSpeeds(isMap);
  if (scene.outcome) noteEnd(scene);
  element("player").dataset.tick = String(scene.tick);
  element("clock").textContent = `tick ${scene.tick.toLocaleString("en")}`;
  element("status").textContent = frame.status ?? "";
  frame.sides.forEach((side, i) => {
    const processes = isMap ? "" : `${side.processes.toLocaleString("en")} ${side.processes === 1 ? "process" : "processes"}`;
    element(`side${i}`).textContent = [processes, side.status].filter(Boolean).join("; ");
  });

  const listing = scene.listing ?? [];
  const inspected = listing.find((line) => line.cell === cell)?.text ?? "";
  element("inspection").textContent = pointed ? inspected : "Point at a cell to see what it holds.";
  fillList("listing", "span", isMap ? [] : listing.map(({ cell: at, text }) => {
    const runner = frame.sides.findIndex((side) => side.cells?.includes(at));
    return { text: `${runner < 0 ? " " : "▸"} ${text}`, classes: `side${runner} ${at === cell ? "chosen" : ""}` };
  }));
  if (!shown.startsWith(`tick=${scene.tick}&`)) {
    fillList("log", "li", (frame.log ?? []).map(({ text, side, kind }) => ({ text, classes: `side${side} ${kind}` })));
    element("log").scrollTop = element("log").scrollHeight;
  }
}

/**
 * @param {string} id
 * @param {string} tag
 * @param {{text: string, classes: string}[]} lines
 */
function fillList(id, tag, lines) {
  element(id).hidden = lines.length === 0;
  element(id).replaceChildren(
    ...lines.map(({ text, classes }) => Object.assign(document.createElement(tag), { textContent: text, className: classes })),
  );
}

/** @param {boolean} isMap a map's tick is a whole turn, so it goes slower */
function offerSpeeds(isMap) {
  const [speeds, usual] = isMap ? [[1, 3, 10, 30], 3] : [[3, 30, 100, 300, 1000, 3000, 10000], board.cells < smallCore ? 30 : 1000];
  speed.append(...speeds.map((ticks) => new Option(`${ticks.toLocaleString("en")}/s`, String(ticks), false, ticks === usual)));
}

/** @param {Scene} scene the battle's last */
function noteEnd(scene) {
  last = scene.tick;
  seek.max = String(last);
  const verdict = scene.cut ? ", by verdict: the work budget ran out" : "";
  element("outcome").textContent = ` · a ${scene.outcome} at tick ${last.toLocaleString("en")}${verdict}`;
  goTo(wanted.tick);
}

/** @returns {Promise<void>} once the seek bar has its length */
async function findEnd() {
  while (last === Infinity) {
    const scene = await fetchScene(`tick=${2 ** 30}`);
    if (scene.outcome) noteEnd(scene);
  }
}

/** @param {number} tick */
function goTo(tick) {
  wanted.tick = Math.min(Math.max(tick, 0), last);
  seek.value = String(Math.floor(wanted.tick));
  if (wanted.tick === last) setPlaying(false);
  void update();
}

/** @param {number} ticks */
function stepBy(ticks) {
  setPlaying(false);
  goTo(Math.floor(wanted.tick) + ticks);
}

let timer = 0;

/** @param {boolean} on */
function setPlaying(on) {
  const pulsesPerSecond = 25;
  playing = on;
  element("play").textContent = on ? "Pause" : "Play";
  clearInterval(timer);
  if (!on) return;
  if (wanted.tick === last) goTo(0);
  // A battle too heavy for its speed slows down, and does not skip.
  timer = setInterval(() => fetching || goTo(wanted.tick + Number(speed.value) / pulsesPerSecond), 1000 / pulsesPerSecond);
}

element("play").addEventListener("click", () => setPlaying(!playing));
element("step").addEventListener("click", () => stepBy(1));
element("back").addEventListener("click", () => stepBy(-1));
seek.addEventListener("input", () => goTo(seek.valueAsNumber));
for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
  board.canvas.addEventListener(type, (event) => {
    if (!pointed) shown = "";
    pointed = true;
    wanted.cell = board.cellAt(event) ?? wanted.cell;
    void update();
  });
}
addEventListener("resize", () => {
  shown = "";
  void update();
});
addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.altKey || event.ctrlKey || event.metaKey || target.matches("input, select, pre")) return;
  if (event.key === "ArrowRight") stepBy(1);
  else if (event.key === "ArrowLeft") stepBy(-1);
  else if (event.key === " " && !target.matches("button")) setPlaying(!playing);
  else return;
  event.preventDefault();
});

update().then(findEnd).catch(fail);
