/** What the analysis board asks of Python. The other half is _study.py, _analysis.py and _review.py in session/. */
import type { Color, Diagram, GameSpec, GameState, Move, RulesName } from "../python/api.ts";
import { request } from "../python/client.ts";

/** A way through a game's tree. A step is a move, or "=" and the FEN of a set-up. */
export interface Line {
  start: string;
  rules: RulesName;
  steps: string[];
}

/** A tag that the game lacks is empty. */
export interface Heading {
  white: string;
  black: string;
  event: string;
  date: string;
  result: "1-0" | "0-1" | "1/2-1/2" | "*";
}

export interface NodeJson {
  /** Its place in the list. */
  parent: number | null;
  step: string;
  /** Null at the start, and for a set-up. */
  move: Move | null;
  number: number;
  after: Diagram;
  mark: string;
  /** Words that lead up to the move. */
  lead: string;
  comment: string;
}

export interface TreeJson {
  /** The game in strict PDN. */
  text: string;
  rules: RulesName;
  heading: Heading;
  nodes: NodeJson[];
}

export type Change = { kind: "add" | "promote" | "delete" } | { kind: "comment"; comment: string; mark: string };

export type Written = Pick<Move, "text" | "short">;

export interface Score {
  /** Hundredths of a man, for White. Beyond `DECISIVE` the game is won or lost. */
  score: number;
  /** The moves to a win that the draw counts allow, for the side that `score` shows. */
  winIn: number | null;
}

export const DECISIVE = 10_000;

export interface EngineLine extends Score {
  first: Move;
  moves: Written[];
  /** A win in a solved ending that the draw counts take away. */
  tooSlow?: boolean;
}

export interface Thought {
  solved: boolean;
  depth: number;
  lines: EngineLine[];
}

export type Verdict = "inaccuracy" | "mistake" | "blunder" | "missed_shot";

export interface MoveReview extends Score {
  ply: number;
  verdict: Verdict | null;
  /** The first move of `better`, which is empty unless there is a verdict. */
  best: Move | null;
  better: Written[];
  /** The first move of `reply`, which is the best play after the move. */
  answer: Move | null;
  reply: Written[];
}

export const readTree = request<{ text: string }, TreeJson>("study.tree");
export const editTree = request<{ text: string; steps: string[]; change: Change }, TreeJson>("study.edit");
export const pdnOfMoves = request<{ fen: string | null; moves: string[]; rules: string | null }, string>(
  "study.from_moves",
);
export const pdnOfGames = request<{ games: { game: GameSpec; tags: Record<string, string> }[] }, string>(
  "study.from_games",
);
export const packPdn = request<{ text: string }, string>("study.pack");
export const unpackPdn = request<{ packed: string }, string>("study.unpack");
export const drawDiagram = request<{ line: Line; bottom: Color; for_print: boolean; size: number }, string>(
  "study.diagram",
);
export const lineState = request<{ line: Line }, Pick<GameState, "position" | "outcome" | "countdowns">>(
  "analysis.state",
);
export const think = request<{ line: Line }, Thought, Thought>("analysis.think");
export const reviewMoves = request<{ line: Line }, null, MoveReview>("review.moves");
export const reviewRetry = request<{ line: Line; move: string }, MoveReview & { after: Diagram }>("review.retry");
