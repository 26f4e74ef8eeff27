// What the watcher wants to see, and the loop that asks the server for it, one
// request at a time, and shows what comes.

import { keepInAddress, openingNumber, rememberSoon } from "./address.js";
import { Board, smallCore } from "./board.js";
import { breakpoints, isAt } from "./breakpoints.js";
import { count, element, input } from "./dom.js";
import { showEnding, showLegend, showListing, showLog, showSides } from "./panels.js";
import { ask } from "./server.js";
import { showLines } from "./source.js";

/** @typedef {import("./server.js").DrawnScene} DrawnScene */
/** @typedef {import("./server.js").Scene} Scene */
/** @typedef {{text: string, hit?: import("./server.js").Hit}} Stop why the battle is at its tick */

export const board = new Board(/** @type {HTMLCanvasElement} */ (element("board")));
const seek = input("seek");
const speed = /** @type {HTMLSelectElement} */ (element("speed"));

/** A tick that stands for the end, while that has not been found. */
export const farTick = 2 ** 30;

/**
 * The tick has a fraction while playing. It is past the end if an edit has shortened the battle,
 * since the next may lengthen it again. A followed process comes before a pin, and a pin before the pointer.
 */
const wanted = {
  tick: openingNumber("tick") ?? 0,
  process: openingNumber("process") ?? 0,
  pin: openingNumber("cell"),
  /** @type {number | undefined} */
  pointed: undefined,
};
/** @type {DrawnScene | undefined} */
let shown;
/** The request that gave it. */
let shownFor = "";
/** @type {import("./server.js").Ending | undefined} */
let ending;
/** @type {Stop | undefined} */
export let stop;
/** @type {Promise<void> | undefined} */
let updating;

keepInAddress(() => [
  ["tick", Math.floor(wanted.tick)],
  ["speed", speed.value || openingNumber("speed")],
  ["cell", wanted.pin],
  ["process", wanted.process || undefined],
  ...breakpoints.map(({ on, where }) => /** @type {[string, string]} */ ([on, where])),
]);

export const currentTick = () => Math.min(wanted.tick, ending?.tick ?? farTick);
export const isAtEnd = () => currentTick() === ending?.tick;

/** @returns {number[]} the cells where sides have died by a tick, the first side's first */
function deathsBy(/** @type {number} */ tick) {
  const deaths = (ending?.deaths ?? []).filter(({ story }) => story[0].tick <= tick);
  return deaths.sort((a, b) => a.side - b.side).map(({ story }) => story[0].cell);
}

/** With nothing chosen, the listing keeps to the first process, and at the end to the death. */
function request() {
  const tick = Math.floor(currentTick());
  const chosen = wanted.process ? undefined : (wanted.pin ?? wanted.pointed);
  const death = isAtEnd() ? deathsBy(tick)[0] : undefined;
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
  document.body.classList.toggle("on-map", scene.frame.columns > 0);
  redraw();
  if (isFirst) offerSpeeds(scene.frame.columns > 0);
  rememberSoon();
}

export function redraw() {
  if (!shown || !shownFor) return;
  const { frame, tick, cell, listing, following } = shown;
  const isHeld = wanted.process !== 0 || wanted.pin !== undefined;
  const isChosen = isHeld || wanted.pointed !== undefined;
  const marked = breakpoints.filter(({ on, fault }) => on !== "break-death" && !fault);
  board.wantsBytes = input("bytes").checked;
  board.draw(shown, isChosen, deathsBy(tick), marked.map(({ cell }) => cell));
  element("bytes-hint").hidden = !board.hidesBytes;
  element("player").dataset.tick = String(tick);
  element("clock").textContent = `tick ${count(tick)}`;
  const chosen = listing.find((line) => line.cell === cell);
  element("inspection").textContent = isChosen ? (chosen?.text ?? "") : "Point at a cell to see what it holds, or click to pin it.";
  element("following").textContent = wanted.process ? following.text : isHeld ? "The cell is pinned." : "";
  if (element("stopped").textContent !== (stop?.text ?? "")) element("stopped").textContent = stop?.text ?? "";
  if (frame.columns > 0) input("place").placeholder = "x, y";
  if (!element("legend").hasChildNodes()) showLegend(frame);
  showSides(shown);
  showListing(shown, (listed) => marked.some((set) => isAt(set.on, listed)(set)));
  showLines(chosen, stop?.hit);
  showLog(shown);
}

/** @param {boolean} isMap a map's tick is a whole turn, so it goes slower */
function offerSpeeds(isMap) {
  const [speeds, usual] = isMap ? [[1, 3, 10, 30], 3] : [[3, 30, 100, 300, 1000, 3000, 10000], board.cells < smallCore ? 30 : 1000];
  const chosen = speeds.find((ticks) => ticks === openingNumber("speed")) ?? usual;
  speed.append(...speeds.map((ticks) => new Option(`${count(ticks)}/s`, String(ticks), false, ticks === chosen)));
}

/** @param {import("./server.js").Ending} found */
function noteEnding(found) {
  if (ending) return;
  ending = found;
  if (wanted.tick === farTick) wanted.tick = found.tick;
  seek.max = String(found.tick);
  seek.value = String(Math.floor(currentTick()));
  seek.disabled = false;
  showEnding(found);
  void update();
}

/** @returns {Promise<void>} once the board is drawn and the seek bar has its length */
export async function load() {
  await update();
  while (!ending) {
    /** @type {Scene} */
    const scene = await ask("/end");
    if (scene.ending) noteEnding(scene.ending);
    else element("progress").textContent = `The battle is still going at tick ${count(scene.tick)}.`;
  }
  redraw();
}

/** Drops all that was known of the battle, and keeps all that is wanted of it. */
export function forgetBattle() {
  [shownFor, ending, stop, seek.disabled] = ["", undefined, undefined, true];
  showEnding(undefined);
}

/**
 * @param {number} tick
 * @param {Stop} [reason]
 */
export function goTo(tick, reason) {
  wanted.tick = Math.min(Math.max(tick, 0), ending?.tick ?? farTick);
  seek.value = String(Math.floor(wanted.tick));
  const isRetold = stop !== reason;
  stop = reason;
  void update().then(() => isRetold && redraw()); // the tick may be the same
  rememberSoon();
}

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

/** @returns {Promise<import("./server.js").Listed>} the cell in the middle of the listing */
export async function chosenCell() {
  const { listing, cell } = await update();
  return listing.find((line) => line.cell === cell) ?? listing[0];
}

/** @param {number} process its id */
export const followProcess = (process) => choose({ process, pin: undefined });

/** @param {(following: import("./server.js").Following) => number} pick gives a process's id, or 0 */
export async function follow(pick) {
  const process = pick((await update()).following);
  if (process) followProcess(process);
  else element("following").textContent = "There is no process to follow there.";
}
