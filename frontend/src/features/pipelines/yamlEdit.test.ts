import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { renameStep } from "./renaming";
import { canMove, flatten, insert, keysIn, move, remove, type Step, setKey, stepsIn, wrap } from "./steps";
import { edit, parse, put, read } from "./yamlEdit";

/** Parses a text itself, since `read` may answer from the document that the last edit left. */
const parsed = (text: string) => parse(text).toJS();
const stepsOf = (text: string) => flatten(stepsIn(keysIn(parsed(text)).steps));
const stepIn = (text: string, name: string) => stepsOf(text).find((step) => step.name === name) as Step;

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

test("an edit inside an aliased value changes a copy of it", () => {
  const edited = edit("a: &both {x: 1, y: 2}\nb: *both\n", (document) => put(document, ["b", "x"], 3));
  expect(parsed(edited)).toEqual({ a: { x: 1, y: 2 }, b: { x: 3, y: 2 } });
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
    expect(stepIn(text, "a").keys.instructions).toBe(typed);
  }
});

test("any series of typed texts reads back, in a tidy file and in an untidy one", () => {
  const typed = fc.string({ unit: fc.constantFrom(..."a1 \n\t:#-'\"\\{[|>&*!%é") });
  fc.assert(
    fc.property(fc.constantFrom("steps:\n  - b\n", untidy), fc.array(typed), (first, texts) => {
      let text: string = first;
      for (const instructions of texts) {
        text = edit(text, (document) => setKey(document, stepIn(text, "b"), "instructions", instructions));
        expect(stepIn(text, "b").keys.instructions).toBe(instructions);
      }
    }),
  );
});

test("putting any value over any other gives that value", () => {
  const value = fc.jsonValue({ maxDepth: 3 }).map((json) => JSON.parse(JSON.stringify(json)));
  fc.assert(
    fc.property(fc.array(value, { maxLength: 4 }), (values) => {
      let text = "name: kept # a comment\n";
      for (const output of values) {
        text = edit(text, (document) => put(document, ["output"], output));
        expect(parsed(text)).toEqual({ name: "kept", output });
        expect(text).toContain("name: kept # a comment\n");
      }
    }),
  );
});

test("a text that is not YAML has no value", () => {
  expect(["steps: [", "a: *missing", ""].map(read)).toEqual([undefined, undefined, null]);
});

test("the library at the end of an export is neither read nor changed", () => {
  const library = "---\n# exported\nlibrary:\n  PROMPT.md:   'steps: [x]'\n";
  const edited = edit(`steps: [a]\n${library}`, (document) => insert(document, { index: 1 }, "b"));
  expect(edited).toBe(`steps: [a, b]\n${library}`);
  expect(read(edited)).toEqual({ steps: ["a", "b"] });
});

test("a step is renamed wherever an expression reads it, and nowhere else", () => {
  const pipeline = (name: string) => `result: ${name}
steps:
  - agent: plan${name === "plan" ? "" : `\n    name: ${name}`}
  - agent: critic
    instructions: Read the plan.
    reason: The plan is {{ ${name}.summary }}
    reads: [persona, ${name}, plan_b]
    skip_if: ${name}.ok && other.plan == "plan" && plan(${name})
    output: {properties: {value: {const: plan}, result: plan}}
`;
  const text = pipeline("plan");
  expect(edit(text, (document) => renameStep(document, {}, stepIn(text, "plan"), "draft"))).toBe(pipeline("draft"));
});

test("a wrapped step stands inside its group", () => {
  const wrapped = edit(untidy, (document) => wrap(document, stepIn(untidy, "b"), { name: "again" }, "loop"));
  expect(stepIn(wrapped, "b")).toMatchObject({ id: "steps/1/loop/0", keys: stepIn(untidy, "b").keys });
  expect(wrapped).toContain("# why b");
});

test("any move keeps every step and comment, and returns the step's new id", () => {
  const nested = `steps:
  - a # of a
  - name: loop
    loop:
      # of b
      - b
      - {name: both, parallel: [c, d]}
  - team: lead
    members: [e]
  - f
`;
  const namesAndComments = (text: string) =>
    [...stepsOf(text).map(({ name }) => name), ...(text.match(/#.*/g) ?? [])].toSorted();
  const choice = fc.record({ step: fc.nat(), parent: fc.constantFrom("", "loop", "both", "lead"), index: fc.nat() });
  fc.assert(
    fc.property(fc.array(choice, { maxLength: 4 }), (choices) => {
      let text = nested;
      for (const chosen of choices) {
        const all = stepsOf(text);
        const step = all[chosen.step % all.length] as Step;
        const parent = all.find(({ name }) => name === chosen.parent);
        const siblings = all.filter((other) => other.parent === parent);
        const place = { parent, index: chosen.index % (siblings.length + 1) };
        if (!canMove(step, place)) continue;
        let id = "";
        text = edit(text, (document) => {
          id = move(document, step, place);
        });
        expect(stepIn(text, step.name).id).toBe(id);
        expect(stepIn(text, step.name).parent?.name).toBe(parent?.name);
        expect(namesAndComments(text)).toEqual(namesAndComments(nested));
      }
    }),
  );
});

const shipped = new URL("../../../../prompts/pipelines/", import.meta.url);

test.each(readdirSync(shipped))("setting and clearing a key of any step keeps the steps and comments of %s", (file) => {
  const text = readFileSync(new URL(file, shipped), "utf8");
  for (const step of stepsOf(text).filter(({ keys }) => keys.retries === undefined)) {
    const set = edit(text, (document) => setKey(document, step, "retries", 7));
    expect(stepIn(set, step.name).keys).toEqual({ ...step.keys, retries: 7 });
    const cleared = edit(set, (document) => setKey(document, step, "retries", undefined));
    expect(stepsOf(cleared).map(({ name }) => name)).toEqual(stepsOf(text).map(({ name }) => name));
    expect(stepIn(cleared, step.name).keys).toEqual(step.keys);
    expect(cleared.match(/#.*/g)).toEqual(text.match(/#.*/g));
  }
});
