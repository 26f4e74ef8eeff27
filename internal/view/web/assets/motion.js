// The ways to move through a battle that take time: playing it, and running to a breakpoint in either direction.

import { breakpoints, settled } from "./breakpoints.js";
import { element, input, sleep } from "./dom.js";
import { currentTick, farTick, followProcess, goTo, isAtEnd, pin, stop, update } from "./player.js";
import { ask } from "./server.js";

/** @typedef {import("./server.js").Condition} Condition */
/** @typedef {import("./server.js").Progress} Progress */

/** @type {{isPlay: boolean} | undefined} The one under way. Any other gives up when it sees that. */
let motion;

/** @param {typeof motion} next */
function begin(next) {
  element("play").textContent = next ? "Pause" : "Play";
  motion = next;
  return next;
}

export const pause = () => void begin(undefined);

/** A run to a breakpoint is about one version of the battle, but play goes on through an edit. */
export const abandonRun = () => motion?.isPlay || pause();

/** @param {number} tick */
export function jumpTo(tick) {
  abandonRun();
  goTo(tick);
}

/** @param {number} ticks */
export function stepBy(ticks) {
  pause();
  goTo(Math.floor(currentTick()) + ticks);
}

/** @param {import("./server.js").Hit} hit */
function stopAt(hit) {
  pause();
  goTo(hit.tick, { text: `Stopped: ${hit.text}.`, hit });
  if (hit.on === "break") followProcess(hit.process);
  else pin(hit.cell);
}

/**
 * Goes towards a tick, as far as one request gets, and stops at any breakpoint on the way.
 * @param {number} target
 * @returns {Promise<void>} once the board shows that
 */
async function advance(target) {
  const [own, battle] = [motion, element("battle")];
  await settled;
  const [from, tick] = [currentTick(), Math.floor(target)];
  if (motion !== own) return;
  if (breakpoints.length === 0 || tick <= from) {
    goTo(target);
  } else {
    /** @type {Progress} */
    const progress = await ask("/forward", { from: Math.floor(from), tick }, breakpoints);
    if (motion !== own || currentTick() !== from || !battle.isConnected) return; // the watcher has moved, or saved a file
    if (progress.hit) stopAt(progress.hit);
    else goTo(progress.tick === tick ? target : Math.max(progress.tick, from));
  }
  await update();
}

/** @returns {Promise<void>} */
export async function togglePlaying() {
  const pulsesPerSecond = 25;
  if (motion) return pause();
  const own = begin({ isPlay: true });
  if (isAtEnd()) goTo(0);
  // A battle too heavy for its speed slows down, and does not skip.
  while (motion === own && !isAtEnd()) {
    await Promise.all([advance(currentTick() + Number(input("speed").value) / pulsesPerSecond), sleep(1000 / pulsesPerSecond)]);
  }
  if (motion === own) pause();
}

/** @returns {Promise<void>} */
export async function runOn() {
  const own = begin({ isPlay: false });
  while (motion === own && !isAtEnd()) await advance(farTick);
  if (motion !== own) return;
  pause();
  goTo(currentTick(), { text: breakpoints.length > 0 ? "The battle ends before another breakpoint." : "No breakpoint is set." });
}

/**
 * @param {number} tick the latest to look at
 * @param {Condition[]} conditions
 * @param {string} failure what to say if none is met
 * @returns {Promise<void>}
 */
async function runBackTo(tick, conditions, failure) {
  const own = begin({ isPlay: false });
  /** @type {Progress | undefined} */
  let progress;
  while (motion === own && !progress?.done) progress = await ask("/backward", { tick: Math.max(tick, 0) }, conditions);
  if (motion !== own) return;
  if (progress?.hit) return stopAt(progress.hit);
  pause();
  goTo(currentTick(), { ...stop, text: failure });
}

/** @returns {Promise<void>} */
export async function runBack() {
  await settled;
  const failure = breakpoints.length > 0 ? "No breakpoint was hit before this." : "No breakpoint is set.";
  return runBackTo(Math.floor(currentTick()) - 1, breakpoints, failure);
}

/**
 * Goes to the write that made a cell what it is. From there, it goes to the one before.
 * @param {number} cell
 * @returns {Promise<void>}
 */
export function runBackToWrite(cell) {
  const isSeen = stop?.hit?.on === "break-write" && stop.hit.cell === cell;
  const tick = Math.floor(currentTick()) - (isSeen ? 1 : 0);
  return runBackTo(tick, [{ on: "break-write", where: String(cell) }], "Nothing wrote to that cell before this.");
}
