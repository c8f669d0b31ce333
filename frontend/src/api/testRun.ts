/** Builds runs and spans for unit tests, with only the fields that a test names. */

import type { Run, Span } from "./runs";

/** A span of an agent that succeeded. As in a real trace, its id is its path, such as "loop/1/writer". */
export function span(id: string, fields: Partial<Span> = {}): Span {
  const path = id.split("/");
  const parent = path.slice(0, -1).join("/") || undefined;
  return { id, name: path.at(-1), parent, kind: "agent", status: "succeeded", start: 0, seconds: 0, ...fields } as Span;
}

export const runOf = (steps: Span[], fields: Partial<Run> = {}) => ({ status: "succeeded", steps, ...fields }) as Run;
