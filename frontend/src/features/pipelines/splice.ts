/** A change to a text: at the offset `at`, `removed` was replaced by `added`. */
export type Splice = { at: number; removed: string; added: string };

/** Returns the smallest single splice that turns one text into another. */
export function spliceBetween(from: string, to: string): Splice {
  const shorter = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < shorter && from[start] === to[start]) start++;
  while (end < shorter - start && from.at(-1 - end) === to.at(-1 - end)) end++;
  return { at: start, removed: from.slice(start, from.length - end), added: to.slice(start, to.length - end) };
}

export const reverted = (text: string, { at, removed, added }: Splice) =>
  text.slice(0, at) + removed + text.slice(at + added.length);
