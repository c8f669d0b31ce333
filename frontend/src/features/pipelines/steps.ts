/** Reads a pipeline's YAML as a tree of steps, and makes the canvas's changes to it. */

import { type Document, isMap, isNode, isScalar, isSeq, type YAMLSeq } from "yaml";
import { isKind, type Kind, kinds } from "@/components/track/kinds";
import { isRecord } from "@/components/ui/Value";
import { nodeAt, type Path, put } from "./yamlEdit";

export type Keys = Record<string, unknown>;

export type Step = { id: string; path: Path; kind: Kind; name: string; keys: Keys; parent?: Step; steps: Step[] };

/** A position in a list of steps. Without a parent, the list is the pipeline's top-level `steps`. */
export type Place = { parent?: Step; index: number };

export const textOf = (value: unknown) => (value == null || typeof value === "object" ? "" : String(value));

export const listOf = (value: unknown): unknown[] => (value == null ? [] : [value].flat());

export const keysIn = (value: unknown): Keys => (isRecord(value) ? value : {});

export const isOn = (value: unknown) => /^(true|yes|on)$/i.test(textOf(value));

/** Reads a list of rules. Each may be written as a bare expression, or as a map with a reason. */
export const rulesIn = (value: unknown, key = "when") =>
  listOf(value).map((rule) => ({
    when: textOf(isRecord(rule) ? rule[key] : rule),
    reason: textOf(keysIn(rule).reason),
  }));

const listKey = (kind: Kind) => (kind === "team" ? "members" : kind);

const listPath = (parent?: Step): Path => (parent ? [...parent.path, listKey(parent.kind)] : ["steps"]);

export const idAt = ({ parent, index }: Place) => [...listPath(parent), index].join("/");

export const placeOf = (step: Step): Place => ({ parent: step.parent, index: step.path.at(-1) as number });

export function stepsIn(list: unknown, parent?: Step): Step[] {
  return (Array.isArray(list) ? list : []).map((item, index) => {
    const keys: Keys = isRecord(item) ? item : { agent: item };
    const kind = Object.keys(keys).find(isKind) ?? "agent";
    const named = kind !== "approval" && textOf(keys[kind]).split("(")[0]?.trim();
    const [id, path] = [idAt({ parent, index }), [...listPath(parent), index]];
    const step: Step = { id, path, kind, name: textOf(keys.name) || named || kind, keys, parent, steps: [] };
    if (kinds[kind].layout) step.steps = stepsIn(keys[listKey(kind)], step);
    return step;
  });
}

export const flatten = (steps: Step[]): Step[] => steps.flatMap((step) => [step, ...flatten(step.steps)]);

/** Sets one of a step's keys. A bare name first becomes "agent: name". */
export function setKey(document: Document, step: Step, key: string, value: unknown) {
  const node = nodeAt(document, step.path);
  if (!isMap(node)) {
    if (value === undefined) return;
    const { commentBefore, spaceBefore } = isNode(node) ? node : ({} as Keys);
    if (isNode(node)) Object.assign(node, { commentBefore: undefined, spaceBefore: undefined });
    document.setIn(step.path, Object.assign(document.createNode({ agent: node }), { commentBefore, spaceBefore }));
  }
  put(document, [...step.path, key], value);
}

/**
 * Returns the YAML list that holds a parent's steps, and creates it if it is missing.
 * A comment above the first step is attached to that step, so that the two move together.
 */
function listAt(document: Document, parent?: Step): YAMLSeq {
  if (!isMap(document.contents)) put(document, [], {});
  if (!isSeq(nodeAt(document, listPath(parent)))) put(document, listPath(parent), []);
  const list = nodeAt(document, listPath(parent)) as YAMLSeq;
  const first = list.items[0];
  if (!list.flow && list.commentBefore && isNode(first) && !first.commentBefore) {
    [first.commentBefore, list.commentBefore] = [list.commentBefore, undefined];
  }
  return list;
}

function splice(list: YAMLSeq, index: number, node: unknown) {
  list.flow &&= isScalar(node);
  list.items.splice(index, 0, node);
}

export function insert(document: Document, { parent, index }: Place, step: unknown) {
  splice(listAt(document, parent), index, document.createNode(step, { aliasDuplicateObjects: false }));
}

export function remove(document: Document, step: Step) {
  listAt(document, step.parent).items.splice(placeOf(step).index, 1);
}

export const canMove = (step: Step, { parent }: Place) => !parent || !`${parent.id}/`.startsWith(`${step.id}/`);

/** Moves a step with its comments, and returns its new id. */
export function move(document: Document, step: Step, to: Place): string {
  const [source, target, from] = [listAt(document, step.parent), listAt(document, to.parent), placeOf(step).index];
  const path = [...listPath(to.parent), to.index];
  // Removing the step lowers the index of every later step in its list, which may be on the target's path.
  const depth = step.path.length - 1;
  const shifts = step.path.slice(0, -1).every((key, i) => key === path[i]) && (path[depth] as number) > from;
  if (shifts) path[depth] = (path[depth] as number) - 1;
  splice(target, path.at(-1) as number, source.items.splice(from, 1)[0]);
  return path.join("/");
}

export function wrap(document: Document, step: Step, group: Keys, kind: Kind) {
  const [list, { index }] = [listAt(document, step.parent), placeOf(step)];
  list.items[index] = document.createNode({ ...group, [kind]: [list.items[index]] });
}
