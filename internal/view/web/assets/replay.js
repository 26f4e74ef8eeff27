// Starts the replay page, and connects its controls for the pointer.

import { addressOfStart, rememberSoon } from "./address.js";
import { refreshBreakpoints } from "./breakpoints.js";
import { paint } from "./colours.js";
import "./debugger.js";
import { element, input } from "./dom.js";
import "./keys.js";
import { abandonRun, jumpTo, pause, stepBy, togglePlaying } from "./motion.js";
import { board, follow, forgetBattle, goTo, load, pin, pointAt, redraw, togglePin, update } from "./player.js";
import { keepCurrent } from "./server.js";
import { showSource } from "./source.js";

element("play").addEventListener("click", togglePlaying);
element("step").addEventListener("click", () => stepBy(1));
element("back").addEventListener("click", () => stepBy(-1));
element("seek").addEventListener("input", () => jumpTo(input("seek").valueAsNumber));
element("speed").addEventListener("change", rememberSoon);
element("getters").addEventListener("change", update);
element("bytes").addEventListener("change", redraw);
addEventListener("resize", redraw);
addEventListener("breakpoints", () => (redraw(), rememberSoon()));
document.querySelectorAll(".side").forEach((_, side) => {
  element(`follow${side}`).addEventListener("click", () => follow(({ oldest }) => oldest[side]));
  element(`tab${side}`).addEventListener("click", () => showSource(side));
});

board.canvas.addEventListener("pointermove", (event) => pointAt(board.cellAt(event)));
board.canvas.addEventListener("pointerleave", () => pointAt(undefined));
board.canvas.addEventListener("click", (event) => {
  const cell = board.cellAt(event);
  if (cell !== undefined) togglePin(cell);
});
// On the press, since a battle that is playing replaces the line before a click ends.
element("listing").addEventListener("pointerdown", ({ target }) => {
  const line = target instanceof Element ? target.closest("[data-cell]") : null;
  if (line instanceof HTMLElement) pin(Number(line.dataset.cell));
});
element("deaths").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  pause();
  pin(Number(target.dataset.cell));
  goTo(Number(target.dataset.tick));
  element("player").scrollIntoView({ block: "nearest" });
});

/** Connects the form that leads to another start. */
function offerStarts() {
  const form = element("starts");
  if (!(form instanceof HTMLFormElement)) return;
  const number = input("number");
  // A number box also takes 1e3 and 10.0, which the server does not.
  number.addEventListener("input", () => number.setCustomValidity(/^\d*$/.test(number.value) ? "" : "Type a whole number, in digits."));
  element("moving")?.addEventListener("change", () => {
    const { min = "", max = "" } = /** @type {HTMLElement} */ (form.querySelector("option:checked")).dataset;
    Object.assign(number, { min, max });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    location.search = addressOfStart(String(new URLSearchParams(fields)));
  });
}

/** Shows the battle that the page names, at first and after each edit. */
function start() {
  for (const named of document.querySelectorAll("[data-side]")) {
    if (named instanceof HTMLElement) paint(named, Number(named.dataset.side));
  }
  offerStarts();
  void refreshBreakpoints();
  void load();
}

addEventListener("renewed", () => {
  abandonRun();
  forgetBattle();
  start();
});
start();
await keepCurrent();
