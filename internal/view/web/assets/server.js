// What the server says of a battle, and how to ask it.

import { element } from "./dom.js";

/**
 * A sim.Frame, as JSON carries it.
 * @typedef {object} Frame
 * @property {number} columns the width of a map, or 0 for a core
 * @property {string} owners a byte for each cell, in base 64
 * @property {string[]} [glyphs]
 * @property {{processes: number, cells: number[] | null, status?: string}[]} sides
 * @property {string} [status]
 * @property {{tick: number, side: number, kind: string, text: string}[]} [log]
 */

/** @typedef {{id: number, side: number, cell: number, name?: string}} Process */
/** @typedef {{cell: number, text: string, label?: string, line?: number, owner?: number, sides?: number[]}} Listed */
/** @typedef {{text: string, tick: number, cell: number}} Sentence */
/** @typedef {{tick: number, outcome: string, verdict: string, deaths: {side: number, story: Sentence[]}[]}} Ending */

/**
 * The followed process, and the ids of those to turn to next. An id of 0 is none.
 * @typedef {{process: Process | null, text: string, next: number, previous: number, here: number, oldest: number[]}} Following
 */

/**
 * @typedef {object} Scene
 * @property {Frame | null} frame null where the server needs another request to get there
 * @property {number} tick
 * @property {string} [outcome] set at the last tick
 * @property {number} cell that of the followed process, or else the one asked for
 * @property {Listed[]} listing that cell, with its neighbours in a core
 * @property {Following} following
 * @property {Process[]} [robots]
 * @property {Ending} [ending] once the end has been found
 */

/** @typedef {Scene & {frame: Frame}} DrawnScene */

/** How long to wait for a server that is not answering, in milliseconds. */
const retryWait = 1000;

/**
 * Asks about this page's battle, and goes on asking until the server answers.
 * @param {string} route
 * @param {Record<string, string | number>} [fields]
 * @returns {Promise<any>} the answer's JSON
 */
export async function ask(route, fields = {}) {
  const query = new URLSearchParams(element("player").dataset.battle);
  for (const [name, value] of Object.entries(fields)) query.set(name, String(value));
  for (;;) {
    let trouble = "The server is not answering.";
    try {
      const response = await fetch(`${route}?${query}`);
      if (response.ok) {
        const answer = await response.json();
        element("connection").textContent = "";
        return answer;
      }
      trouble = await response.text();
    } catch {
      // The server has stopped, and may be started again.
    }
    element("connection").textContent = trouble;
    await new Promise((resolve) => setTimeout(resolve, retryWait));
  }
}
