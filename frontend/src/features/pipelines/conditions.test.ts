import fc from "fast-check";
import { expect, test } from "vitest";
import { comparisonsOf, conditionIn, expressionOf, nameOf, sentenceOf, takesValue } from "./conditions";
import type { Fact } from "./queries";

const fact = (expression: string, type: string, more = {}) => ({ expression, type, step: "profiler", ...more }) as Fact;
const age = fact("profiler.age", "number");
const fire = fact("profiler.fire_goal", "boolean");
const state = fact("profiler.state", "string");
const housing = fact("profiler.housing", "string", { choices: ["rents", "mortgage"] });
const heuristics = fact("len(heuristics(profiler))", "number");
const facts = [age, fire, state, housing, heuristics, fact("profiler.debts", "array")];

test.each([
  ["profiler.age > 60", "Age is over 60"],
  ["  profiler.age>=-1.5 ", "Age is at least -1.5"],
  ["profiler.age == nil", "Age is not stated"],
  ["profiler.fire_goal", "FIRE goal is true"],
  ["!profiler.fire_goal", "FIRE goal is false"],
  ['profiler.state contains "O\\"H"', 'State contains O"H'],
  ['profiler.housing != "rents"', "Housing is not rents"],
  ["len(heuristics(profiler)) < 3", "Number of heuristics is under 3"],
])("%s reads as: %s", (expression, sentence) => {
  const condition = conditionIn(expression, facts);
  expect(condition && sentenceOf(condition)).toBe(sentence);
});

// The form would write these back with a part missing, so it must leave them to the expression field.
test.each([
  "profiler.age > 60 && profiler.fire_goal",
  "profiler.age > 60 - 5",
  "profiler.age > 60-5",
  "profiler.age > profiler.partner_age",
  'profiler.state == "OH" || profiler.state == "NY"',
  'profiler.housing contains "rent"',
  "!profiler.age",
  "!profiler.fire_goal == nil",
  "profiler.debts == nil",
  "profiler.unknown > 1",
  "profiler.age constructor",
  "",
])("%j is no simple condition", (expression) => {
  expect(conditionIn(expression, facts)).toBeUndefined();
});

test("a nested fact is named by its path", () => {
  expect(nameOf(fact("profiler.assumptions.state_tax", "number"))).toBe("Assumptions: state tax");
});

test("whatever the form writes, it reads back", () => {
  // A number field gives an empty value while it is being typed, and keeps an exponent as it was typed.
  const number = fc.oneof(
    fc.constantFrom("", "1e6", ".5"),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
  );
  const text = fc.oneof(fc.string(), fc.string({ unit: "binary" }));
  const conditions = fc.constantFrom(age, fire, state, housing, heuristics).chain((fact) =>
    fc.record({
      fact: fc.constant(fact),
      comparison: fc.constantFrom(...Object.keys(comparisonsOf(fact))),
      value: fact.type === "number" ? number : text,
    }),
  );
  fc.assert(
    fc.property(conditions, (condition) => {
      const value = takesValue(condition.comparison) ? condition.value : "";
      expect(conditionIn(expressionOf(condition), facts)).toEqual({ ...condition, value });
    }),
    { numRuns: 2000 },
  );
});
