/** What learning asks of Python. The other half is _puzzles.py and _endings.py in python/shashki/session/. */
import type { Diagram, GameSpec, Move } from "../python/api.ts";
import { request } from "../python/client.ts";

export const THEMES = [
  "sacrifice",
  "two_for_one",
  "long_capture",
  "long_combination",
  "breakthrough",
  "king_strike",
  "king_trap",
  "quiet_move",
  "finish",
  "opening",
  "middlegame",
  "endgame",
] as const;
export type Theme = (typeof THEMES)[number];

export interface Puzzle {
  id: string;
  start: Diagram;
  solution: string[];
  /** The captures still pending when the solution ends. */
  aftermath: string[];
  gain: number;
  themes: Theme[];
  difficulty: number;
}

/** `day` or `id` names one puzzle. Otherwise it is the first `missed` one that fits, or a new one near the rating. */
export type Wish =
  | { day: string }
  | { id: string }
  | { rating: number; theme: Theme | null; seen: string[]; missed: string[]; seed: number };

export interface Refutation {
  moves: Move[];
  menLost: number;
  gameLost: boolean;
}

export type Goal = "win" | "hold";

export interface Drill {
  start: Diagram;
  goal: Goal;
  /** The moves that the win takes against the best defence. */
  winIn: number | null;
}

export interface Verdict {
  reply: Move | null;
  slip: { kind: "drawn" | "lost" | "too_slow"; better: Move } | null;
}

export const choosePuzzle = request<{ wish: Wish }, Puzzle>("puzzles.choose");
export const refuteMove = request<{ start: string; moves: string[] }, Refutation>("puzzles.refute");
/** A fresh position, or the one that `fen` gives. */
export const newDrill = request<{ topic: string; goal: Goal; seed: number; fen: string | null }, Drill>(
  "endings.drill",
);
export const newQuestion = request<{ seed: number }, Drill & { best: Move; topic: string }>("endings.question");
export const judgeMove = request<{ game: GameSpec; goal: Goal }, Verdict>("endings.judge");
export const endingHint = request<{ game: GameSpec }, Move>("endings.hint");

export const newSeed = () => Math.floor(Math.random() * 2 ** 32);
