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

export interface Drawing {
  board: Board;
  toml: string;
  name: string;
  diagonal: boolean;
  visit: string;
  canUndo: boolean;
}

export interface Thinking {
  heading: string;
  about: string;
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
  variations: string[];
  /** How many its file holds. */
  games: number;
  saved: SavedGame;
}
