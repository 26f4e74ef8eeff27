// A run page's controls: copying the source, and choosing a strip's mark with the
// keyboard or a finger. They listen on the document, since a refresh adds parts.

import { element, make } from "./dom.js";

/** @returns {Promise<void>} */
async function copySource() {
  const source = element("source");
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    element("copy").textContent = "Copied";
  } catch {
    // Only a page from localhost may write to the clipboard.
    getSelection()?.selectAllChildren(source);
    element("copy").textContent = "Selected";
  }
}

// A mark is too small to read or to touch, so the one in focus is told of in a bar.
const label = make("span", "");
const replay = /** @type {HTMLAnchorElement} */ (make("a", "button", "Replay"));
const [previous, next] = ["‹", "›"].map((arrow) => Object.assign(make("button", "", arrow), { ariaLabel: arrow === "‹" ? "Previous mark" : "Next mark" }));
const bar = Object.assign(make("div", "card", label, previous, next, replay), { id: "mark", hidden: true });
document.body.append(bar);

/** @type {SVGAElement | undefined} */
let chosen;

/** @param {EventTarget | null} target */
function markAt(target) {
  const mark = target instanceof Element ? target.closest(".strip a") : null;
  return mark instanceof SVGAElement ? mark : undefined;
}

/** @param {Element | null | undefined} mark */
function choose(mark) {
  if (!(mark instanceof SVGAElement)) return;
  chosen = mark;
  mark.focus();
  label.textContent = `${mark.closest(".matchup")?.querySelector(".name a")?.textContent}: ${mark.textContent}`;
  replay.href = mark.href.baseVal;
  bar.hidden = false;
}

previous.addEventListener("click", () => choose(chosen?.previousElementSibling ?? chosen));
next.addEventListener("click", () => choose(chosen?.nextElementSibling ?? chosen));

let isTouch = false;
document.addEventListener("pointerdown", ({ pointerType, target }) => {
  isTouch = pointerType === "touch";
  bar.hidden ||= !(target instanceof Node && bar.contains(target));
});
document.addEventListener("click", (event) => {
  if (event.target === element("copy")) void copySource();
  const mark = markAt(event.target);
  if (mark && isTouch) {
    event.preventDefault();
    choose(mark);
  }
});
document.addEventListener("keyup", ({ key, target }) => {
  if (key !== "Tab" || (target instanceof Node && bar.contains(target))) return;
  bar.hidden = true;
  choose(markAt(target));
});
document.addEventListener("keydown", (event) => {
  isTouch = false;
  const mark = markAt(event.target);
  /** @type {Record<string, Element | null | undefined>} */
  const moves = {
    ArrowLeft: mark?.previousElementSibling,
    ArrowRight: mark?.nextElementSibling,
    Home: mark?.parentElement?.firstElementChild,
    End: mark?.parentElement?.lastElementChild,
  };
  if (!mark || !(event.key in moves) || event.altKey || event.metaKey) return;
  event.preventDefault();
  choose(moves[event.key]);
});
