/** Addresses are "#/view/part?name=value". They live in the hash, so the site works on any host, under any path. */
import { signal } from "@preact/signals";

export interface Address {
  view: string;
  parts: string[];
  params: URLSearchParams;
}

type Params = Record<string, string | null | undefined>;

function parse(hash: string): Address {
  // A hash with no path, such as "#fen=…", is for the game.
  const [, path = "", query = ""] = /^#?(?:\/([^?]*)\??)?(.*)$/s.exec(hash) ?? [];
  const [view = "", ...parts] = path.split("/").filter(Boolean);
  return { view, parts, params: new URLSearchParams(query) };
}

export const address = signal(parse(location.hash));

addEventListener("hashchange", () => {
  address.value = parse(location.hash);
});

/** The link to a path such as "analysis" or "learn/puzzles". Empty parameters are left out. */
export function href(path: string, params: Params = {}): string {
  const query = Object.entries(params)
    .flatMap(([name, value]) => (value ? `${name}=${encodeURIComponent(value)}` : []))
    .join("&")
    // These are legal in a fragment, and keep a FEN readable.
    .replace(/%3A|%2C/g, decodeURIComponent);
  if (!path) return query ? `#${query}` : "#/";
  return `#/${path}${query && `?${query}`}`;
}

export function navigate(path: string, params?: Params): void {
  location.hash = href(path, params);
}

/** Drops the parameters once a view has taken them in, so that a reload keeps what was done since. */
export function clearParams(): void {
  const { view, parts } = address.peek();
  history.replaceState(null, "", view ? href([view, ...parts].join("/")) : location.pathname + location.search);
  address.value = parse(location.hash);
}
