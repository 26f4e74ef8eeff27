// The sources beside the board. One is shown at a time.

import { element } from "./dom.js";

/** @typedef {{owner?: number, line?: number}} Line an owner counts the sides from 1 */

const sources = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("pre.source")]);

/** @param {number} shown a side */
export function showSource(shown) {
  sources().forEach((source, side) => {
    source.hidden = side !== shown;
    element(`tab${side}`).ariaPressed = String(side === shown);
  });
}

export const showNextSource = () => showSource((sources().findIndex(({ hidden }) => !hidden) + 1) % sources().length);

/**
 * @param {Line | undefined} line
 * @returns {Element | undefined} none in a file that does not assemble, whose lines are not the battle's
 */
function rowOf({ owner, line } = {}) {
  const source = owner ? element(`source${owner - 1}`) : undefined;
  return source && line && !source.hasAttribute("data-faulty") ? source.children[line - 1] : undefined;
}

/** @param {Element} row Only its source scrolls, and never the page. */
function scrollToRow(row) {
  const source = /** @type {HTMLElement} */ (row.parentElement);
  const [inner, outer] = [row.getBoundingClientRect(), source.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.top + source.clientHeight) {
    source.scrollTop += inner.top - outer.top - (source.clientHeight - inner.height) / 2;
  }
}

/** @type {Element | undefined} the row that was last brought into view */
let revealed;

/**
 * Marks two lines, and brings one into view. A reader who has turned to another source stays
 * there until the line is in another warrior, or the battle stops.
 * @param {Line | undefined} chosen that of the chosen cell
 * @param {Line | undefined} stopped that which hit a breakpoint
 */
export function showLines(chosen, stopped) {
  for (const [mark, row] of Object.entries({ chosen: rowOf(chosen), stopped: rowOf(stopped) })) {
    document.querySelector(`.source .${mark}`)?.classList.remove(mark);
    row?.classList.add(mark);
  }
  const fault = document.querySelector(".source .fault")?.parentElement;
  const row = fault ?? rowOf(stopped) ?? rowOf(chosen);
  if (!row?.parentElement || row === revealed) return;
  if (fault || stopped || row.parentElement.id !== revealed?.parentElement?.id) showSource(sources().indexOf(row.parentElement));
  scrollToRow(row);
  revealed = row;
}

/** @param {Line[]} lines those with a breakpoint */
export function markBreakpoints(lines) {
  for (const gutter of document.querySelectorAll(".gutter[aria-pressed=true]")) gutter.ariaPressed = "false";
  for (const line of lines) rowOf(line)?.querySelector("button")?.setAttribute("aria-pressed", "true");
}

/**
 * @param {Element} inside a source
 * @returns {Required<Line>}
 */
export function lineAt(inside) {
  const row = /** @type {HTMLElement} */ (inside.closest("[data-line]"));
  return { owner: 1 + sources().findIndex((source) => source === row.parentElement), line: Number(row.dataset.line) };
}

/**
 * Moves the focus among the numbers of a source's instructions. From the source itself it goes to the chosen one.
 * @param {Element} focused
 * @param {number} direction 1 or -1
 * @returns {boolean} false where the source has none
 */
export function moveFocus(focused, direction) {
  const source = focused.closest(".source");
  const gutters = [...(source?.querySelectorAll("button") ?? [])];
  const place = gutters.findIndex((gutter) => gutter === focused);
  const next = place < 0 ? (gutters.find((gutter) => gutter.matches(".chosen > *")) ?? gutters[0]) : gutters[place + direction];
  next?.focus();
  return gutters.length > 0;
}
