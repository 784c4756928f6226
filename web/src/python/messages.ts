/** What passes between the page and the worker. Requests and replies are the JSON of `shashki.session`. */

export type ToWorker = { kind: "request"; id: number; json: string } | { kind: "cancel"; id: number };

export type FromWorker =
  | { kind: "alive"; lock: string }
  | { kind: "loading"; fraction: number }
  | { kind: "ready" }
  | { kind: "reply"; id: number; json: string }
  | { kind: "crash"; cause: string };

export interface Refusal {
  code: string;
  details: Record<string, string>;
  message: string;
}

export type Reply = { progress: unknown } | { result: unknown } | { error: Refusal };
