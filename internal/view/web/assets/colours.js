// A colour for each of any number of sides: blue, orange, and then hues far apart.

/** @param {number} side */
const hue = (side) => [217, 24][side] ?? (140 + (side - 2) * 137.5) % 360;

/** The board is dark in either theme. */
export const emptyColour = "#1c2430";
export const pinColour = "#ffffff";
export const deathColour = "#ff4d6d";

/** @param {number} side */
export const cellColour = (side) => `hsl(${hue(side)} 70% 46%)`;

/** @param {number} side */
export const processColour = (side) => ["#a5e8ff", "#ffe066"][side] ?? `hsl(${hue(side)} 100% 82%)`;

/** @param {number} side */
export const robotColour = (side) => `hsl(${hue(side)} 95% 66%)`;

/**
 * The tiles of the built-in ruleset. Any other is told by its code.
 * @type {Record<string, {name: string, colour: string} | undefined>}
 */
export const tiles = {
  FL: { name: "floor", colour: emptyColour },
  WL: { name: "wall", colour: "#66738a" },
  PT: { name: "pit", colour: "#05070a" },
  WA: { name: "water", colour: "#17607a" },
  LV: { name: "lava", colour: "#9c2c1c" },
  DG: { name: "dug ground", colour: "#54432b" },
  TR: { name: "trap", colour: "#6d3590" },
};

/**
 * Gives an element a side's colour, in a shade that can be read in either theme.
 * @param {HTMLElement} element
 * @param {number} side
 * @returns {HTMLElement}
 */
export function paint(element, side) {
  element.dataset.side = String(side);
  element.style.setProperty("--side", `light-dark(hsl(${hue(side)} 85% 38%), hsl(${hue(side)} 90% 68%))`);
  return element;
}
