/** Scores, moves and names as the visitor reads them. */
import { term, written } from "../i18n/terms.ts";
import { translator } from "../i18n/translate.ts";
import { DECISIVE, type Heading, type Score, type Verdict, type Written } from "./requests.ts";
import strings from "./strings.json";
import { moverOf, type Node } from "./tree.ts";

export const t = translator(strings);

export const VERDICT_MARKS: Record<Verdict, string> = {
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  missed_shot: "?",
};

/** In men for White, or as in chess programs, "#" and the moves to a forced win. */
export function formatScore({ score, winIn }: Score): string {
  const sign = score < 0 ? "−" : "+";
  if (winIn) return `${sign}#${winIn}`;
  if (Math.abs(score) > DECISIVE) return score > 0 ? "+−" : "−+";
  return Math.abs(score) < 5 ? "0.0" : sign + (Math.abs(score) / 100).toFixed(1);
}

/** White's share of a bar or a graph. The first man gained, which usually decides, takes most of the room. */
export const whiteShare = ({ score }: Score) => (1 + Math.tanh(score / 200)) / 2;

export const moveNumber = (node: Node) => `${node.number}${moverOf(node) === "white" ? "." : "…"}`;
export const numbered = (node: Node) => `${moveNumber(node)} ${node.move?.short ?? t("setUp")}`;
export const spell = (moves: Written[]) => moves.map(written).join(" ");

export const players = ({ white, black }: Pick<Heading, "white" | "black">) =>
  white || black ? `${white || term("white")} – ${black || term("black")}` : "";

export const formatResult = (result: Heading["result"]) =>
  result === "*" ? "" : result.replaceAll("1/2", "½").replace("-", "–");

/** A comment without the commands that programs leave in it, such as [%clk 1:55:21]. */
export const prose = (comment: string) => comment.replace(/\[%\w+[^[\]]*\]/g, "").trim();
