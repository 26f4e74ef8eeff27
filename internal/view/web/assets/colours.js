// A colour for each of any number of sides: blue, orange, and then hues far apart.

/** @param {number} side */
const hue = (side) => [217, 24][side] ?? (140 + (side - 2) * 137.5) % 360;

/**
 * A side's colour at a relative luminance, which is what contrast depends on. At one HSL
 * lightness, a green is several times as bright as a blue.
 * @param {number} side
 * @param {number} saturation from 0 to 1
 * @param {number} luminance likewise
 * @returns {string}
 */
function shade(side, saturation, luminance) {
  /** @type {(lightness: number, offset: number) => number} */
  const linearChannel = (lightness, offset) => {
    const turn = (offset + hue(side) / 30) % 12;
    const value = lightness - saturation * Math.min(lightness, 1 - lightness) * Math.max(-1, Math.min(turn - 3, 9 - turn, 1));
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  let lightness = 0.5;
  for (let step = 0.25; step > 0.001; step /= 2) {
    const found = 0.2126 * linearChannel(lightness, 0) + 0.7152 * linearChannel(lightness, 8) + 0.0722 * linearChannel(lightness, 4);
    lightness += found < luminance ? step : -step;
  }
  return `hsl(${hue(side)} ${100 * saturation}% ${100 * lightness}%)`;
}

/** The board is dark in either theme. */
export const emptyColour = "#1c2430";
export const pinColour = "#ffffff";
export const deathColour = "#ff4d6d";
export const breakpointColour = "#e879f9";

/** @param {number} side Its cells stand out from empty ones by 3:1, and white bytes from them by 4.5:1. */
export const cellColour = (side) => shade(side, 0.7, 0.17);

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
  element.style.setProperty("--side", `light-dark(${shade(side, 0.85, 0.105)}, ${shade(side, 0.9, 0.45)})`);
  return element;
}
