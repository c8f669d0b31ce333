import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

/** The Go types, by name. `npm run generate` writes them. */
export type Schemas = components["schemas"];

export const api = createClient<paths>();

type Reply<T> = { data?: T; error?: Schemas["ErrorModel"]; response: Response };

/** Returns a request's result, or throws an error whose message can be shown to the user. */
export async function ask<T>(request: Promise<Reply<T>>): Promise<T> {
  const { data, error, response } = await request.catch((cause) => {
    throw new Error("Turnout does not answer. If it was closed, start it again.", { cause });
  });
  if (response.ok) return data as T;
  throw new Error(error?.detail ?? `Turnout answered with status ${response.status}.`);
}
