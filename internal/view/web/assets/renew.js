// Brings the page up to date when its battle has changed: a file was saved, or the server is another.
// It then sends the event "renewed" to the window, on which each part forgets the old battle.

import { remember } from "./address.js";
import { element } from "./dom.js";

/** @type {Promise<void> | undefined} */
let renewing;

/**
 * @param {string} version the one that the server has called outdated
 * @returns {Promise<void>}
 */
export async function renew(version) {
  if (version !== element("battle").dataset.version) return;
  renewing ??= adoptNewer().finally(() => (renewing = undefined));
  await renewing;
}

/** @returns {Promise<void>} */
async function adoptNewer() {
  const response = await fetch(`/replay?${element("battle").dataset.address}`);
  const newer = new DOMParser().parseFromString(await response.text(), "text/html");
  const { server, edition } = newer.getElementById("battle")?.dataset ?? {};
  // Only an edit is sure to leave the game, the sides and these scripts as they are.
  if (server !== element("battle").dataset.server || edition === undefined) {
    remember();
    location.reload();
    return new Promise(() => {});
  }
  const focused = document.activeElement?.closest("[data-renewed] [id], [data-renewed]")?.id;
  for (const part of newer.querySelectorAll("[data-renewed]")) {
    const shown = element(part.id);
    const { scrollTop } = shown;
    part.toggleAttribute("hidden", shown.hidden);
    shown.replaceWith(part);
    part.scrollTop = scrollTop;
  }
  if (focused) element(focused)?.focus({ preventScroll: true });
  element("refreshed").textContent = `Updated ${new Date().toLocaleTimeString()}`;
  dispatchEvent(new Event("renewed"));
}
