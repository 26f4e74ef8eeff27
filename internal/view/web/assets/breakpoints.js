// The list of breakpoints. The server says what each stands for, and moves those on lines when a file is edited.

import { opening } from "./address.js";
import { element, input, make } from "./dom.js";
import { ask } from "./server.js";
import { markBreakpoints } from "./source.js";

/** @typedef {import("./server.js").Breakpoint} Breakpoint */
/** @typedef {import("./server.js").Condition} Condition */

/** @type {Condition["on"][]} */
const events = ["break", "break-write", "break-death"];

/** @type {Breakpoint[]} */
export let breakpoints = events.flatMap((on) => opening.getAll(on).map((where) => ({ on, where, text: "", cell: 0, owner: 0, line: 0 })));
/** The edition of the files whose lines they name. */
let edition = element("battle").dataset.edition ?? "";
/** @type {Promise<unknown>} Changes take turns, and this is the last. */
export let settled = Promise.resolve();

/**
 * @template T
 * @param {() => Promise<T>} change
 * @returns {Promise<T>} once it is made and shown. The window then gets the event "breakpoints".
 */
function enqueue(change) {
  const made = settled.then(change).finally(() => {
    show();
    dispatchEvent(new Event("breakpoints"));
  });
  settled = made;
  return made;
}

/**
 * @param {Condition[]} conditions in the lines of `edition`
 * @returns {Promise<Breakpoint[]>} in the lines of the page
 */
async function resolve(conditions) {
  for (;;) {
    const found = await ask("/breakpoints", { edition }, conditions);
    if (found) return found;
  }
}

/** @returns {Promise<void>} once the list is about the battle on the page */
export const refreshBreakpoints = () =>
  enqueue(async () => {
    if (breakpoints.length > 0) breakpoints = await resolve(breakpoints);
    edition = element("battle").dataset.edition ?? "";
  });

/** @type {(a: Condition, b: Condition) => boolean} */
const isSame = (a, b) => a.on === b.on && a.where === b.where;

/**
 * Clears the breakpoints that are like a condition, or else sets it.
 * @param {Condition} condition
 * @param {(set: Breakpoint) => boolean} [isLike] beside those that are the same
 * @returns {Promise<string | undefined>} why it cannot be set
 */
export const toggleBreakpoint = (condition, isLike = () => false) =>
  enqueue(async () => {
    const asked = edition;
    const [found] = await resolve([condition]);
    if (asked !== (element("battle").dataset.edition ?? "")) return "A file has just changed. Try again.";
    const others = breakpoints.filter((set) => !isSame(set, found) && !isLike(set));
    if (others.length === breakpoints.length && found.fault) return found.fault;
    breakpoints = others.length < breakpoints.length ? others : [...others, found];
    return undefined;
  });

/** @param {(set: Breakpoint) => boolean} isCleared */
export const clearBreakpoints = (isCleared) => enqueue(async () => void (breakpoints = breakpoints.filter((set) => !isCleared(set))));

/**
 * @param {Condition["on"]} on
 * @param {{cell?: number, owner?: number, line?: number}} place
 * @returns {(set: Breakpoint) => boolean} whether a breakpoint shows at that cell or line
 */
export const isAt = (on, { cell, owner, line }) => (set) =>
  set.on === on && !set.fault && (on === "break" && set.line ? set.owner === owner && set.line === line : set.cell === cell);

function show() {
  const chips = breakpoints.map((set) => {
    const chip = make("button", set.fault ? "small broken" : "small", set.text);
    chip.title = set.fault ?? "Clear this breakpoint";
    chip.ariaLabel = `Clear the breakpoint: ${set.text}. ${set.fault ?? ""}`;
    chip.addEventListener("click", () => {
      if (chip.matches(":focus-visible")) element("death").focus(); // the chip is about to go
      void clearBreakpoints((other) => isSame(other, set));
    });
    return make("li", "", chip);
  });
  element("breakpoints").replaceChildren(...chips);
  input("death").value = breakpoints.find(({ on, fault }) => on === "break-death" && !fault)?.where ?? "";
  markBreakpoints(breakpoints.filter(({ on }) => on === "break"));
}
