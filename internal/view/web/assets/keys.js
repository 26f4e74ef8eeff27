// The replay page's keys.

import { breakAtCell, breakAtLine, toggleDeath, toLastWrite } from "./debugger.js";
import { input } from "./dom.js";
import { jumpTo, runBack, runOn, stepBy, togglePlaying } from "./motion.js";
import { board, follow, movePin, pin } from "./player.js";
import { moveFocus, showNextSource } from "./source.js";

/** @typedef {Record<string, (() => unknown) | undefined>} Keys */

const place = input("place");

/** @type {Keys} */
const keys = {
  " ": togglePlaying,
  arrowright: () => stepBy(1),
  arrowleft: () => stepBy(-1),
  "shift arrowright": () => movePin(1),
  "shift arrowleft": () => movePin(-1),
  "shift arrowdown": () => movePin(board.columns),
  "shift arrowup": () => movePin(-board.columns),
  r: () => jumpTo(0),
  e: () => jumpTo(Infinity),
  g: () => (place.focus(), place.select()),
  f: () => follow(({ here }) => here),
  n: () => follow(({ next }) => next),
  p: () => follow(({ previous }) => previous),
  s: showNextSource,
  escape: () => pin(undefined),
};

/** @type {Keys} A map has no breakpoints. */
const coreKeys = {
  x: () => breakAtCell("break"),
  "shift x": breakAtLine,
  w: () => breakAtCell("break-write"),
  "shift w": toLastWrite,
  d: toggleDeath,
  c: runOn,
  "shift c": runBack,
  ...keys,
};

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined} what the key does, unless the control that has the focus needs it
 */
function actionOf({ key, target, shiftKey, altKey, ctrlKey, metaKey }) {
  const needs = ["[type=text]", "[type=number]"];
  if (key === " ") needs.push("button", "[type=checkbox]");
  if (key.startsWith("Arrow") && !shiftKey) needs.push("select", "pre", "[type=range]");
  if (altKey || ctrlKey || metaKey || (target instanceof Element && target.matches(needs.join()))) return undefined;
  const actions = document.body.classList.contains("on-map") ? keys : coreKeys;
  return (shiftKey && actions[`shift ${key.toLowerCase()}`]) || actions[key.toLowerCase()];
}

addEventListener("keydown", (event) => {
  const { key, target, shiftKey } = event;
  if (key === "Escape" && target === place) return place.blur();
  const direction = shiftKey ? undefined : { ArrowDown: 1, ArrowUp: -1 }[key];
  if (direction && target instanceof Element && moveFocus(target, direction)) return event.preventDefault();
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});

// Space presses a button that the keyboard has reached. After a click it should play, so the button lets go.
addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
});
