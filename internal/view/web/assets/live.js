// Keeps a page up to date. It fetches the page again while that says that it is
// changing, and otherwise asks only whether its run has gone on.

import { element } from "./dom.js";

/** The shortest and the longest wait between fetches, in milliseconds. */
const [leastWait, mostWait] = [1000, 2000];
/** How many times as long as a fetch took to wait, so that a reader takes little from a search. */
const restRatio = 10;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/**
 * Brings a node in line with its newer copy. Nodes that are in both stay where
 * they are, and so keep their scroll and their focus.
 * @param {Node} shown
 * @param {Node} newer
 * @returns {boolean} false if a part was left as it was, because the reader has selected its text
 */
function patch(shown, newer) {
  if (shown.isEqualNode(newer)) return true;
  if (shown.parentNode === main && holdsSelection(shown)) return false;
  if (!(shown instanceof Element && newer instanceof Element)) {
    shown.nodeValue = newer.nodeValue;
    return true;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...newer.getAttributeNames()])) {
    const value = newer.getAttribute(name);
    if (name === "open" || value === shown.getAttribute(name)) continue; // folding is the reader's
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  return patchChildren(shown, newer);
}

/** @param {Node} node a match has the same id, or else is the next of the same kind */
const keyOf = (node) => (node instanceof Element && node.id) || node.nodeName;

/**
 * @param {Element} shown
 * @param {Element} newer
 * @returns {boolean} as patch does
 */
function patchChildren(shown, newer) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of [...shown.childNodes].reverse()) {
    if (!spare.get(keyOf(child))?.push(child)) spare.set(keyOf(child), [child]);
  }
  const pairs = [...newer.childNodes].map((child) => [spare.get(keyOf(child))?.pop() ?? child, child]);
  for (const child of [...spare.values()].flat()) child.remove();
  let isWhole = true;
  let place = shown.firstChild;
  for (const [kept, child] of pairs) {
    // Text is moved out of the way, since moving an element would reset its scroll.
    while (place instanceof Text && place !== kept) {
      const next = place.nextSibling;
      place.remove();
      place = next;
    }
    if (place === kept) place = kept.nextSibling;
    else shown.insertBefore(kept, place);
    isWhole = patch(kept, child) && isWhole;
  }
  return isWhole;
}

/** @param {Node} part */
function holdsSelection(part) {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && selection.containsNode(part, true);
}

/** @returns {Promise<void>} */
async function adoptNewer() {
  const response = await fetch(location.href);
  const newer = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
  if (!newer) return;
  const focused = document.activeElement;
  const isWhole = patch(main, newer);
  if (!isWhole) main.toggleAttribute("data-changing", true);
  if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.focus({ preventScroll: true });
  element("refreshed").textContent = `Updated ${new Date().toLocaleTimeString()}${isWhole ? "" : ", but for the selected part"}`;
}

/** @returns {Promise<boolean>} */
async function isOutdated() {
  if (main.hasAttribute("data-changing")) return true;
  const response = await fetch(`${location.pathname}/version`);
  return (await response.text()) !== main.dataset.version;
}

/** @returns {Promise<void>} */
async function refresh() {
  const began = performance.now();
  let took = 0;
  try {
    if (!document.hidden) {
      if (await isOutdated()) await adoptNewer();
      took = performance.now() - began;
      element("connection").textContent = "";
    }
  } catch {
    element("connection").textContent = "The server is not answering.";
  }
  setTimeout(refresh, Math.min(Math.max(leastWait, restRatio * took), mostWait));
}

element("refreshed").textContent = `Updated ${new Date().toLocaleTimeString()}`;
setTimeout(refresh, leastWait);
