// The words around the board: the sides, the listing, the log, the legend and the ending.

import { cellColour, deathColour, paint, pinColour, processColour, robotColour, tiles } from "./colours.js";
import { count, element, input, make } from "./dom.js";

/** @typedef {import("./server.js").DrawnScene} DrawnScene */
/** @typedef {import("./server.js").Frame} Frame */

/** @param {DrawnScene} scene */
export function showSides({ frame, following }) {
  element("status").textContent = frame.status ?? "";
  frame.sides.forEach(({ processes, status }, side) => {
    const counted = frame.columns > 0 ? "" : `${count(processes)} ${processes === 1 ? "process" : "processes"}`;
    element(`side${side}`).textContent = [counted, status].filter(Boolean).join("; ");
    element(`follow${side}`).ariaDisabled = String(following.oldest[side] === 0);
  });
}

/** @param {DrawnScene} scene */
export function showListing({ frame, listing, cell: chosen }) {
  const labelWidth = Math.min(Math.max(...listing.map(({ label }) => label?.length ?? 0)), 10);
  const lines = listing.map(({ cell, text, label = "", owner, sides = [] }) => {
    const marks = make("i", "", ...sides.map((side) => paint(make("b", "", "▸"), side)));
    const line = make("span", cell === chosen ? "chosen" : "", marks, `${label.slice(0, labelWidth).padEnd(labelWidth)} ${text}`);
    line.dataset.cell = String(cell);
    return owner ? paint(line, owner - 1) : line;
  });
  element("listing").hidden = frame.columns > 0;
  element("listing").replaceChildren(...lines);

  const { owner, line } = listing.find(({ cell }) => cell === chosen) ?? {};
  document.querySelector(".source .chosen")?.classList.remove("chosen");
  if (owner && line) element(`source${owner - 1}`).children[line - 1]?.classList.add("chosen");
}

/** The tick and the filter that the log shows. Only their change may scroll it. */
let logged = "";

/** @param {DrawnScene} scene */
export function showLog({ frame, tick }) {
  const log = element("log");
  const lines = frame.log ?? [];
  element("getters-choice").hidden = log.hidden = frame.columns === 0;
  const wanted = `${tick} ${lines.length} ${input("getters").checked}`;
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
  element("legend").replaceChildren(...entries, entry("pinned", [pinColour], "outlined"), entry("the death", [deathColour], "outlined"));
}

/**
 * @param {import("./server.js").Ending} ending
 * @param {(sentence: import("./server.js").Sentence) => void} visit goes to the moment that a sentence tells of
 */
export function showEnding({ tick, outcome, verdict, deaths }, visit) {
  if (element("side1")) element("outcome").textContent = ` · a ${outcome} at tick ${count(tick)}`;
  element("verdict").textContent = verdict;
  element("progress").hidden = true;
  element("deaths").replaceChildren(
    ...deaths.flatMap(({ side, story }) =>
      story.map((sentence) => {
        const button = make("button", "small", "Show");
        button.addEventListener("click", () => visit(sentence));
        return paint(make("li", "", make("span", "", sentence.text), button), side);
      }),
    ),
  );
}
