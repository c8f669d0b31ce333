import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

/** The Go types, by name. `npm run generate` writes them. */
export type Schemas = components["schemas"];

export const api = createClient<paths>();

type Answer<T> = { data?: T; error?: Schemas["ErrorModel"]; response: Response };

/** A request's result, or an error that says why there is none. */
export async function ask<T>(request: Promise<Answer<T>>): Promise<T> {
  const { data, error, response } = await request.catch((cause) => {
    throw new Error("Turnout does not answer. If it was closed, start it again.", { cause });
  });
  if (response.ok) return data as T;
  throw new Error(error?.detail ?? `Turnout answered with status ${response.status}.`);
}
