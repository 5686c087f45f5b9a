// Paints a board on a canvas, to look as it does in a picture from `render/picture`.

/** @import { Board, Mark, Overlay } from "./types.d.ts" */

/** The distance between lines, and from the edge of the wood to the first. */
const PITCH = 24;
const BORDER = 33;
const END_RADIUS = 11.4;
export const FRONTIER = 255;

const LINES = "#5a4420";
const PATH = "#d62828";
const JUMP = "#2f7fd0";
const ENDS = { start: "#1b7f3b", goal: "#7b2d8e" };
const FLAT = { open: 0xecd3a2, frontier: 0xffd21f, stones: [0x262422, 0x6b665c] };
const WOOD = ["#e6c083", "#dfb572", "#e8c488", "#ddb26e", "#e3bb7b"];
const STONES = [
  ["#77797d", "#2c2d30", "#060607"],
  ["#ffffff", "#f0eee8", "#b9b6ad"],
];
const SHADES = Array.from({ length: 256 }, (_, shade) =>
  shade === FRONTIER ? FLAT.frontier : mix(0xd6eef8, 0x246eba, shade / 254),
);

/** Where the points of a board fall, in the units of its drawing. */
export class Geometry {
  /**
   * @param {Board} board
   * @param {number} [zoom] how many times it is magnified
   */
  constructor(board, zoom = 1) {
    this.board = board;
    this.zoom = zoom;
    const isPixels = board.shape === "pixels";
    this.pitch = isPixels ? 1 : PITCH;
    /** On a board that is drawn in pixels, the start, the goal and the path are enlarged to stay visible. */
    const unzoomed = isPixels ? Math.max(board.width, board.height) / 640 : 1;
    this.markScale = isPixels ? Math.max(unzoomed / zoom, 0.5 / END_RADIUS) : 1;
    this.border = isPixels ? Math.ceil(END_RADIUS * unzoomed) + 0.5 : BORDER;
    this.width = (board.width - 1) * this.pitch + 2 * this.border;
    this.height = (board.height - 1) * this.pitch + 2 * this.border;
  }

  /**
   * @param {number} point
   * @returns {[number, number]}
   */
  centre(point) {
    const x = point % this.board.width;
    const y = Math.floor(point / this.board.width);
    const lean = this.board.shape === "hexagon" ? (y - 4) / 2 : 0;
    return [this.border + (x + lean) * this.pitch, this.border + y * this.pitch];
  }

  /**
   * The nearest point to a place, and whether the place is on it.
   * @param {number} across
   * @param {number} down
   */
  nearest(across, down) {
    const [x, y] = [across, down].map((at) => Math.round((at - this.border) / this.pitch));
    const column = clamp(x, this.board.width - 1);
    const row = clamp(y, this.board.height - 1);
    return { point: row * this.board.width + column, isOn: column === x && row === y };
  }

  /**
   * The nearest marked point whose disc covers a place. On a large map that disc covers many points.
   * @param {number} across
   * @param {number} down
   * @param {number} reach the radius that counts, if the disc is smaller
   */
  markAt(across, down, reach) {
    const away = (/** @type {Mark} */ { point }) => {
      const [x, y] = this.centre(point);
      return Math.hypot(x - across, y - down);
    };
    const near = this.board.marks.filter((mark) => away(mark) <= Math.max(reach, END_RADIUS * this.markScale));
    return near.toSorted((one, other) => away(one) - away(other))[0]?.point;
  }
}

/**
 * @param {number} value
 * @param {number} max
 */
export function clamp(value, max) {
  return Math.max(0, Math.min(value, max));
}

/**
 * @param {CanvasRenderingContext2D} context scaled to the geometry's units
 * @param {Geometry} geometry
 * @param {Overlay | null} overlay
 */
export function paint(context, geometry, overlay) {
  Object.assign(context, { lineJoin: "round", lineCap: "round", textAlign: "center", textBaseline: "middle" });
  if (geometry.board.shape === "pixels") return paintPixels(context, geometry, overlay);
  const { stones, costs, terrain, floatCosts, marks } = geometry.board;

  wood(context, geometry);
  overlay?.shades.forEach((shade, point) => {
    if (shade) square(context, geometry.centre(point), PITCH + 0.4, css(SHADES[shade]));
  });
  grid(context, geometry);
  coordinates(context, geometry);
  if (overlay) jumpsAndPath(context, geometry, overlay, 1);
  const onPath = new Set(Array.from(overlay?.path ?? []));
  stones.forEach((color, point) => {
    const centre = geometry.centre(point);
    const figure = overlay?.figure?.(point);
    if (color) stone(context, centre, color);
    else if (figure) {
      const ground = overlay?.shades[point] ? SHADES[overlay.shades[point]] : 0xe3bb7b;
      // This disc hides the grid lines, which would look like minus signs beside a number.
      // On a path it is smaller, so that the path shows on either side.
      disc(context, centre, onPath.has(point) ? 9 : PITCH / 2, css(ground));
      write(context, centre, Math.min(10.5, 33 / figure.length), inkOn(ground), figure);
    }
    if (costs[point]) {
      const shift = figure ? 8 : 0;
      const side = figure ? 8 : 14;
      const text = costs[point] in floatCosts ? "" : String(costs[point]);
      costTag(context, [centre[0] + shift, centre[1] + shift], side, terrain[costs[point]], text);
    }
  });
  for (const mark of marks) paintMark(context, geometry.centre(mark.point), mark, stones[mark.point]);
  if (overlay && overlay.latest !== null) outline(context, geometry, overlay.latest, PATH);
}

/**
 * A frame round a point, large enough to see on any board.
 * @param {CanvasRenderingContext2D} context
 * @param {Geometry} geometry
 * @param {number} point
 * @param {string} color
 */
export function outline(context, geometry, point, color) {
  const [x, y] = geometry.centre(point);
  const side = Math.max(geometry.pitch, Math.max(geometry.width, geometry.height) / 60 / geometry.zoom);
  for (const [strokeStyle, lineWidth] of [["#fff", side / 6], [color, side / 12]]) {
    Object.assign(context, { strokeStyle, lineWidth });
    context.strokeRect(x - side / 2, y - side / 2, side, side);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number]} centre
 * @param {number} color 1 or 2
 */
export function stone(context, [x, y], color) {
  disc(context, [x + 1.1, y + 1.4], 11.4, "#0000004d");
  const light = context.createRadialGradient(x - 3, y - 4.4, 0, x - 3, y - 4.4, 16.5);
  STONES[color - 1].forEach((tint, stop) => light.addColorStop([0, 0.45, 1][stop], tint));
  disc(context, [x, y], 11.4, light);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Geometry} geometry
 * @param {Overlay | null} overlay
 */
function paintPixels(context, geometry, overlay) {
  const { width, height, stones, costs, terrain, marks } = geometry.board;
  const image = new ImageData(width, height);
  const pixels = new DataView(image.data.buffer);
  for (let point = 0; point < stones.length; point++) {
    const shade = overlay ? overlay.shades[point] : 0;
    let color = stones[point] ? FLAT.stones[stones[point] - 1] : shade ? SHADES[shade] : FLAT.open;
    if (costs[point]) color = mix(color, terrain[costs[point]], shade ? 0.45 : 1);
    pixels.setUint32(4 * point, (color << 8) | 255);
  }
  const sheet = new OffscreenCanvas(width, height);
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  // Shrunk without smoothing, a regular maze would show only its walls or only its corridors.
  context.imageSmoothingEnabled = context.getTransform().a < 2;
  context.clearRect(0, 0, geometry.width, geometry.height);
  context.drawImage(sheet, geometry.border - 0.5, geometry.border - 0.5);

  const unit = geometry.markScale;
  if (overlay) jumpsAndPath(context, geometry, overlay, unit / 2.2);
  for (const mark of marks) {
    context.save();
    context.translate(...geometry.centre(mark.point));
    context.scale(unit, unit);
    paintMark(context, [0, 0], mark, 0);
    context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Geometry} geometry
 */
function wood(context, { width, height }) {
  const grain = context.createLinearGradient(0, 0, width, 0.12 * height);
  WOOD.forEach((tint, stop) => grain.addColorStop(stop / (WOOD.length - 1), tint));
  context.fillStyle = grain;
  context.fillRect(0, 0, width, height);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Geometry} geometry
 */
function grid(context, geometry) {
  const { width, height, shape, stars, missing, stones } = geometry.board;
  if (shape === "goban") {
    for (let y = 0; y < height; y++) line(context, geometry, [y * width, (y + 1) * width - 1], LINES, 0.8);
    for (let x = 0; x < width; x++) line(context, geometry, [x, (height - 1) * width + x], LINES, 0.8);
    for (const star of stars) disc(context, geometry.centre(star), 2.8, LINES);
    return;
  }
  for (const point of stones.keys()) {
    const centre = geometry.centre(point);
    if (shape !== "hexagon") {
      square(context, centre, PITCH + 1, "#222");
      square(context, centre, PITCH - 1, shape === "squares" ? "#2e8b57" : "#f3e3bd");
    } else if (!missing.includes(point)) disc(context, centre, 8, "#b8904f");
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Geometry} geometry
 */
function coordinates(context, geometry) {
  const { width, columns, rows, missing, shape } = geometry.board;
  columns.forEach((text, x) => {
    const top = rows.findIndex((_, y) => !missing.includes(y * width + x));
    const [across, down] = geometry.centre(top * width + x);
    write(context, [across - (shape === "hexagon" ? PITCH / 2 : 0), down - 21], 10, LINES, text);
  });
  rows.forEach((text, y) => write(context, [11, geometry.centre(y * width)[1]], 10, LINES, text));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Geometry} geometry
 * @param {Overlay} overlay
 * @param {number} weight of the lines
 */
function jumpsAndPath(context, geometry, { jumps, path }, weight) {
  context.beginPath();
  for (const [from, to] of jumps) {
    context.moveTo(...geometry.centre(from));
    context.lineTo(...geometry.centre(to));
  }
  Object.assign(context, { strokeStyle: JUMP, lineWidth: 2.2 * weight }).stroke();
  line(context, geometry, path, "#fff", 7.5 * weight);
  line(context, geometry, path, PATH, 4.5 * weight);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number]} centre
 * @param {Mark} mark
 * @param {number} color of the stone under it
 */
function paintMark(context, centre, { kind, text }, color) {
  const contrast = color === 1 ? "#fff" : "#111";
  switch (kind) {
    case "start":
    case "goal":
      disc(context, centre, END_RADIUS, "#fff");
      disc(context, centre, 10, ENDS[kind]);
      return write(context, centre, 13, "#fff", text);
    case "label":
      if (!color) disc(context, centre, 9, "#e3bb7b");
      return write(context, centre, 12, contrast, text);
    case "last":
    case "hint":
      context.beginPath();
      context.arc(...centre, kind === "last" ? 5.5 : 9, 0, 2 * Math.PI);
      context.strokeStyle = kind === "last" ? contrast : ENDS.start;
      context.lineWidth = kind === "last" ? 1.8 : 3.5;
      return context.stroke();
    case "cross":
      context.beginPath();
      for (const slope of [-4.5, 4.5]) {
        context.moveTo(centre[0] - 4.5, centre[1] - slope);
        context.lineTo(centre[0] + 4.5, centre[1] + slope);
      }
      return Object.assign(context, { strokeStyle: PATH, lineWidth: 2.2 }).stroke();
    default:
      return square(context, centre, 9, kind === "black" ? "#111" : "#fff");
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number]} centre
 * @param {number} side
 * @param {number} color
 * @param {string} text
 */
function costTag(context, centre, side, color, text) {
  square(context, centre, side, css(color));
  write(context, centre, side * Math.min(1.4 / text.length, 0.75), inkOn(color), text);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Geometry} geometry
 * @param {ArrayLike<number>} points
 * @param {string} strokeStyle
 * @param {number} lineWidth
 */
function line(context, geometry, points, strokeStyle, lineWidth) {
  context.beginPath();
  for (const point of Array.from(points)) context.lineTo(...geometry.centre(point));
  Object.assign(context, { strokeStyle, lineWidth }).stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number]} centre
 * @param {number} radius
 * @param {string | CanvasGradient} fillStyle
 */
function disc(context, [x, y], radius, fillStyle) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle }).fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number]} centre
 * @param {number} side
 * @param {string} fillStyle
 */
function square(context, [x, y], side, fillStyle) {
  Object.assign(context, { fillStyle }).fillRect(x - side / 2, y - side / 2, side, side);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number]} centre
 * @param {number} size
 * @param {string} fillStyle
 * @param {string} text
 */
function write(context, [x, y], size, fillStyle, text) {
  Object.assign(context, { fillStyle, font: `500 ${size}px system-ui, sans-serif` }).fillText(text, x, y + size / 16);
}

/** @param {number} color */
export function css(color) {
  return `#${color.toString(16).padStart(6, "0")}`;
}

/** @param {number} ground */
function inkOn(ground) {
  return 3 * (ground >> 16) + 6 * ((ground >> 8) & 255) + (ground & 255) < 1350 ? "#fff" : "#111";
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} part
 */
function mix(from, to, part) {
  const channel = (/** @type {number} */ shift) =>
    Math.round(((from >> shift) & 255) * (1 - part) + ((to >> shift) & 255) * part) << shift;
  return channel(16) | channel(8) | channel(0);
}
