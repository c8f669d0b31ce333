import { expect, test } from "vitest";
import { reasonFor } from "./reasons";

test.each([
  ["len(x) < 3", "Fewer than 3 apply", "len(x) < 12", "Fewer than 12 apply"],
  ["len(x) < 5 && !y", "Fewer than five topics", "len(x) < 6 && !y", "Fewer than 6 topics"],
  ["pay > 60000", "Over $60k", "pay > 75000", "Over $75,000"],
  ["share > 0.3", "Over 30%", "share > 0.35", "Over 35%"],
  ["a2 > 3 && b < 4", "Over 3, under 4, with 3 pets", "a2 > 4 && b < 5", "Over 4, under 5, with 3 pets"],
  ["age > 3", "{{x[3]}} of 30 is over 3.", "age > 7", "{{x[3]}} of 30 is over 7."],
  ["age > 3", "Over 3", "age >", "Over 3"],
])("the reason for %s follows its numbers", (when, reason, next, wanted) => {
  expect(reasonFor({ when, reason }, next, [])).toBe(wanted);
});
