// The controls that set breakpoints, and the box in which a place is typed.

import { breakpoints, clearBreakpoints, isAt, toggleBreakpoint } from "./breakpoints.js";
import { element, input } from "./dom.js";
import { runBack, runBackToWrite, runOn } from "./motion.js";
import { chosenCell, pin } from "./player.js";
import { ask } from "./server.js";
import { lineAt } from "./source.js";

const place = input("place");

/** @param {"break" | "break-write"} on */
export async function breakAtCell(on) {
  const listed = await chosenCell();
  await toggleBreakpoint({ on, where: String(listed.cell) }, isAt(on, listed));
}

/** @param {import("./source.js").Line} line */
const toggleLine = ({ owner, line }) => toggleBreakpoint({ on: "break", where: `${owner}:${line}` }, isAt("break", { owner, line }));

export async function breakAtLine() {
  const listed = await chosenCell();
  if (listed.line) await toggleLine(listed);
  else element("following").textContent = "This cell holds no line of a source.";
}

/** @param {string} where a side's number, "any", or nothing for no side */
function breakAtDeath(where) {
  void clearBreakpoints(({ on }) => on === "break-death");
  if (where) void toggleBreakpoint({ on: "break-death", where });
}

export const toggleDeath = () => breakAtDeath(breakpoints.some(({ on }) => on === "break-death") ? "" : "any");

export const toLastWrite = async () => runBackToWrite((await chosenCell()).cell);

/**
 * @param {(cell: number) => unknown} use
 * @returns {Promise<string | undefined>} why the typed place is none
 */
async function withTypedCell(use) {
  /** @type {{cell?: number, message?: string}} */
  let found = {};
  while (found.cell === undefined && !found.message) found = await ask("/place", { place: place.value });
  if (found.cell !== undefined) use(found.cell);
  return found.message;
}

/**
 * What each button beside the box does with a typed place, and with none.
 * @type {Record<string, [() => Promise<string | undefined>, () => unknown]>}
 */
const uses = {
  pin: [() => withTypedCell(pin), async () => pin((await chosenCell()).cell)],
  "break-run": [() => toggleBreakpoint({ on: "break", where: place.value }), () => breakAtCell("break")],
  "break-write": [() => toggleBreakpoint({ on: "break-write", where: place.value }), () => breakAtCell("break-write")],
  "last-write": [() => withTypedCell((cell) => (pin(cell), runBackToWrite(cell))), toLastWrite],
};

place.addEventListener("input", () => place.setCustomValidity(""));
element("find").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [useTyped, useChosen] = uses[event.submitter?.id ?? "pin"];
  if (place.value.trim() === "") return void useChosen();
  const fault = await useTyped();
  if (fault) {
    place.setCustomValidity(fault);
    place.reportValidity();
  } else {
    place.value = "";
    place.blur();
  }
});

element("run-on").addEventListener("click", runOn);
element("run-back").addEventListener("click", runBack);
element("death").addEventListener("change", () => breakAtDeath(input("death").value));
element("code").addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.matches("button.gutter")) void toggleLine(lineAt(target));
});
