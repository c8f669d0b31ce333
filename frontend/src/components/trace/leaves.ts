export type Leaf = { path: string; theirs: unknown; ours: unknown };

/** Walks two JSON values together, and returns each scalar with its path and its counterpart in the other value. */
export function leaves(theirs: unknown, ours: unknown, path = ""): Leaf[] {
  const nested = (value: unknown) => typeof value === "object" && value !== null;
  const keys = new Set([theirs, ours].filter(nested).flatMap((value) => Object.keys(Object(value))));
  if (keys.size === 0 || [theirs, ours].some((value) => value != null && !nested(value)))
    return [{ path, theirs, ours }];
  const inside = (value: unknown, key: string) => (nested(value) ? Object(value)[key] : undefined);
  return [...keys].flatMap((key) => leaves(inside(theirs, key), inside(ours, key), path ? `${path}.${key}` : key));
}
