// biome-ignore-all lint/style/noRestrictedImports: these tests need no browser, and call the feature itself
import { expect, test } from "@playwright/test";
import { flatten, insert, keysIn, move, remove, type Step, setKey, stepsIn } from "@/features/pipelines/steps";
import { edit, read } from "@/features/pipelines/yamlEdit";

const stepIn = (text: string, name: string) =>
  flatten(stepsIn(keysIn(read(text)).steps)).find((step) => step.name === name) as Step;

const untidy = `# My pipeline
name:   untidy    # aligned
description: >
  Folded
  by hand.


steps:
# about a
- a
- agent: b   # why b
  reads: [ persona,a ]
  skip_if:
  # the first rule
  - when: 'x > 1'   # strict
    reason: One
  - y
- {agent: c,
   name: c}
# the end
`;

test("an edit changes only its own lines, however the file is laid out", () => {
  const [b, c] = [stepIn(untidy, "b"), stepIn(untidy, "c")];
  expect(edit(untidy, () => {})).toBe(untidy);
  expect(edit(untidy, (document) => setKey(document, b, "retries", 2))).toBe(
    untidy.replace("  - y\n", "$&  retries: 2\n"),
  );
  expect(edit(untidy, (document) => setKey(document, b, "skip_if", [{ when: "x > 1", reason: "Two" }]))).toBe(
    untidy.replace("One\n  - y", "Two"),
  );
  expect(edit(untidy, (document) => remove(document, c))).toBe(untidy.replace("- {agent: c,\n   name: c}\n", ""));
});

test("a step moves with its comments", () => {
  const moved = edit(untidy, (document) => void move(document, stepIn(untidy, "a"), { index: 3 }));
  expect(moved).toMatch(/name: c}\n\s*# about a\n- a\n/);
  expect(moved.match(/#.*/g)?.toSorted()).toEqual(untidy.match(/#.*/g)?.toSorted());
});

test("an edit through an alias leaves its anchor alone", () => {
  const text = "steps:\n  - {agent: a, reads: &both [x, y]}\n  - {agent: b, reads: *both}\n";
  const edited = edit(text, (document) => setKey(document, stepIn(text, "b"), "reads", ["x"]));
  expect(read(edited)).toEqual({
    steps: [
      { agent: "a", reads: ["x", "y"] },
      { agent: "b", reads: ["x"] },
    ],
  });
});

test("any typed text reads back as it was typed", () => {
  let text = edit("", (document) => insert(document, { index: 0 }, "a"));
  for (const typed of [
    "plain",
    "!negated",
    "a: b # c",
    " padded ",
    "60",
    "null",
    "two\n  lines\n\n",
    "\n",
    "{{x}}",
    "---\nlibrary:",
    "",
    'it\'s "so"',
  ]) {
    text = edit(text, (document) => setKey(document, stepIn(text, "a"), "instructions", typed));
    expect(stepIn(`# parsed anew\n${text}`, "a").keys.instructions).toBe(typed);
  }
});
