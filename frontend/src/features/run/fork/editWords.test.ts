import { expect, test } from "vitest";
import { editWords } from "./editWords";

test.each([
  [
    {},
    { assumptions: { return_percent: 7.5 } },
    "the assumed yearly return after inflation is 7.5%, in place of the default",
  ],
  [{ assumptions: { age: 40 } }, { assumptions: {} }, "the assumed age is the default, in place of 40"],
  [{ fire_goal: true }, { fire_goal: false }, "FIRE goal is no, in place of yes"],
  [{ cash_savings: null }, { cash_savings: 140000 }, "cash savings is 140,000, in place of unknown"],
  [
    { debts: [{ apr_percent: 22, year: 2031 }] },
    { debts: [{ apr_percent: 0.125, year: 2032 }] },
    "debts 1 apr is 0.125%, in place of 22%; debts 1 year is 2032, in place of 2031",
  ],
  [{ summary: "a" }, { summary: "b".repeat(50) }, undefined],
  ["a text", "another", undefined],
])("an edit reads as words: %j to %j", (before, edit, sentence) => {
  expect(editWords(before, edit)).toBe(sentence);
});
