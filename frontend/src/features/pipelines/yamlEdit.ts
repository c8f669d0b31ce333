/** The one place where a form's or the canvas's edit becomes an edit of YAML text. */

import { diffArrays } from "diff";
import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  type ToStringOptions,
} from "yaml";

export type Path = (string | number)[];

/** Where an export's documents begin. Edits leave them alone. */
const packStart = /^---[ \t]*\r?\n(?:[ \t]*(?:#.*)?\r?\n)*library:/m;

const cutPack = (text: string) => {
  const at = text.search(packStart);
  return at < 0 ? ([text, ""] as const) : ([text.slice(0, at), text.slice(at)] as const);
};

export const carriesDocuments = (text: string) => packStart.test(text);

export const parse = (text: string): Document => parseDocument(cutPack(text)[0], { merge: true });

export const writing = { lineWidth: 0, flowCollectionPadding: false };

// An edit's result is what is read next, and parsing is the slowest part of answering an edit.
// With a style, the text is just what the document writes in it.
let latest: { text: string; document: Document; style?: ToStringOptions } | undefined;

function documentOf(text: string) {
  if (latest?.text !== text) latest = { text, document: parse(text) };
  return latest.document;
}

/** The text's value; undefined while it is not YAML. */
export function read(text: string): unknown {
  const document = documentOf(text);
  try {
    return document.errors.length > 0 ? undefined : (document.toJS({ maxAliasCount: 2000 }) ?? null);
  } catch {
    return undefined; // an alias with no anchor, or too many of them
  }
}

/** How the author indents, so that new lines fit among hers. */
function styleOf(text: string): ToStringOptions {
  const bare = text.replace(/(^|[ \t])#.*/gm, "").replace(/\s*\n/g, "\n");
  const indent = bare.match(/^[^\s-].*:\n( +)\S/m)?.[1]?.length ?? 2;
  return { ...writing, indent, indentSeq: !/^( *)[\w-]+:\n\1- /m.test(bare) };
}

/** Changes a text through its document. Lines that the change does not touch stay byte for byte. */
export function edit(text: string, change: (document: Document) => void): string {
  const [own, pack] = cutPack(text);
  const document = documentOf(text);
  const style = latest?.style ?? styleOf(own);
  const before = latest?.style ? own : document.toString(style);
  latest = undefined;
  change(document);
  const after = document.toString(style);
  if (before === own) {
    latest = { text: after + pack, document, style };
    return after + pack;
  }
  const patched = withOwnLines(own, before, after) + pack;
  return JSON.stringify(read(patched)) === JSON.stringify(document.toJS()) ? patched : after + pack;
}

/** `before` is `own` as the library would write it. Where `after` keeps its lines, the author's come back. */
function withOwnLines(own: string, before: string, after: string): string {
  if (before === after) return own;
  const lines = (text: string) => text.split("\n");
  const [theirs, authors] = [lines(before), lines(own)];
  const loosely = { comparator: (a: string, b: string) => a.replace(/\s/g, "") === b.replace(/\s/g, "") };

  // Each run of the library's lines, by its first, with the author's lines that it stands for.
  const runs = new Map<number, { length: number; lines: string[] }>();
  let [at, authorAt] = [0, 0];
  let open: { length: number; lines: string[] } | undefined;
  for (const { added, removed, count } of diffArrays(theirs, authors, loosely)) {
    for (let n = 0; n < count; n++) {
      // A blank line that only the library writes stands for nothing, whatever happens to its neighbours.
      if (removed && n === count - 1 && theirs[at] === "") {
        runs.set(at++, { length: 1, lines: [] });
        break;
      }
      const run = ((added || removed) && open) || runs.get(at) || { length: 0, lines: [] };
      if (run.length + run.lines.length === 0) runs.set(at, run);
      if (!removed) run.lines.push(authors[authorAt++] as string);
      if (!added) [run.length, at] = [run.length + 1, at + 1];
      open = added || removed ? run : undefined;
    }
  }

  const result: string[] = [];
  at = 0;
  for (const { added, removed, count, value } of diffArrays(theirs, lines(after))) {
    if (added) result.push(...value);
    else if (removed) at += count;
    else {
      for (const end = at + count; at < end; ) {
        const run = runs.get(at);
        const whole = run && run.length > 0 && at + run.length <= end;
        result.push(...(whole ? run.lines : [theirs[at] as string]));
        at += whole ? run.length : 1;
      }
    }
  }
  return result.join("\n");
}

/** The node at a path. An alias on the way becomes a copy, so that an edit reaches only the place that it was made in. */
export function nodeAt(document: Document, path: Path): unknown {
  let node: unknown = document.contents;
  for (const key of path) {
    if (!isCollection(node)) return undefined;
    const found: unknown = node.get(key, true);
    if (isAlias(found)) node.set(key, document.createNode(found.toJS(document)));
    node = node.get(key, true);
  }
  return node;
}

/** Sets a value, or removes it if it is undefined. Whatever stays the same keeps its node, and so its comments. */
export function put(document: Document, path: Path, value: unknown) {
  const old = nodeAt(document, path);
  if (path.length === 0) document.contents = merged(document, old, value);
  else if (value !== undefined) document.setIn(path, merged(document, old, value));
  else if (old !== undefined) document.deleteIn(path);
}

function merged(document: Document, old: unknown, value: unknown): Node {
  const json = (node: unknown) => JSON.stringify(isNode(node) ? node.toJS(document) : node);
  if (isNode(old) && json(old) === json(value)) return old;
  if (isScalar(old) && typeof old.value === "string" && typeof value === "string" && !value.includes("\n")) {
    old.value = value;
    return old;
  }
  if (isSeq(old) && Array.isArray(value)) {
    const spare = [...old.items];
    const same = value.map((item) => {
      const i = spare.findIndex((node) => json(node) === json(item));
      return i < 0 ? undefined : spare.splice(i, 1)[0];
    });
    old.flow &&= old.items.length > 0;
    old.items = value.map((item, i) => same[i] ?? merged(document, spare.shift(), item));
    return old;
  }
  if (isMap(old) && typeof value === "object" && value !== null && !Array.isArray(value)) {
    const entries = Object.entries(value).filter(([, field]) => field !== undefined);
    old.items = entries.map(([key, field]) => {
      const pair = old.items.find((item) => String(item.key) === key) ?? document.createPair(key, null);
      pair.value = merged(document, pair.value, field);
      return pair;
    });
    return old;
  }
  const fresh = document.createNode(value, { aliasDuplicateObjects: false }) as Node;
  return isNode(old) ? Object.assign(fresh, { comment: old.comment, commentBefore: old.commentBefore }) : fresh;
}
