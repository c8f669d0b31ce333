/** Turns the edits of forms and of the canvas into edits of YAML text, keeping the author's comments and layout. */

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
import { same } from "@/components/same";

export type Path = (string | number)[];

/** Matches the start of the `library:` document that an exported pipeline ends with. Edits leave that part alone. */
const libraryStart = /^---[ \t]*\r?\n(?:[ \t]*(?:#.*)?\r?\n)*library:/m;

const splitLibrary = (text: string) => {
  const at = text.search(libraryStart);
  return at < 0 ? ([text, ""] as const) : ([text.slice(0, at), text.slice(at)] as const);
};

export const carriesDocuments = (text: string) => libraryStart.test(text);

export const parse = (text: string): Document => parseDocument(splitLibrary(text)[0], { merge: true });

export const writeOptions = { lineWidth: 0, flowCollectionPadding: false };

// The last document is cached, because parsing is the slowest part of an edit and each edit's result is read next.
// `style` is set only when the text is exactly what the document prints in that style.
let cached: { text: string; document: Document; style?: ToStringOptions } | undefined;

function documentOf(text: string) {
  if (cached?.text !== text) cached = { text, document: parse(text) };
  return cached.document;
}

/** Returns the text's value, or undefined while the text is not valid YAML. */
export function read(text: string): unknown {
  const document = documentOf(text);
  try {
    return document.errors.length > 0 ? undefined : (document.toJS({ maxAliasCount: 2000 }) ?? null);
  } catch {
    return undefined; // an alias with no anchor, or too many of them
  }
}

/** Detects how the text is indented, so that new lines match the old ones. */
function styleOf(text: string): ToStringOptions {
  const bare = text.replace(/(^|[ \t])#.*/gm, "").replace(/\s*\n/g, "\n");
  const indent = bare.match(/^[^\s-].*:\n( +)\S/m)?.[1]?.length ?? 2;
  return { ...writeOptions, indent, indentSeq: !/^( *)[\w-]+:\n\1- /m.test(bare) };
}

/** Changes a text through its document. Lines that the change does not touch stay byte for byte. */
export function edit(text: string, change: (document: Document) => void): string {
  const [own, library] = splitLibrary(text);
  const document = documentOf(text);
  const style = cached?.style ?? styleOf(own);
  const before = cached?.style ? own : document.toString(style);
  cached = undefined;
  change(document);
  const after = document.toString(style);
  if (before === own) {
    cached = { text: after + library, document, style };
    return after + library;
  }
  const patched = restoreFormatting(own, before, after) + library;
  return same(read(patched), document.toJS()) ? patched : after + library;
}

/**
 * Applies an edit to the author's text, so that lines which the edit did not touch keep their formatting.
 * `own` is the author's text.
 * `before` and `after` are the document as the YAML printer writes it, before and after the edit.
 */
function restoreFormatting(own: string, before: string, after: string): string {
  if (before === after) return own;
  const lines = (text: string) => text.split("\n");
  const [formatted, original] = [lines(before), lines(own)];
  const ignoringSpace = { comparator: (a: string, b: string) => a.replace(/\s/g, "") === b.replace(/\s/g, "") };

  // First, match blocks of printed lines with the author's lines that they stand for. The key is a block's first line.
  const blocks = new Map<number, { length: number; lines: string[] }>();
  let [at, originalAt] = [0, 0];
  let open: { length: number; lines: string[] } | undefined;
  for (const { added, removed, count } of diffArrays(formatted, original, ignoringSpace)) {
    for (let n = 0; n < count; n++) {
      // A blank line that only the printer writes is a block of its own, so it is dropped even if its neighbours
      // change.
      if (removed && n === count - 1 && formatted[at] === "") {
        blocks.set(at, { length: 1, lines: [] });
        at++;
        break;
      }
      const block = ((added || removed) && open) || blocks.get(at) || { length: 0, lines: [] };
      if (block.length + block.lines.length === 0) blocks.set(at, block);
      if (!removed) {
        block.lines.push(original[originalAt] as string);
        originalAt++;
      }
      if (!added) {
        block.length++;
        at++;
      }
      open = added || removed ? block : undefined;
    }
  }

  // Then apply the edit. Each block that it leaves whole is replaced by the author's lines.
  const result: string[] = [];
  at = 0;
  for (const { added, removed, count, value } of diffArrays(formatted, lines(after))) {
    if (added) result.push(...value);
    else if (removed) at += count;
    else {
      for (const end = at + count; at < end; ) {
        const block = blocks.get(at);
        const whole = block && block.length > 0 && at + block.length <= end;
        result.push(...(whole ? block.lines : [formatted[at] as string]));
        at += whole ? block.length : 1;
      }
    }
  }
  return result.join("\n");
}

/**
 * Returns the node at a path. An alias on the path is replaced by a copy, so that an edit does not change its anchor.
 */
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

/**
 * Sets a value, or removes it if it is undefined. The parts that do not change keep their nodes, and so their comments.
 */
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
