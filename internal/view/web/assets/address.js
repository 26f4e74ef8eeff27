// The page's address, which keeps all that is needed to show the same moment again.

import { element } from "./dom.js";

/** @typedef {[name: string, value: string | number | undefined][]} Fields */

/** The fields that the page was opened with. */
export const opening = new URLSearchParams(location.search);

/** @param {string} name */
export const openingNumber = (name) => (/^\d{1,9}$/.test(opening.get(name) ?? "") ? Number(opening.get(name)) : undefined);

/** @type {() => Fields} */
let currentFields = () => [];
/** These hold for this start alone. The speed and the breakpoints go along to others. */
const ownFields = ["tick", "cell", "process"];
let isDue = false;

/** @param {() => Fields} fields gives what to keep, beside the battle itself */
export function keepInAddress(fields) {
  currentFields = fields;
}

/**
 * @param {string | undefined} battle the query that names it
 * @param {string[]} [leftOut]
 */
function addressOf(battle, leftOut = []) {
  const query = new URLSearchParams(battle);
  for (const [name, value] of currentFields()) if (value !== undefined && !leftOut.includes(name)) query.append(name, String(value));
  return `?${query}`;
}

/** @param {string} battle the query of another start */
export const addressOfStart = (battle) => addressOf(battle, ownFields);

export function remember() {
  history.replaceState(null, "", addressOf(element("battle").dataset.address));
  for (const link of document.querySelectorAll("#starts a")) {
    if (link instanceof HTMLAnchorElement) link.search = addressOfStart(link.dataset.address ?? "");
  }
}

export function rememberSoon() {
  const wait = 400; // browsers refuse to rewrite an address much more often
  if (isDue) return;
  isDue = true;
  setTimeout(() => {
    isDue = false;
    remember();
  }, wait);
}
