/** Which puzzle comes next: the day's, one that a link names, a missed one, or a new one near the rating. */
import { useState } from "preact/hooks";
import { href, navigate } from "../../app/router.ts";
import { useAnswer } from "../../python/useAnswer.ts";
import { Action } from "../../ui/Action.tsx";
import { Waiting } from "../Exercise.tsx";
import { progress } from "../progress.section.ts";
import { choosePuzzle, newSeed, THEMES, type Theme, type Wish } from "../requests.ts";
import { t } from "../words.ts";
import { Attempt } from "./Attempt.tsx";
import { missedPuzzles, noteDaily, today } from "./history.ts";

function ThemeChoice({ theme }: { theme: Theme | null }) {
  return (
    <label class="field">
      <span>{t("theme")}</span>
      <select
        class="input"
        value={theme ?? ""}
        onChange={(event) => navigate("learn/puzzles", { theme: event.currentTarget.value })}
      >
        <option value="">{t("theme.any")}</option>
        {THEMES.map((name) => (
          <option key={name} value={name}>
            {t(`theme.${name}`)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Puzzles({ mode, params }: { mode?: string; params: URLSearchParams }) {
  const id = params.get("id");
  const theme = THEMES.find((name) => name === params.get("theme")) ?? null;

  /** `passed` are the puzzles left since this page was opened. One that was skipped must not come straight back. */
  function plan(passed: string[]): { passed: string[]; wish: Wish } {
    const { rating, seen } = progress.value.puzzles;
    const missed = missedPuzzles(mode === "missed" ? "all" : "due").filter((id) => !passed.includes(id));
    const chosen = { rating, theme, seen: [...seen, ...passed], missed, seed: newSeed() };
    return { passed, wish: mode === "daily" ? { day: today() } : id ? { id } : chosen };
  }

  const [{ passed, wish }, setPlan] = useState(() => plan([]));
  const { result: puzzle, error } = useAnswer(choosePuzzle, { wish });

  function next(skipped: boolean): void {
    const left = puzzle && (skipped || mode === "missed") ? [...passed, puzzle.id] : passed;
    const exhausted = mode === "missed" && missedPuzzles("all").every((id) => left.includes(id));
    if (!("seed" in wish) || exhausted) navigate("learn/puzzles");
    else setPlan(plan(left));
  }

  const frame = {
    title: t(mode === "daily" ? "daily" : mode === "missed" ? "missed" : theme ? `theme.${theme}` : "puzzles"),
    extra: <ThemeChoice theme={theme} />,
  };
  if (!puzzle)
    return (
      <Waiting {...frame} error={error}>
        <Action primary label={t("puzzles.solve")} to={href("learn/puzzles")} />
      </Waiting>
    );
  const onSolved = () => "day" in wish && noteDaily(wish.day);
  return <Attempt key={puzzle.id} puzzle={puzzle} frame={frame} onSolved={onSolved} onNext={next} />;
}
