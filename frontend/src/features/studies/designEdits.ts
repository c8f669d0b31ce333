/** A design's draft holds only the fields that the user changed, so the others follow the saved design. */

import type { Design } from "@/api/studies";
import { same } from "@/components/same";
import { isRecord } from "@/components/ui/Value";

/** A list, such as the questions, is one field. `was` is what was saved when she first changed the field. */
export type Edit = { path: string[]; was: unknown; value: unknown };

const valueAt = (design: Design, path: string[]) => path.reduce<unknown>((group, key) => Object(group)[key], design);

function withValue(group: unknown, [key, ...rest]: string[], value: unknown): unknown {
  return key === undefined ? value : { ...Object(group), [key]: withValue(Object(group)[key], rest, value) };
}

function differences(was: unknown, value: unknown, path: string[]): Edit[] {
  if (same(was, value)) return [];
  if (!isRecord(was) || !isRecord(value)) return [{ path, was, value }];
  return Object.keys({ ...was, ...value }).flatMap((key) => differences(was[key], value[key], [...path, key]));
}

/** The edits that turn the saved design into `edited`. A field that she had changed `earlier` keeps its `was`. */
export const editsOf = (saved: Design, edited: Design, earlier: Edit[]) =>
  differences(saved, edited, []).map((edit) => ({
    ...edit,
    was: (earlier.find(({ path }) => same(path, edit.path)) ?? edit).was,
  }));

export const withEdits = (saved: Design, edits: Edit[]) =>
  edits.reduce((design, { path, value }) => withValue(design, path, value) as Design, saved);

/** Names the fields that she changed, and that were given another value elsewhere in the meantime. */
export const changedElsewhere = (saved: Design, edits: Edit[]) =>
  edits
    .filter(({ path, was, value }) => ![was, value].some((known) => same(known, valueAt(saved, path))))
    .map(({ path }) => path.join(" ").replaceAll("_", " "));
