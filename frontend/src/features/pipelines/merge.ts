/** Merges two edits of one text. */

import { diffArrays } from "diff";
import { same } from "@/components/same";

/** An edit replaces the parts from `start` up to `end`. */
type Change = { start: number; end: number; added: string[] };

/** A part is a line, or one item of a line with commas, such as a key in `{a: 1, b: 2}`. */
const partsOf = (text: string) => text.split(/(?<=\n|, )/);

/** Texts that differ in more parts than this are not merged, because comparing them would hold up the page. */
const maxEditLength = 2000;

function changesOf(from: string[], to: string[]): Change[] | undefined {
  const differences = diffArrays(from, to, { maxEditLength });
  if (!differences) return undefined;
  const changes: Change[] = [];
  let at = 0;
  for (const { added, removed, count, value } of differences) {
    if ((added || removed) && changes.at(-1)?.end !== at) changes.push({ start: at, end: at, added: [] });
    const change = changes.at(-1) as Change;
    if (added) change.added.push(...value);
    else at += count;
    if (removed) change.end = at;
  }
  return changes;
}

const depthOf = ({ added }: Change) => added[0]?.search(/\S/) ?? 0;

/** Reports whether a change leaves the lines around it in their places in the YAML. */
const keepsShape = ({ start, end, added }: Change) => start === end || end - start === added.length;

/** Returns a text with both edits, or undefined if they overlap. */
export function mergeEdits(base: string, mine: string, theirs: string): string | undefined {
  const parts = partsOf(base);
  const [myChanges, theirChanges] = [mine, theirs].map((text) => changesOf(parts, partsOf(text)));
  if (!myChanges || !theirChanges) return undefined;
  // Of two additions at one place, the deeper comes first, because it belongs to the step above.
  const changes = [...theirChanges, ...myChanges].sort(
    (a, b) => a.start - b.start || a.end - b.end || depthOf(b) - depthOf(a),
  );
  let [merged, at] = ["", 0];
  for (const [i, change] of changes.entries()) {
    const last = changes[i - 1];
    if (same(last, change)) continue;
    // A key that is added beside a step which is being removed or moved would end up in another step.
    if (change.start < at || (last?.end === change.start && !(keepsShape(last) && keepsShape(change))))
      return undefined;
    const isSameLine = last?.end === change.start && !last.added.at(-1)?.match(/(\n|, )$/);
    if (isSameLine) return undefined;
    merged += parts.slice(at, change.start).join("") + change.added.join("");
    at = change.end;
  }
  return merged + parts.slice(at).join("");
}
