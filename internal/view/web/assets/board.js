// Draws a scene of any game on a canvas: a core wrapped into rows, or a map.

import { breakpointColour, cellColour, deathColour, emptyColour, pinColour, processColour, robotColour, tiles } from "./colours.js";

/** @typedef {import("./server.js").Frame} Frame */
/** @typedef {import("./server.js").Process} Process */

/** A core of fewer cells is laid out in tens, and played slowly. */
export const smallCore = 1000;
/** The side of the smallest cell whose byte can be read, in CSS pixels. */
const legibleSize = 10;

export class Board {
  columns = 1;
  cells = 0;
  /** The side of a cell, in the canvas's own pixels. */
  size = 1;
  /** Whether the cells have bytes that the usual 64 columns leave too small to read. */
  hidesBytes = false;
  /** Whether to make room for them all the same, with fewer columns. */
  wantsBytes = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /**
   * @param {import("./server.js").DrawnScene} scene
   * @param {boolean} marksCell whether to outline the scene's cell
   * @param {number[]} deaths the cells where sides have died
   * @param {number[]} breakpoints the cells that have one
   */
  draw({ frame, robots, cell }, marksCell, deaths, breakpoints) {
    const owners = Uint8Array.from(atob(frame.owners), (byte) => byte.charCodeAt(0));
    this.fit(frame, owners.length);
    this.pen.textAlign = "center";
    this.pen.textBaseline = "middle";
    if (frame.columns > 0) this.drawMap(frame.glyphs ?? [], robots ?? []);
    else this.drawCore(owners, frame);
    const isSmall = this.size < 2 * legibleSize * devicePixelRatio;
    for (const marked of breakpoints) this.outline(marked, breakpointColour, isSmall ? 3 : -5, 2);
    for (const death of deaths) this.outline(death, deathColour, isSmall ? 6 : -3, 2);
    if (marksCell) this.outline(cell, pinColour, isSmall ? 1 : -1, 2);
  }

  /**
   * Sizes the canvas so that cells are whole pixels, which also clears it.
   * @param {Frame} frame
   * @param {number} cells
   */
  fit(frame, cells) {
    const width = (this.canvas.nextElementSibling?.clientWidth ?? 0) * devicePixelRatio;
    const height = Math.max(innerHeight - 380, 320) * devicePixelRatio;
    const hasBytes = frame.columns === 0 && frame.glyphs !== undefined;
    this.cells = cells;
    this.hidesBytes = hasBytes && Math.floor(width / 64) < legibleSize * devicePixelRatio;
    this.columns = frame.columns;
    // Bytes are worth a scroll, where the width lets them be read.
    let largest = frame.columns > 0 ? (height * frame.columns) / cells : Infinity;
    if (this.hidesBytes && this.wantsBytes) {
      this.columns = width / 32 >= legibleSize * devicePixelRatio ? 32 : 16;
      largest = 1.6 * legibleSize * devicePixelRatio;
    } else if (hasBytes) {
      this.columns = 64;
    } else if (frame.columns === 0 && cells < smallCore) {
      this.columns = 10 * Math.ceil(Math.sqrt(cells) / 10);
      largest = height / Math.ceil(cells / this.columns);
    } else if (frame.columns === 0) {
      const size = Math.max(Math.floor(Math.sqrt((width * Math.min(height, width)) / cells)), 1);
      this.columns = Math.max(Math.floor(width / size), 1);
    }
    this.size = Math.max(Math.floor(Math.min(width / this.columns, largest)), 1);
    this.canvas.width = this.columns * this.size;
    this.canvas.height = Math.ceil(cells / this.columns) * this.size;
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
  }

  /**
   * @param {Uint8Array} owners
   * @param {Frame} frame
   */
  drawCore(owners, frame) {
    const colours = [emptyColour, ...frame.sides.map((_, side) => cellColour(side))];
    owners.forEach((owner, cell) => this.fill(cell, [colours[owner]]));
    /** @type {Map<number, string[]>} */
    const processes = new Map();
    frame.sides.forEach(({ cells }, side) => {
      for (const cell of cells ?? []) processes.set(cell, [...(processes.get(cell) ?? []), processColour(side)]);
    });
    processes.forEach((stripes, cell) => this.fill(cell, stripes));
    // A lone process would be lost among thousands of cells.
    frame.sides.forEach(({ cells }, side) => {
      if (cells?.length !== 1 || this.cells < smallCore) return;
      const inside = processes.get(cells[0])?.indexOf(processColour(side)) ?? 0;
      this.outline(cells[0], processColour(side), 3 + 2 * inside, 1);
    });
    if (this.hidesBytes && !this.wantsBytes) return;
    this.pen.font = `${this.size * 0.7}px monospace`;
    frame.glyphs?.forEach((glyph, cell) => {
      if (glyph !== "00") this.write(cell, glyph, processes.has(cell) ? "#0d1117" : "#ffffff");
    });
  }

  /**
   * @param {string[]} glyphs a tile's code, or a robot's letter and the arrow of its facing
   * @param {Process[]} robots
   */
  drawMap(glyphs, robots) {
    this.pen.font = `bold ${this.size * 0.28}px system-ui, sans-serif`;
    glyphs.forEach((glyph, cell) => {
      const robot = robots.find((robot) => robot.cell === cell);
      this.fill(cell, [robot ? emptyColour : (tiles[glyph]?.colour ?? "#36524a")]);
      if (robot) this.drawRobot(robot, glyph[1]);
      else if (glyph !== "FL") this.write(cell, glyph, "#ffffff80");
    });
  }

  /**
   * Draws a disc with the robot's name, which comes to a point on the side that it faces.
   * @param {Process} robot
   * @param {string} arrow
   */
  drawRobot({ cell, side, name }, arrow) {
    const [x, y] = this.corner(cell).map((edge) => edge + this.size / 2);
    const facing = (">v<^".indexOf(arrow) * Math.PI) / 2;
    this.pen.fillStyle = robotColour(side);
    this.pen.beginPath();
    this.pen.arc(x, y, this.size * 0.31, facing + Math.PI / 4, facing - Math.PI / 4);
    this.pen.lineTo(x + Math.cos(facing) * this.size * 0.47, y + Math.sin(facing) * this.size * 0.47);
    this.pen.fill();
    this.write(cell, name ?? "", "#0d1117");
  }

  /**
   * @param {number} cell
   * @param {string[]} stripes their colours, from left to right
   */
  fill(cell, stripes) {
    const side = this.size > 4 ? this.size - Math.ceil(this.size / 30) : this.size;
    const [x, y] = this.corner(cell);
    stripes.forEach((colour, i) => {
      const left = Math.round((side * i) / stripes.length);
      this.pen.fillStyle = colour;
      this.pen.fillRect(x + left, y, side - left, side);
    });
  }

  /**
   * @param {number} cell
   * @param {string} colour
   * @param {number} margin in CSS pixels
   * @param {number} thickness likewise
   */
  outline(cell, colour, margin, thickness) {
    const gap = margin * devicePixelRatio;
    const [x, y] = this.corner(cell).map((edge) => edge - gap - 0.5);
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = thickness * devicePixelRatio;
    this.pen.strokeRect(x, y, this.size + 2 * gap, this.size + 2 * gap);
  }

  /**
   * @param {number} cell
   * @param {string} text
   * @param {string} colour
   */
  write(cell, text, colour) {
    const [x, y] = this.corner(cell);
    this.pen.fillStyle = colour;
    this.pen.fillText(text, x + this.size / 2, y + this.size / 2);
  }

  /**
   * @param {number} cell
   * @returns {[number, number]}
   */
  corner(cell) {
    return [(cell % this.columns) * this.size, Math.floor(cell / this.columns) * this.size];
  }

  /**
   * @param {MouseEvent} event
   * @returns {number | undefined} the cell under the pointer
   */
  cellAt(event) {
    const side = (this.size * this.canvas.clientWidth) / this.canvas.width;
    const column = Math.floor(event.offsetX / side);
    const cell = Math.floor(event.offsetY / side) * this.columns + column;
    return column >= 0 && column < this.columns && cell >= 0 && cell < this.cells ? cell : undefined;
  }
}
