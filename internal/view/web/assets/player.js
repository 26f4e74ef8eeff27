// What the watcher wants to see, and the loop that asks the server for it, one
// request at a time, and shows what comes.

import { Board, smallCore } from "./board.js";
import { count, element, input } from "./dom.js";
import { showEnding, showLegend, showListing, showLog, showSides } from "./panels.js";
import { ask } from "./server.js";

/** @typedef {import("./server.js").DrawnScene} DrawnScene */
/** @typedef {import("./server.js").Scene} Scene */

export const board = new Board(/** @type {HTMLCanvasElement} */ (element("board")));
const seek = input("seek");
const speed = /** @type {HTMLSelectElement} */ (element("speed"));

const address = new URLSearchParams(location.search);
/** @param {string} name */
const numberInAddress = (name) => (/^\d{1,9}$/.test(address.get(name) ?? "") ? Number(address.get(name)) : undefined);

/** The tick has a fraction while playing. A followed process comes before a pin, and a pin before the pointer. */
const wanted = {
  tick: numberInAddress("tick") ?? 0,
  process: numberInAddress("process") ?? 0,
  pin: numberInAddress("cell"),
  /** @type {number | undefined} */
  pointed: undefined,
};
/** @type {DrawnScene | undefined} */
let shown;
/** The request that gave it. */
let shownFor = "";
/** @type {import("./server.js").Ending | undefined} */
let ending;
/** @type {Promise<void> | undefined} */
let updating;
let timer = 0;

/** @returns {number[]} the cells where sides have died by a tick, the first side's first */
function deathsBy(/** @type {number} */ tick) {
  const deaths = (ending?.deaths ?? []).filter(({ story }) => story[0].tick <= tick);
  return deaths.sort((a, b) => a.side - b.side).map(({ story }) => story[0].cell);
}

/** With nothing chosen, the listing keeps to the first process, and at the end to the death. */
function request() {
  const tick = Math.floor(wanted.tick);
  const chosen = wanted.process ? undefined : (wanted.pin ?? wanted.pointed);
  const death = tick === ending?.tick ? deathsBy(tick)[0] : undefined;
  const process = wanted.process || (chosen === undefined && death === undefined ? 1 : 0);
  return { tick, process, cell: chosen ?? death, getters: input("getters").checked ? "show" : "hide" };
}

/** @returns {Promise<DrawnScene>} once the board shows what is wanted */
export async function update() {
  while (updating || JSON.stringify(request()) !== shownFor) {
    updating ??= fetchScene().finally(() => (updating = undefined));
    await updating;
  }
  return /** @type {DrawnScene} */ (shown);
}

/** @returns {Promise<void>} */
async function fetchScene() {
  const asked = request();
  /** @type {Scene} */
  const scene = await ask("/frame", { ...asked, cell: asked.cell ?? shown?.cell ?? 0 });
  if (!scene.frame) {
    element("clock").textContent = "working…";
    return;
  }
  const isFirst = !shown;
  shown = { ...scene, frame: scene.frame };
  shownFor = JSON.stringify(asked);
  if (scene.ending) noteEnding(scene.ending);
  redraw();
  if (isFirst) offerSpeeds(scene.frame.columns > 0);
  rememberSoon();
}

export function redraw() {
  if (!shown) return;
  const { frame, tick, cell, listing, following } = shown;
  const isHeld = wanted.process !== 0 || wanted.pin !== undefined;
  const isChosen = isHeld || wanted.pointed !== undefined;
  board.wantsBytes = input("bytes").checked;
  board.draw(shown, isChosen, deathsBy(tick));
  element("bytes-hint").hidden = !board.hidesBytes;
  element("player").dataset.tick = String(tick);
  element("clock").textContent = `tick ${count(tick)}`;
  const text = listing.find((line) => line.cell === cell)?.text ?? "";
  element("inspection").textContent = isChosen ? text : "Point at a cell to see what it holds, or click to pin it.";
  element("following").textContent = wanted.process ? following.text : isHeld ? "The cell is pinned." : "";
  if (frame.columns > 0) input("place").placeholder = "x, y";
  if (!element("legend").hasChildNodes()) showLegend(frame);
  showSides(shown);
  showListing(shown);
  showLog(shown);
}

/** @param {boolean} isMap a map's tick is a whole turn, so it goes slower */
function offerSpeeds(isMap) {
  const [speeds, usual] = isMap ? [[1, 3, 10, 30], 3] : [[3, 30, 100, 300, 1000, 3000, 10000], board.cells < smallCore ? 30 : 1000];
  const chosen = speeds.find((ticks) => ticks === numberInAddress("speed")) ?? usual;
  speed.append(...speeds.map((ticks) => new Option(`${count(ticks)}/s`, String(ticks), false, ticks === chosen)));
}

let isRemembering = false;

/** Keeps the moment in the page's address, and the speed in the ways to other starts. */
export function rememberSoon() {
  const wait = 400; // browsers refuse to rewrite an address much more often
  if (isRemembering) return;
  isRemembering = true;
  setTimeout(() => {
    isRemembering = false;
    const query = new URLSearchParams(element("player").dataset.battle);
    const fields = { tick: Math.floor(wanted.tick), speed: speed.value, cell: wanted.pin, process: wanted.process || undefined };
    for (const [name, value] of Object.entries(fields)) if (value !== undefined) query.set(name, String(value));
    history.replaceState(null, "", `?${query}`);
    for (const way of document.querySelectorAll("header .starts a, header [name=speed]")) {
      if (way instanceof HTMLInputElement) way.value = speed.value;
      if (way instanceof HTMLAnchorElement) way.search = way.search.replace(/(&speed=\d+)?$/, `&speed=${speed.value}`);
    }
  }, wait);
}

/** @param {import("./server.js").Ending} found */
function noteEnding(found) {
  if (ending) return;
  ending = found;
  seek.max = String(found.tick);
  seek.disabled = false;
  showEnding(found, ({ tick, cell }) => {
    setPlaying(false);
    pin(cell);
    goTo(tick);
    element("player").scrollIntoView({ block: "nearest" });
  });
  goTo(wanted.tick);
}

/** @returns {Promise<void>} once the seek bar has its length */
export async function findEnd() {
  while (!ending) {
    /** @type {Scene} */
    const scene = await ask("/end");
    if (scene.ending) noteEnding(scene.ending);
    else element("progress").textContent = `The battle is still going at tick ${count(scene.tick)}.`;
  }
  redraw();
}

/** @param {number} tick */
export function goTo(tick) {
  wanted.tick = Math.min(Math.max(tick, 0), ending?.tick ?? 2 ** 30);
  seek.value = String(Math.floor(wanted.tick));
  if (wanted.tick === ending?.tick) setPlaying(false);
  void update();
}

/** @param {number} ticks */
export function stepBy(ticks) {
  setPlaying(false);
  goTo(Math.floor(wanted.tick) + ticks);
}

/** @param {boolean} on */
function setPlaying(on) {
  const pulsesPerSecond = 25;
  element("play").textContent = on ? "Pause" : "Play";
  clearInterval(timer);
  timer = 0;
  if (!on) return;
  if (wanted.tick === ending?.tick) goTo(0);
  // A battle too heavy for its speed slows down, and does not skip.
  timer = setInterval(() => updating || goTo(wanted.tick + Number(speed.value) / pulsesPerSecond), 1000 / pulsesPerSecond);
}

export const togglePlaying = () => setPlaying(timer === 0);

/** @param {Partial<typeof wanted>} choice */
function choose(choice) {
  Object.assign(wanted, choice);
  void update().then(redraw); // the same scene may now be marked otherwise
  rememberSoon();
}

/** @param {number | undefined} cell none lets go of the pin, and of any process */
export const pin = (cell) => choose({ pin: cell, process: 0 });

/** @param {number} cell */
export const togglePin = (cell) => pin(cell === wanted.pin ? undefined : cell);

/** @param {number} cells how far to move the pin from the cell that is shown */
export function movePin(cells) {
  const from = wanted.pin ?? shown?.cell ?? 0;
  if (shown) pin((((from + cells) % board.cells) + board.cells) % board.cells);
}

/** @param {number | undefined} cell */
export function pointAt(cell) {
  if (cell !== wanted.pointed) choose({ pointed: cell });
}

/** @param {(following: import("./server.js").Following) => number} pick gives a process's id, or 0 */
export async function follow(pick) {
  // A battle that is playing never settles, so there the scene in view must do.
  const scene = timer && shown ? shown : await update();
  const process = pick(scene.following);
  if (process) choose({ process, pin: undefined });
  else element("following").textContent = "There is no process to follow there.";
}
