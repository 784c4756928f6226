/** The requests that every view shares, and their JSON. Their other half is python/shashki/session/. */
import { request } from "./client.ts";

export type Square = string;
export type Color = "white" | "black";
export type Piece = "w" | "W" | "b" | "B";
export type Pieces = Readonly<Record<Square, Piece>>;
export type RulesName = "bulgarian" | "idf";

export const DRAW_RULES = ["main_road", "two_pieces", "three_kings", "king_moves", "balance"] as const;
export const DECLARED_ENDS = ["resignation", "time", "agreement"] as const;
export const REASONS = [
  "no_pieces",
  "no_moves",
  "no_win_possible",
  "repetition",
  ...DRAW_RULES,
  ...DECLARED_ENDS,
] as const;
export type Reason = (typeof REASONS)[number];

export interface Route {
  path: Square[];
  /** One square for each jump, in order. */
  captured: Square[];
  /** The index in `path` at which a man becomes a king. */
  crownedAt: number | null;
}

export interface Move {
  /** The whole path, which is what is stored and sent back. */
  text: string;
  short: string;
  /** The FEN of the position in which it is played. */
  before: string;
  routes: [Route, ...Route[]];
}

export interface Diagram {
  fen: string;
  turn: Color;
  pieces: Pieces;
}

export interface Position extends Diagram {
  moves: Move[];
}

export interface Ply {
  move: Move;
  after: Diagram;
}

export interface Outcome {
  winner: Color | null;
  reason: Reason;
}

export interface Countdown {
  reason: Reason;
  movesLeft: number;
}

/** All that Python needs to rebuild a game. */
export interface GameSpec {
  start?: string | null;
  rules?: RulesName;
  moves?: string[];
  declared?: Outcome | null;
}

export interface GameState {
  start: Diagram;
  plies: Ply[];
  /** It has no moves once the game is over. */
  position: Position;
  outcome: Outcome | null;
  countdowns: Countdown[];
}

/** Give a level, or else `seconds` at full strength. The clock is in seconds too. */
export interface Limits {
  level?: number;
  seconds?: number;
  clock?: { remaining: number; increment: number } | null;
}

export type DrawVerdict = "accepted" | "too_early" | "playing_on";

export const gameState = request<{ game: GameSpec }, GameState>("game.state");
/** Rejects with the reason if the text is not a legal move. */
export const parseMove = request<{ fen: string; text: string }, Move>("game.parse");
/** Like `parseMove`, for squares tried on the board. */
export const tryPath = request<{ fen: string; path: Square[] }, Move>("game.attempt");
export const engineMove = request<{ game: GameSpec } & Limits, Move>("engine.move");
export const offerDraw = request<{ game: GameSpec; by: Color }, DrawVerdict>("engine.judge_draw");
export const prepareEndings = request<Record<string, never>, null>("engine.prepare");

export const opponentOf = (color: Color): Color => (color === "white" ? "black" : "white");
export const colorOf = (piece: Piece): Color => (piece === "w" || piece === "W" ? "white" : "black");
