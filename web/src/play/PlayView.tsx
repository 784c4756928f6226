import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { address, clearParams } from "../app/router.ts";
import { Board } from "../board/Board.tsx";
import { capturers } from "../board/entry.ts";
import { EMPTY } from "../board/geometry.ts";
import { playSound } from "../board/sound.ts";
import { translator } from "../i18n/translate.ts";
import { type Color, engineMove, opponentOf } from "../python/api.ts";
import { useAnswer } from "../python/useAnswer.ts";
import { BoardLayout } from "../ui/BoardLayout.tsx";
import { GameStatus } from "../ui/GameStatus.tsx";
import { notifyError } from "../ui/notices.ts";
import { Stepper } from "../ui/Stepper.tsx";
import { useNote } from "../ui/useNote.ts";
import { ensureGame, playMove, startFrom } from "./actions.ts";
import { Controls } from "./Controls.tsx";
import { currentGame } from "./games.section.ts";
import { MoveList } from "./MoveList.tsx";
import { Player } from "./Player.tsx";
import { type SavedGame, specOf } from "./saved.ts";
import strings from "./strings.json";
import { useGame } from "./useGame.ts";
import "./play.css";

const t = translator(strings);

const HINT_SECONDS = 0.5;

function Game({ game, waiting }: { game: SavedGame; waiting: boolean }) {
  const { state, latest, clockRuns } = useGame(game, waiting);
  const [flipped, setFlipped] = useState(false);
  const [steppedTo, stepTo] = useNote<number>(latest);
  const [wantsHint, askHint] = useNote<boolean>(state);
  const hint = useAnswer(engineMove, state && wantsHint ? { game: specOf(game), seconds: HINT_SECONDS } : null);

  const known = waiting ? undefined : latest;
  const plies = known?.plies ?? [];
  const ply = steppedTo ?? plies.length;
  const atEnd = ply === plies.length;
  const now = known?.position ?? (waiting || (game.start && !game.shown.fen) ? EMPTY : game.shown);
  const shown = atEnd ? now : (plies[ply - 1]?.after ?? known?.start ?? now);
  const outcome = waiting ? null : (known ?? game.shown).outcome;
  const enginesTurn = now.turn === game.engine?.color;
  const bottom: Color = (game.engine?.color === "white") !== flipped ? "black" : "white";

  const wasOver = useRef(outcome !== null);
  useEffect(() => {
    if (outcome && !wasOver.current) playSound("end");
    wasOver.current = outcome !== null;
  }, [outcome]);

  function detail(): string {
    if (!known) return t("gettingReady");
    if (!atEnd) return t("lookingBack");
    if (enginesTurn) return t("thinking");
    if (hint.result) return t("hintIs", { move: hint.result.short });
    if (wantsHint) return t("findingHint");
    if (capturers(known.position.moves).length > 0) return t("mustCapture");
    return game.engine ? t("yourMove") : t("twoPlayers");
  }

  const player = (color: Color) => (
    <Player game={game} color={color} diagram={shown} toMove={!outcome && now.turn === color} clockRuns={clockRuns} />
  );
  return (
    <BoardLayout
      title={t("title")}
      above={player(opponentOf(bottom))}
      below={player(bottom)}
      board={
        <Board
          position={shown}
          bottom={bottom}
          busy={!known}
          lastMove={plies[ply - 1]?.move}
          arrows={atEnd && hint.result ? [{ path: hint.result.routes[0].path }] : []}
          onMove={state && atEnd && !enginesTurn ? (move) => playMove(game, now.turn, move) : undefined}
        />
      }
    >
      <GameStatus turn={now.turn} outcome={outcome} countdowns={known?.countdowns} detail={detail()} />
      <MoveList plies={plies} first={known?.start.turn ?? "white"} shown={ply} onStep={stepTo} />
      <Stepper ply={ply} length={plies.length} onStep={stepTo} onFlip={() => setFlipped(!flipped)} />
      <Controls game={game} state={state} onHint={() => askHint(true)} />
    </BoardLayout>
  );
}

let visited = false;

export default function PlayView() {
  const fen = address.value.params.get("fen");
  const game = currentGame.value;

  useLayoutEffect(() => {
    if (!visited || !game) ensureGame();
    visited = true;
  }, [game === null]);

  useLayoutEffect(() => {
    if (fen === null) return;
    const abort = new AbortController();
    startFrom(fen, abort.signal).catch(notifyError).then(clearParams);
    return () => abort.abort();
  }, [fen]);

  return game && <Game key={game.id} game={game} waiting={fen !== null} />;
}
