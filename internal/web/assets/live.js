// Keeps a page up to date by fetching it again, for as long as it says that it may change.

/** The shortest wait between fetches, in milliseconds. */
const leastWait = 2000;
/** How many times as long as a fetch took to wait, so that a reader takes little from a search. */
const restRatio = 20;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const connection = /** @type {HTMLElement} */ (document.getElementById("connection"));

/**
 * Brings the page's parts in line with those of a newer copy.
 * @param {HTMLElement} newer
 */
function adopt(newer) {
  for (const details of newer.querySelectorAll("details")) {
    const shown = document.getElementById(details.id);
    if (shown instanceof HTMLDetailsElement) details.open = shown.open;
  }
  main.toggleAttribute("data-changing", newer.hasAttribute("data-changing"));
  const parts = [...newer.children];
  if (parts.length !== main.children.length) {
    main.replaceChildren(...parts);
    return;
  }
  parts.forEach((part, i) => {
    const shown = main.children[i];
    if (shown.isEqualNode(part)) return;
    if (holdsSelection(shown)) main.toggleAttribute("data-changing", true);
    else shown.replaceWith(part);
  });
}

/**
 * Text that the reader is copying must not be swapped away.
 * @param {Element} part
 * @returns {boolean}
 */
function holdsSelection(part) {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && selection.containsNode(part, true);
}

/** @returns {Promise<void>} */
async function refresh() {
  const began = performance.now();
  let took = 0;
  try {
    if (!document.hidden) {
      const response = await fetch(location.href);
      took = performance.now() - began;
      const newer = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
      if (newer) adopt(newer);
      connection.textContent = "";
    }
  } catch {
    connection.textContent = "The server is not answering.";
  }
  if (main.hasAttribute("data-changing")) setTimeout(refresh, Math.max(leastWait, restRatio * took));
}

setTimeout(refresh, leastWait);
