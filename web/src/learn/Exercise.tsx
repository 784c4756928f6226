/** The frame that lessons, puzzles and endings share: a heading, the board, what to do now, and buttons. */
import { ArrowLeft, Check, Hourglass, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { href } from "../app/router.ts";
import { Board } from "../board/Board.tsx";
import { EMPTY } from "../board/geometry.ts";
import { PieceIcon } from "../board/PieceIcon.tsx";
import { playSound } from "../board/sound.ts";
import { describeError } from "../i18n/errors.ts";
import { describeCountdown } from "../i18n/terms.ts";
import type { Color, Countdown } from "../python/api.ts";
import { BoardLayout } from "../ui/BoardLayout.tsx";
import { t } from "./words.ts";
import "../ui/status.css";
import "./exercise.css";

/** What the learner is told. Its tone is their own colour while they are to act. */
export interface Message {
  tone: Color | "right" | "wrong";
  heading?: string;
  text: string;
}

export interface Frame {
  title: string;
  /** Beside the title: a rating, a score, the steps of a lesson. */
  badge?: ComponentChildren;
  /** Under the buttons. */
  extra?: ComponentChildren;
}

interface Props extends Frame {
  board: ComponentChildren;
  message: Message;
  countdowns?: Countdown[];
  error?: unknown;
  /** The buttons. */
  children?: ComponentChildren;
}

export function Exercise({ title, badge, extra, board, message, countdowns = [], error, children }: Props) {
  const { tone, heading, text }: Message = error ? { tone: "wrong", text: describeError(error) } : message;
  const [nearest] = countdowns.toSorted((one, other) => one.movesLeft - other.movesLeft);
  const actions = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (tone === "right") playSound("end");
  }, [tone]);

  // The keyboard goes to the main button when one appears, and back to the board when that button is gone.
  const offered = useRef<HTMLElement | null>(null);
  useEffect(() => {
    const main = actions.current?.querySelector<HTMLElement>(".primary") ?? null;
    if (main && main !== offered.current) main.focus();
    else if (document.activeElement === document.body)
      document.querySelector<HTMLElement>('[role="gridcell"][tabindex="0"]')?.focus({ preventScroll: true });
    offered.current = main;
  });

  const head = (
    <div class="exercise-head">
      <a class="icon-button" href={href("learn")} aria-label={t("back")} title={t("back")}>
        <ArrowLeft />
      </a>
      <strong aria-hidden="true">{title}</strong>
      {badge}
    </div>
  );
  return (
    <BoardLayout title={title} above={head} board={board}>
      <div class="prompt" data-tone={tone}>
        <span class="prompt-icon" aria-hidden="true">
          {tone === "right" ? <Check /> : tone === "wrong" ? <X /> : <PieceIcon piece={tone === "white" ? "w" : "b"} />}
        </span>
        <p role="status">
          {heading && <strong>{heading} </strong>}
          {text}
        </p>
        {nearest && (
          <p class="countdown">
            <Hourglass /> {describeCountdown(nearest)}
          </p>
        )}
      </div>
      <div ref={actions} class="exercise-actions">
        {children}
      </div>
      {extra && <div class="exercise-extra">{extra}</div>}
    </BoardLayout>
  );
}

/** The frame while Python is fetching the task, or after it has failed to. */
export function Waiting({ error, children, ...frame }: Frame & { error?: unknown; children?: ComponentChildren }) {
  const board = <Board position={EMPTY} busy={!error} />;
  return (
    <Exercise {...frame} board={board} message={{ tone: "white", text: t("preparing") }} error={error}>
      {error ? children : null}
    </Exercise>
  );
}
