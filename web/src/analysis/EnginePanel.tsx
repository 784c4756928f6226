import { Hourglass } from "lucide-preact";
import { describeError } from "../i18n/errors.ts";
import { describeCountdown, describeTurn } from "../i18n/terms.ts";
import type { Color, GameState } from "../python/api.ts";
import { changeSettings, settings } from "../settings/settings.section.ts";
import { GameStatus } from "../ui/GameStatus.tsx";
import { play } from "./desk.ts";
import type { EngineLine, Thought } from "./requests.ts";
import type { Node } from "./tree.ts";
import { formatScore, spell, t, whiteShare } from "./words.ts";

/** For the side that makes the move. */
function resultOf({ score }: EngineLine, turn: Color): "win" | "draw" | "loss" {
  if (score === 0) return "draw";
  return score > 0 === (turn === "white") ? "win" : "loss";
}

function describeResult(line: EngineLine, turn: Color): string {
  const result = resultOf(line, turn);
  if (result === "draw") return t(line.tooSlow ? "solved.tooSlow" : "solved.draw");
  return line.winIn ? t(`solved.${result}`, { count: line.winIn }) : t(`solved.${result}.unproved`);
}

function Lines({ node, thought }: { node: Node; thought: Thought | undefined }) {
  const { turn } = node.after;
  return (
    <ol class="engine-lines" data-solved={thought?.solved || undefined} aria-label={t("lines")}>
      {thought?.lines.map((line) => (
        <li key={line.first.text}>
          <button type="button" onClick={() => play(node, [line.first.text])}>
            {thought.solved ? (
              <>
                <strong>{line.first.short}</strong>{" "}
                <span data-result={resultOf(line, turn)}>{describeResult(line, turn)}</span>
              </>
            ) : (
              <>
                <b data-side={line.score < 0 ? "black" : "white"}>{formatScore(line)}</b>{" "}
                <span>
                  <strong>{line.first.short}</strong> {spell(line.moves.slice(1))}
                </span>
              </>
            )}
          </button>
        </li>
      ))}
    </ol>
  );
}

interface Props {
  node: Node;
  state: Pick<GameState, "outcome" | "countdowns"> | undefined;
  thought: Thought | undefined;
  error: unknown;
}

/** The engine's view of the position, or how the game has ended there. */
export function EnginePanel({ node, state, thought, error }: Props) {
  const { turn } = node.after;
  if (state?.outcome) return <GameStatus turn={turn} outcome={state.outcome} />;
  const isOn = settings.value.engine;
  const best = thought?.lines[0];
  const detail = thought && (thought.solved ? t("solved") : t("depth", { depth: thought.depth }));
  return (
    <div class="engine">
      <div class="engine-head">
        <p role="status">{describeTurn(turn)}</p>
        <span class="muted">{detail}</span>
        <input
          type="checkbox"
          role="switch"
          class="switch"
          aria-label={t("engine")}
          aria-checked={isOn}
          title={t("engine")}
          checked={isOn}
          onChange={() => changeSettings({ engine: !isOn })}
        />
      </div>
      {error ? <p role="alert">{describeError(error)}</p> : null}
      {isOn && (
        <>
          <div class="eval-bar" aria-hidden="true">
            <div style={{ width: `${100 * (best ? whiteShare(best) : 0.5)}%` }} />
          </div>
          <Lines node={node} thought={thought} />
        </>
      )}
      {state?.countdowns.map((countdown) => (
        <p key={countdown.reason} class="countdown">
          <Hourglass /> {describeCountdown(countdown)}
        </p>
      ))}
    </div>
  );
}
