import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

/** The Go types, by name. `npm run generate` writes them. */
export type Schemas = components["schemas"];

export const api = createClient<paths>();

type Reply<T> = { data?: T; error?: Schemas["ErrorModel"]; response: Response };

/** An error that Turnout answered with. Its message can be shown to the user. */
export class Refusal extends Error {
  readonly #parts: Schemas["ErrorDetail"][];

  constructor(status: number, problem?: Schemas["ErrorModel"]) {
    super(problem?.detail ?? `Turnout answered with status ${status}.`);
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
