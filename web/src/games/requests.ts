/** What the list of games asks of Python. The other half is _archive.py in python/shashki/session/. */
import type { Heading } from "../analysis/requests.ts";
import type { Diagram } from "../python/api.ts";
import { request } from "../python/client.ts";
import type { Refusal } from "../python/messages.ts";

export interface FiledGame {
  /** Which game of its file this is, from 1. */
  number: number;
  heading: Heading;
  text: string;
}

export interface FaultyGame {
  number: number;
  line: number | null;
  fault: Refusal;
}

/** `data` is the file in base64. Without `encoding`, it is found from the bytes. */
export const readArchive = request<{ data: string; encoding: string | null }, null, (FiledGame | FaultyGame)[]>(
  "archive.read",
);
export const summarise = request<{ text: string }, { heading: Heading; end: Diagram; plies: number }>(
  "archive.summary",
);
