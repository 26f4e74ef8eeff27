// What the server says of a battle, and how to ask it.

import { element, sleep } from "./dom.js";
import { renew } from "./renew.js";

/**
 * A sim.Frame, as JSON carries it.
 * @typedef {object} Frame
 * @property {number} columns the width of a map, or 0 for a core
 * @property {string} owners a byte for each cell, in base 64
 * @property {string[]} [glyphs]
 * @property {{player?: number, processes: number, cells: number[] | null, status?: string}[]} sides
 * @property {string} [status]
 * @property {{tick: number, side: number, kind: string, text: string}[]} [log]
 */

/** @typedef {{id: number, side: number, cell: number, name?: string}} Process */
/** @typedef {{cell: number, text: string, label?: string, line?: number, owner?: number, sides?: number[]}} Listed */
/** @typedef {{text: string, tick: number, cell: number}} Sentence */
/** @typedef {{tick: number, summary: string, verdict: string, deaths: {side: number, story: Sentence[]}[]}} Ending */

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

/** @typedef {{on: "break" | "break-write" | "break-death", where: string}} Condition */
/** @typedef {Condition & {text: string, fault?: string, cell: number, owner: number, line: number}} Breakpoint */
/** @typedef {Condition & {text: string, tick: number, process: number, cell: number, owner: number, line: number}} Hit */
/** @typedef {{done: boolean, tick: number, hit?: Hit}} Progress */

/** How long to wait for a server that is not answering, in milliseconds. */
const retryWait = 1000;
/** The status by which the server says that the page is of another version of the battle. */
const resetContent = 205;

/**
 * Asks about this page's battle, and goes on asking until the server answers. If the battle has
 * changed, it first renews the page, so an answer is always about the battle that the page names.
 * @param {string} route
 * @param {Record<string, string | number>} [fields]
 * @param {Condition[]} [conditions]
 * @returns {Promise<any>} the answer's JSON
 */
export async function ask(route, fields = {}, conditions = []) {
  for (;;) {
    const { request, version = "" } = element("battle").dataset;
    const query = new URLSearchParams(request);
    for (const [name, value] of Object.entries({ ...fields, version })) query.set(name, String(value));
    for (const { on, where } of conditions) query.append(on, where);
    let trouble = "The server is not answering.";
    try {
      const response = await fetch(`${route}?${query}`);
      if (response.ok) {
        const answer = response.status === resetContent ? await renew(version) : await response.json();
        element("connection").textContent = "";
        if (version === element("battle").dataset.version && response.status !== resetContent) return answer;
        continue;
      }
      trouble = await response.text();
    } catch {
      // The server has stopped, and may be started again.
    }
    element("connection").textContent = trouble;
    await sleep(retryWait);
  }
}

/** @returns {Promise<never>} Asks, for as long as the page is open, whether its battle has changed. */
export async function keepCurrent() {
  const wait = element("battle").dataset.edition ? 250 : 2000; // files change far more often than a run's warriors
  // A hidden tab's timers may run only once a minute.
  document.addEventListener("visibilitychange", () => document.hidden || ask("/current"));
  for (;;) {
    await sleep(wait);
    await ask("/current");
  }
}
