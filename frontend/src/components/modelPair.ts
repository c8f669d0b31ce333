/** What a pipeline calls the second model of a pair. */
export const dear = "dear";

/** Reads a run's model, which may be written CHEAP+DEAR. It follows SplitPair in backend/model/pair.go. */
export function splitPair(model: string): [cheap: string, dear?: string] {
  const [, cheap = model, second] = /^(.+?)\+(builtin|[\w.-]+\/.*)$/.exec(model) ?? [];
  return [cheap, second];
}

export const joinPair = (cheap: string, second: string | undefined) => (second ? `${cheap}+${second}` : cheap);
