// What Rust sends to the views. A point is sent as its index, row by row from the top left.

/** From `render/page/board.rs`. */
export interface Board {
  width: number;
  height: number;
  /** A board that is too large for stones is drawn in pixels. */
  shape: "goban" | "squares" | "noughts" | "hexagon" | "pixels";
  /** Whether points have names such as D4. If not, a point is named as x,y. */
  hasLetters: boolean;
  columns: string[];
  rows: string[];
  stars: number[];
  /** The points of the grid that are not part of the board. */
  missing: number[];
  /** 0 for none, 1 for black, 2 for white. */
  stones: Uint8Array;
  /** 0 for plain ground. */
  costs: Uint8Array;
  /** The colour of each cost, as 0xRRGGBB. */
  terrain: Record<number, number>;
  /** On a maze with float costs, `costs` holds only shades. This gives the costs of each, in words. */
  floatCosts: Record<number, string>;
  marks: Mark[];
  /** What a diagram says under its board, such as "5 at 1." */
  footnote: string | null;
}

export interface Mark {
  point: number;
  kind: "start" | "goal" | "label" | "last" | "cross" | "black" | "white" | "hint";
  text: string;
}

/** From `search/inspect/timeline.rs`: a column for each field of an entry. */
export interface Timeline {
  steps: number;
  rounds: number[];
  point: Uint32Array;
  /** The point itself, where the search begins. */
  parent: Uint32Array;
  arrives: Uint32Array;
  leaves: Uint32Array;
  g: Float64Array;
  h: Float64Array;
  f: Float64Array;
  isExpanded: Uint8Array;
  isBackward: Uint8Array;
  /** The frontier in order after each of the first steps, end to end, and where each list ends. */
  queues: Uint32Array;
  queueEnds: Uint32Array;
}

/** From `study/page.rs`. */
export interface Lane {
  heading: string;
  caption: string;
  rules: string;
  iterations: number;
  path: Uint32Array;
  /** The goals of a walk, in the order in which it visits them. */
  visits: number[];
  jumps: boolean;
  hasTwoEnds: boolean;
  timeline: Timeline;
}

export interface Race {
  title: string;
  setting: string;
  description: string | null;
  board: Board;
  lanes: Lane[];
  step: number | null;
  verdict: string;
  notes: string[];
  /** Those of the notes that say why a search has no lane. */
  leftOut: string[];
}

/** A heading that begins with `>` marks a column of numbers. */
export interface Table {
  headings: string[];
  rows: string[][];
}

/** From `review/page.rs`. */
export interface Position {
  board: Board;
  caption: string;
  comments: string[];
  standing: string | null;
  figure: number | null;
  mistake: { blame: string; reasons: string[]; better: Line; punishment: Line } | null;
}

export interface Line {
  moves: string[];
  /** The diagram of the whole line, and then the position after each move. */
  boards: Board[];
}

export interface Review {
  title: string;
  setting: string;
  /** What each player should work on. */
  advice: string[];
  scale: string;
  /** The value on the chart at which the game is even. */
  level: number;
  /** The start position, and then the position after each move. */
  positions: Position[];
  heading: string;
  table: Table;
  /** The move of each row of the table. */
  worst: number[];
  noise: string | null;
}

/** The figure to write in each point, if any. */
export type Figure = "" | "g" | "h" | "f";

/** What a search adds to its board. */
export interface Overlay {
  /** For each point: 0, from 1 to 254 by how late it was explored, or 255 on the frontier. */
  shades: Uint8Array;
  path: ArrayLike<number>;
  jumps: [number, number][];
  /** The point that was expanded last. */
  latest: number | null;
  figure: ((point: number) => string) | null;
}
