import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeEdits } from "./merge";

const base = "steps:\n  - agent: a\n  - agent: b\n    retries: 1\n  - {agent: c, model: x, reason: y}\n";
const edited = (...changes: [string, string][]) => changes.reduce((text, [a, b]) => text.replace(a, b), base);

test.each<[string, [string, string], [string, string]]>([
  ["lines next to each other", ["agent: b", "agent: d"], ["retries: 1", "retries: 2"]],
  ["keys on one line", ["model: x", "model: z"], ["reason: y", "reason: w"]],
  [
    "a new step and a new key at one place",
    ["agent: a\n", "agent: a\n  - e\n"],
    ["agent: a\n", "agent: a\n    must: m\n"],
  ],
])("edits of %s are both kept", (_, mine, theirs) => {
  expect(mergeEdits(base, edited(mine), edited(theirs))).toBe(edited(mine, theirs));
  expect(mergeEdits(base, edited(theirs), edited(mine))).toBe(edited(mine, theirs));
});

test.each<[string, [string, string], [string, string]]>([
  ["one value", ["retries: 1", "retries: 2"], ["retries: 1", "retries: 3"]],
  [
    "a step that the other removes",
    ["  - agent: b\n    retries: 1\n", ""],
    ["retries: 1\n", "retries: 1\n    must: m\n"],
  ],
])("edits of %s are a conflict", (_, mine, theirs) => {
  expect(mergeEdits(base, edited(mine), edited(theirs))).toBeUndefined();
  expect(mergeEdits(base, edited(theirs), edited(mine))).toBeUndefined();
});

test("an edit merged with no edit, or with itself, is that edit", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", ", ") });
  fc.assert(
    fc.property(text, text, (from, to) => {
      expect([mergeEdits(from, to, from), mergeEdits(from, from, to), mergeEdits(from, to, to)]).toEqual([to, to, to]);
    }),
  );
});
