// Draws a frame of any game on a canvas: a core wrapped into rows, or a map.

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

/** Colours by owner, with nobody first. The board is dark in either theme. */
const cellColours = ["#1c2430", "#2f6fe0", "#d0621a"];
const processColours = ["", "#d3ecff", "#ffe98a"];
const robotColours = ["", "#60a5fa", "#fb923c"];
/**
 * The tiles of the built-in ruleset. Any other is told by its code.
 * @type {Record<string, string | undefined>}
 */
const tileColours = { FL: "#1c2430", WL: "#66738a", PT: "#05070a", WA: "#17607a", LV: "#9c2c1c", DG: "#54432b", TR: "#6d3590" };

/** A core of fewer cells is laid out in tens, and played slowly. */
export const smallCore = 1000;

export class Board {
  columns = 1;
  cells = 0;
  /** The side of a cell, in the canvas's own pixels. */
  size = 1;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /**
   * @param {Frame} frame
   * @param {number | undefined} chosen the cell to outline
   */
  draw(frame, chosen) {
    const owners = Uint8Array.from(atob(frame.owners), (byte) => byte.charCodeAt(0));
    this.fit(frame, owners.length);
    this.pen.textAlign = "center";
    this.pen.textBaseline = "middle";
    if (frame.columns > 0) this.drawMap(owners, frame.glyphs ?? []);
    else this.drawCore(owners, frame);
    if (chosen !== undefined) this.outline(chosen, "#ffffff", 0);
  }

  /**
   * Sizes the canvas so that cells are whole pixels, which also clears it.
   * @param {Frame} frame
   * @param {number} cells
   */
  fit(frame, cells) {
    const width = (this.canvas.nextElementSibling?.clientWidth ?? 0) * devicePixelRatio;
    const height = Math.max(innerHeight - 280, 320) * devicePixelRatio;
    this.cells = cells;
    this.columns = frame.columns || (frame.glyphs ? 64 : 0);
    if (this.columns === 0 && cells < smallCore) this.columns = 10 * Math.ceil(Math.sqrt(cells) / 10);
    if (this.columns === 0) {
      this.size = Math.max(Math.floor(Math.sqrt((width * Math.min(height, width)) / cells)), 1);
      this.columns = Math.max(Math.floor(width / this.size), 1);
    }
    const rows = Math.ceil(cells / this.columns);
    // Bytes are worth a scroll, where the width lets them be read.
    const tallest = frame.columns > 0 ? height / rows : Infinity;
    this.size = Math.max(Math.floor(Math.min(width / this.columns, tallest)), 1);
    this.canvas.width = this.columns * this.size;
    this.canvas.height = rows * this.size;
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
  }

  /**
   * @param {Uint8Array} owners
   * @param {Frame} frame
   */
  drawCore(owners, frame) {
    const colours = Array.from(owners, (owner) => cellColours[owner]);
    frame.sides.forEach((side, i) => side.cells?.forEach((cell) => (colours[cell] = processColours[i + 1])));
    colours.forEach((colour, cell) => this.fill(cell, colour));
    // A lone process would be lost among thousands of cells.
    frame.sides.forEach(({ cells }, i) => {
      if (cells?.length === 1 && this.cells >= smallCore) this.outline(cells[0], processColours[i + 1], 3 * devicePixelRatio);
    });
    if (this.size < 10) return;
    this.pen.font = `${this.size * 0.7}px monospace`;
    frame.glyphs?.forEach((glyph, cell) => {
      if (glyph !== "00") this.write(cell, glyph, cellColours.includes(colours[cell]) ? "#ffffff" : "#0d1117");
    });
  }

  /**
   * @param {Uint8Array} owners
   * @param {string[]} glyphs a tile's code, or a robot's letter and the arrow of its facing
   */
  drawMap(owners, glyphs) {
    this.pen.font = `bold ${this.size * 0.28}px system-ui, sans-serif`;
    glyphs.forEach((glyph, cell) => {
      this.fill(cell, tileColours[owners[cell] ? "FL" : glyph] ?? "#36524a");
      if (owners[cell]) this.drawRobot(cell, glyph, robotColours[owners[cell]]);
      else if (glyph !== "FL") this.write(cell, glyph, "#ffffff80");
    });
  }

  /**
   * Draws a disc that comes to a point on the side that the robot faces.
   * @param {number} cell
   * @param {string} glyph
   * @param {string} colour
   */
  drawRobot(cell, glyph, colour) {
    const [x, y] = this.corner(cell).map((edge) => edge + this.size / 2);
    const facing = (">v<^".indexOf(glyph[1]) * Math.PI) / 2;
    this.pen.fillStyle = colour;
    this.pen.beginPath();
    this.pen.arc(x, y, this.size * 0.31, facing + Math.PI / 4, facing - Math.PI / 4);
    this.pen.lineTo(x + Math.cos(facing) * this.size * 0.47, y + Math.sin(facing) * this.size * 0.47);
    this.pen.fill();
    this.write(cell, glyph[0], "#0d1117");
  }

  /**
   * @param {number} cell
   * @param {string} colour
   */
  fill(cell, colour) {
    const side = this.size > 4 ? this.size - Math.ceil(this.size / 30) : this.size;
    this.pen.fillStyle = colour;
    this.pen.fillRect(...this.corner(cell), side, side);
  }

  /**
   * @param {number} cell
   * @param {string} colour
   * @param {number} margin
   */
  outline(cell, colour, margin) {
    const [x, y] = this.corner(cell).map((edge) => edge - margin - 0.5);
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = devicePixelRatio;
    this.pen.strokeRect(x, y, this.size + 2 * margin, this.size + 2 * margin);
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
