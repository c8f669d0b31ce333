import fc from "fast-check";
import { expect, test } from "vitest";
import type { Run, Span } from "@/api/runs";
import { runOf, span } from "@/api/testRun";
import { evidenceOf, locate, marksIn, type Rule } from "./evidence";

const text = "I'm 34 and drive for Uber. I owe $900 on a card, and $4,000 on a car.";
const profiler = span("profiler", {
  output: {
    age: 34,
    gig_worker: true,
    fire_goal: false,
    debts: [
      { balance: 900, quote: "$900 on a card" },
      { balance: 4000, quote: "$4,000 on a car" },
    ],
    quotes: { age: "I'm 34", gig_worker: "drive for Uber" },
  },
});
const reading = (values: Rule["values"], held = true) => ({ when: "", reason: "", values, held }) as Rule;
const deciding = (id: string, ...rules: Rule[]) => span(id, { decision: { called: true, reason: "", rules } });

function evidence(values: Rule["values"], fields?: Partial<Run>) {
  const rule = reading(values);
  const step = deciding("strategist", rule);
  return evidenceOf(runOf([profiler, step], fields), step, rule);
}

test.each([
  ["profiler.age", ["I'm 34"]],
  ["profiler?.gig_worker", ["drive for Uber"]],
  ["profiler.fire_goal", []],
  ["profiler.debts[1].balance", ["$4,000 on a car"]],
  ["profiler.debts[5].balance", []],
  ["profiler.debts", ["$900 on a card", "$4,000 on a car"]],
])("%s has the quotes %j", (fact, quotes) => {
  expect(evidence({ [fact]: 1 })).toMatchObject([{ fact, source: profiler, edited: false, quotes }]);
});

test("a fact that a person set has no quote", () => {
  expect(
    evidence({ "profiler.age": 50, "profiler.gig_worker": true }, { edits: { profiler: { age: 50 } } }),
  ).toMatchObject([
    { edited: true, quotes: undefined },
    { edited: false, quotes: ["drive for Uber"] },
  ]);
});

test("a tool's list names the step that it read, and other values name none", () => {
  const values = { "heuristics(profiler)": [], "len(heuristics(profiler))": 0, round: 2, "absent.age": 1 };
  expect(evidence(values)).toEqual([{ fact: "heuristics(profiler)", source: profiler, edited: false }]);
});

test("in a loop, a skip rule reads the round before, and a check reads its own round", () => {
  const [skipRule, check] = [reading({ "writer.words": 1 }), reading({ "writer.words": 2 })];
  const round = (n: number) => [
    span(`loop/${n}`, { kind: "round", checks: [check] }),
    { ...deciding(`loop/${n}/writer`, skipRule), output: { words: n } },
  ];
  const run = runOf([span("loop", { kind: "loop" }), ...round(1), ...round(2), ...round(3)]);
  const sources = (id: string, rule: Rule) =>
    evidenceOf(run, run.steps.find((step) => step.id === id) as Span, rule).map(({ source }) => source.id);
  expect(sources("loop/1/writer", skipRule)).toEqual([]);
  expect(sources("loop/2/writer", skipRule)).toEqual(["loop/1/writer"]);
  expect(sources("loop/2", check)).toEqual(["loop/2/writer"]);
});

test("marks come in the order of the text, and only a rule that held is decisive", () => {
  const step = deciding("strategist", reading({ "profiler.gig_worker": true }), reading({ "profiler.age": 34 }, false));
  const marks = marksIn(runOf([profiler, step], { persona: { id: "driver", text } }));
  expect(marks.map(({ start, end, decisive }) => [text.slice(start, end), decisive])).toEqual([
    ["I'm 34", false],
    ["drive for Uber", true],
  ]);
});

test("a quote is found whatever its case, spacing and apostrophes, but never as a pattern", () => {
  expect(locate("So, I’m\n 34.", " i'm 34 ")).toEqual([4, 11]);
  expect(["I'm 3.", "$9+", " ", "I'm 35"].map((quote) => locate(text, quote))).toEqual(Array(4).fill(undefined));
});

test("any part of a text is found in it", () => {
  const part = fc.string().filter((quote) => quote.trim() !== "");
  fc.assert(fc.property(fc.string(), part, (before, quote) => locate(before + quote, quote) !== undefined));
});
