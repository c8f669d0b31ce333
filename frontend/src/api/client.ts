import createClient from "openapi-fetch";
import type { components, paths } from "./schema";
import { store, stored } from "./tabStorage";

/** The Go types, by name. `npm run generate` writes them. */
export type Schemas = components["schemas"];

export const api = createClient<paths>();

const keyHeader = "Idempotency-Key";
const keyPlace = ({ url }: Request) => `unanswered/${new URL(url).pathname}`;

// Requests to one address share a key until one of them is answered. So the server takes a request that is sent
// again before then, by a double click or after a reload, for the same one, and creates nothing twice.
api.use({
  onRequest({ request }) {
    if (request.method === "GET") return;
    const key = stored<string>(keyPlace(request)) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    store(keyPlace(request), key);
    request.headers.set(keyHeader, key);
  },
  onResponse({ request }) {
    if (stored(keyPlace(request)) === request.headers.get(keyHeader)) store(keyPlace(request), undefined);
  },
});

type Reply<T> = { data?: T; error?: Schemas["ErrorModel"]; response: Response };

/** An error that Turnout answered with. Its message can be shown to the user. */
export class Refusal extends Error {
  readonly status: number;
  readonly #parts: Schemas["ErrorDetail"][];

  constructor(status: number, problem?: Schemas["ErrorModel"]) {
    super(problem?.detail ?? `Turnout answered with status ${status}.`);
    this.status = status;
    this.#parts = problem?.errors ?? [];
  }

  /** Returns what went wrong in a step, without the step's name. It is undefined if the error lies elsewhere. */
  inStep(name: string) {
    return this.#parts.find(({ location }) => location === `steps.${name}`)?.message;
  }
}

/** Returns a request's result, or throws an error whose message can be shown to the user. */
export async function ask<T>(request: Promise<Reply<T>>): Promise<T> {
  const { data, error, response } = await request.catch((cause) => {
    throw new Error("Turnout does not answer. If it was closed, start it again.", { cause });
  });
  if (response.ok) return data as T;
  throw new Refusal(response.status, error);
}
