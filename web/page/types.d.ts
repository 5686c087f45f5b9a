// What the page and `src/playground` say to each other, beside what the views take.

import type { Board, Table } from "../../src/render/page/views/types.d.ts";

export type * from "../../src/render/page/views/types.d.ts";

export interface Menu {
  algorithms: { name: string; title: string; usesHeuristic: boolean }[];
  heuristics: string[];
  kinds: string[];
  examples: string[];
  rules: string[];
  players: { spelling: string; title: string; about: string }[];
  lesson: string[];
}

export interface Search {
  algorithm: string;
  heuristic: string;
  keys: string;
}

/** What a link holds. */
export interface Work {
  toml: string;
  searches: Search[];
}

/** What the page asks of an engine. */
export type Request = { do: string } & Record<string, unknown>;

export type Kind = "maze" | "game";

/** What the list of a person's work shows of one maze or game. */
export interface Entry {
  id: string;
  kind: Kind;
  name: string;
  /** A data URL; empty until an entry from release 0.2.0 is opened. */
  picture: string;
  /** In milliseconds since 1970. Each change raises it. */
  changed: number;
  /** It holds nothing of the person's own, and goes when the next one begins. */
  isUntouched: boolean;
}

export interface KeptMaze extends Work {
  /** What was inferred in reading its file; absent if it came from none. */
  reading?: string;
}

/** The files that a maze is read from, and how. */
export interface Source {
  files: { name: string; length: number }[];
  bytes: Uint8Array;
  flags: Record<string, string | boolean>;
  /** What the browser did to a picture first. */
  change?: string;
}

export interface Drawing {
  board: Board;
  toml: string;
  name: string;
  diagonal: boolean;
  visit: string;
  start: string;
  goal: string;
  /** How many it has. */
  goals: number;
  canUndo: boolean;
  canRedo: boolean;
}

export interface Thinking {
  heading: string;
  about: string;
  /** The strategy and the reason, in a few words. */
  why: string;
  /** Names the move that it led to. Advice has none. */
  key?: string;
  table: Table;
  rejected: Table;
  remarks: string[];
  /** The board at the end of each row's line; none while the thinking goes on. */
  lines: Board[];
}

/** There is more to it, which only Rust reads. */
export interface SavedGame {
  sgf: string;
  index: number;
  players: [string, string];
}

export interface Game {
  title: string;
  board: Board;
  stage: "person" | "engine" | "judging" | "earlier" | "counting" | "over";
  status: string;
  message: string;
  caption: string;
  players: [string, string];
  hasPerson: boolean;
  /** Whether the trainer has set a problem. */
  isTraining: boolean;
  toPlay: "black" | "white";
  tally: string[];
  shown: number;
  played: number;
  hint: number | null;
  showsOwners: boolean;
  thinking: Thinking | null;
  notes: string[];
  isPass: boolean;
  /** The keys that the thinking behind the last move and the one before it would have. */
  thinkingKeys: string[];
  /** The start, and each move of the line on the board. */
  tree: { name: string | null; color: string | null; comment: string; branches: { number: number; name: string }[] }[];
  isOffTheMainLine: boolean;
  /** How many its file holds. */
  games: number;
  saved: SavedGame;
}
