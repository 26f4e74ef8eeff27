// Small helpers for the pages' elements.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));

/**
 * Makes an element. Its text stays text.
 * @param {string} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 * @returns {HTMLElement}
 */
export function make(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {number} number */
export const count = (number) => number.toLocaleString("en");
