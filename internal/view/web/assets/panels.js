// The words around the board: the sides, the listing, the log, the legend and the ending.

import { breakpointColour, cellColour, deathColour, paint, pinColour, processColour, robotColour, tiles } from "./colours.js";
import { count, element, input, make } from "./dom.js";

/** @typedef {import("./server.js").DrawnScene} DrawnScene */
/** @typedef {import("./server.js").Frame} Frame */

/** @param {DrawnScene} scene */
export function showSides({ frame, following }) {
  element("status").textContent = frame.status ?? "";
  frame.sides.forEach(({ player, processes, status }, side) => {
    const counted = frame.columns > 0 ? "" : `${count(processes)} ${processes === 1 ? "process" : "processes"}`;
    element(`side${side}`).textContent = [player && `player ${player}`, counted, status].filter(Boolean).join("; ");
    element(`follow${side}`).ariaDisabled = String(following.oldest[side] === 0);
  });
}

/**
 * @param {DrawnScene} scene
 * @param {(listed: import("./server.js").Listed) => boolean} hasBreakpoint
 */
export function showListing({ frame, listing, cell: chosen }, hasBreakpoint) {
  const labelWidth = Math.min(Math.max(...listing.map(({ label }) => label?.length ?? 0)), 10);
  const lines = listing.map((listed) => {
    const { cell, text, label = "", owner, sides = [] } = listed;
    const marks = make("i", "", ...sides.map((side) => paint(make("b", "", "▸"), side)));
    const line = make("span", cell === chosen ? "chosen" : "", marks, `${label.slice(0, labelWidth).padEnd(labelWidth)} ${text}`);
    line.dataset.cell = String(cell);
    line.classList.toggle("breaks", hasBreakpoint(listed));
    return owner ? paint(line, owner - 1) : line;
  });
  element("listing").hidden = frame.columns > 0;
  element("listing").replaceChildren(...lines);
}

/** The battle, the tick and the filter that the log shows. Only their change may scroll it. */
let logged = "";

/** @param {DrawnScene} scene */
export function showLog({ frame, tick }) {
  const log = element("log");
  const lines = frame.log ?? [];
  element("getters-choice").hidden = log.hidden = frame.columns === 0;
  const wanted = `${element("battle").dataset.version} ${tick} ${lines.length} ${input("getters").checked}`;
  if (wanted === logged) return;
  logged = wanted;
  log.replaceChildren(...lines.map(({ text, side, kind }) => paint(make("li", kind, text), side)));
  log.scrollTop = log.scrollHeight;
}

/** @param {Frame} frame */
export function showLegend(frame) {
  const sides = frame.sides.map((_, side) => side);
  /** @type {(text: string, colours: string[], className?: string) => HTMLElement} */
  const entry = (text, colours, className = "") => {
    const item = make("li", className, text);
    const stripes = colours.map((colour, i) => `${colour} ${(100 * i) / colours.length}% ${(100 * (i + 1)) / colours.length}%`);
    item.style.setProperty("--tint", className ? colours[0] : `linear-gradient(90deg, ${stripes.join()})`);
    return item;
  };
  /** @param {number} side */
  const name = (side) => document.querySelector(`.side[data-side="${side}"] b`)?.textContent ?? "";
  const entries = [];
  if (frame.columns > 0) {
    entries.push(...sides.map((side) => entry(`${name(side)}’s robot, pointing where it faces`, [robotColour(side)])));
    for (const code of new Set([...(frame.glyphs ?? []), "TR", "DG"])) {
      const tile = tiles[code];
      if (tile) entries.push(entry(tile.name, [tile.colour]));
    }
  } else if (sides.length > 2) {
    const few = sides.slice(0, 3);
    entries.push(entry("written, in its side’s colour", few.map(cellColour)), entry("a process, in a lighter one", few.map(processColour)));
  } else {
    for (const side of sides) entries.push(entry(`written by ${name(side)}`, [cellColour(side)]), entry("its process", [processColour(side)]));
    if (sides.length > 1) entries.push(entry("processes of both", sides.map(processColour)));
  }
  if (frame.columns === 0) entries.push(entry("a breakpoint", [breakpointColour], "outlined"));
  element("legend").replaceChildren(...entries, entry("pinned", [pinColour], "outlined"), entry("the death", [deathColour], "outlined"));
}

/** @param {import("./server.js").Ending | undefined} ending none while it is being looked for */
export function showEnding(ending) {
  if (element("side1")) element("outcome").textContent = ending ? ` · ${ending.summary}` : "";
  element("verdict").textContent = ending?.verdict ?? "Looking for the end…";
  element("progress").textContent = "";
  element("deaths").replaceChildren(
    ...(ending?.deaths ?? []).flatMap(({ side, story }) =>
      story.map(({ text, tick, cell }) => {
        const button = make("button", "small", "Show");
        Object.assign(button.dataset, { tick, cell });
        return paint(make("li", "", make("span", "", text), button), side);
      }),
    ),
  );
}
