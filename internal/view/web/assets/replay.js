// The replay page's controls, for the pointer and the keyboard.

import { paint } from "./colours.js";
import { element, input } from "./dom.js";
import { board, findEnd, follow, goTo, movePin, pin, pointAt, redraw, rememberSoon, stepBy, togglePin, togglePlaying, update } from "./player.js";
import { ask } from "./server.js";

for (const named of document.querySelectorAll("[data-side]")) {
  if (named instanceof HTMLElement) paint(named, Number(named.dataset.side));
}

element("play").addEventListener("click", togglePlaying);
element("step").addEventListener("click", () => stepBy(1));
element("back").addEventListener("click", () => stepBy(-1));
element("seek").addEventListener("input", () => goTo(input("seek").valueAsNumber));
element("speed").addEventListener("change", rememberSoon);
element("getters").addEventListener("change", update);
element("bytes").addEventListener("change", redraw);
addEventListener("resize", redraw);
document.querySelectorAll(".side button").forEach((button, side) => {
  button.addEventListener("click", () => follow(({ oldest }) => oldest[side]));
});

board.canvas.addEventListener("pointermove", (event) => pointAt(board.cellAt(event)));
board.canvas.addEventListener("pointerleave", () => pointAt(undefined));
board.canvas.addEventListener("click", (event) => {
  const cell = board.cellAt(event);
  if (cell !== undefined) togglePin(cell);
});
// On the press, since a battle that is playing replaces the line before a click ends.
element("listing").addEventListener("pointerdown", ({ target }) => {
  const line = target instanceof Element ? target.closest("[data-cell]") : null;
  if (line instanceof HTMLElement) pin(Number(line.dataset.cell));
});

const place = input("place");
place.addEventListener("input", () => place.setCustomValidity(""));
element("find").addEventListener("submit", async (event) => {
  event.preventDefault();
  /** @type {{cell?: number, message?: string}} */
  let found = {};
  while (found.cell === undefined && !found.message) found = await ask("/place", { place: place.value });
  if (found.message) {
    place.setCustomValidity(found.message);
    place.reportValidity();
  } else {
    pin(found.cell);
    place.blur();
  }
});

/** @type {Record<string, (() => unknown) | undefined>} */
const keys = {
  " ": togglePlaying,
  arrowright: () => stepBy(1),
  arrowleft: () => stepBy(-1),
  "shift arrowright": () => movePin(1),
  "shift arrowleft": () => movePin(-1),
  "shift arrowdown": () => movePin(board.columns),
  "shift arrowup": () => movePin(-board.columns),
  r: () => goTo(0),
  e: () => goTo(Infinity),
  g: () => (place.focus(), place.select()),
  f: () => follow(({ here }) => here),
  n: () => follow(({ next }) => next),
  p: () => follow(({ previous }) => previous),
  escape: () => pin(undefined),
};

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined} what the key does, unless the control that has the focus needs it
 */
function actionOf({ key, target, shiftKey, altKey, ctrlKey, metaKey }) {
  const isArrow = key.startsWith("Arrow");
  const needs = ["[type=text]", "[type=number]"];
  if (key === " ") needs.push("[type=checkbox]");
  if (isArrow && !shiftKey) needs.push("select", "pre", "[type=range]");
  if (altKey || ctrlKey || metaKey || (target instanceof Element && target.matches(needs.join()))) return undefined;
  return keys[(isArrow && shiftKey ? "shift " : "") + key.toLowerCase()];
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target === place) return place.blur();
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
// Space presses a button as it comes up, and it has played or paused already.
addEventListener("keyup", (event) => {
  if (event.key === " " && actionOf(event)) event.preventDefault();
});

await update();
await findEnd();
