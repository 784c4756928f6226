import { pdnOfGames } from "../analysis/requests.ts";
import { translator } from "../i18n/translate.ts";
import type { Color } from "../python/api.ts";
import { type SavedGame, specOf } from "./saved.ts";
import strings from "./strings.json";

const t = translator(strings);

/** The players' names. Two people at one screen have none. */
export function namesOf({ engine }: SavedGame): Record<Color, string> {
  const name = (color: Color) => {
    if (!engine) return "";
    return engine.color === color ? t("engineAt", { level: engine.level }) : t("you");
  };
  return { white: name("white"), black: name("black") };
}

function tagsOf(game: SavedGame): Record<string, string> {
  const { white, black } = namesOf(game);
  const day = new Date(game.started);
  const date = [day.getFullYear(), day.getMonth() + 1, day.getDate()].map((part) => String(part).padStart(2, "0"));
  return { White: white || "?", Black: black || "?", Date: date.join(".") };
}

export const pdnOf = (games: SavedGame[]) =>
  pdnOfGames({ games: games.map((game) => ({ game: specOf(game), tags: tagsOf(game) })) });
