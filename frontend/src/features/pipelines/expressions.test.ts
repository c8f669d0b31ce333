import { expect, test } from "vitest";
import { namesIn, reading, readingWhole, renamingField, renamingStep } from "./expressions";

test.each([
  ["a.x ? a : {a: a, b: b.a}", "z.x ? z : {a: z, b: b.a}"],
  [`a(a) + "a \\" a" + 'a' + a_b + éa`, `a(z) + "a \\" a" + 'a' + a_b + éa`],
  ['p.reports.a ?? p.reports["a"]', 'p.reports.z ?? p.reports["z"]'],
  ['[{member: "a", goal: "a"}, task.member == "a"]', '[{member: "z", goal: "a"}, task.member == "z"]'],
])("a step's new name is carried through %s", (from, to) => expect(renamingStep("a", "z")(from)).toBe(to));

test("a field's new name is carried to its own step's reads only", () => {
  const uses = (f: string) => `a.${f} + a?.${f} + a["${f}"] + p.reports.a.${f} + b.f + b.a.f + a.ff + "a.f"`;
  expect(renamingField("a", "f", "g")(uses("f"))).toBe(uses("g"));
});

test("a first choice gets brackets where it needs them", () => {
  expect(reading("a", "b ?? a")("a.x")).toBe("(b ?? a).x");
  expect(readingWhole("a", "b ?? a")("f(a, a.x, c.a) ?? a")).toBe("f(b ?? a, a.x, c.a) ?? b ?? a");
});

test("names are found in expressions, and not in prose", () => {
  const keys = {
    instructions: "a",
    reason: "b {{c}}",
    reads: [{ label: "d", value: "f(e.g)" }],
    model: [{ when: "h" }],
  };
  expect(namesIn(keys)).toEqual(["c", "e", "h"]);
});
