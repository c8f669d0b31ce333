import { expect, test } from "vitest";
import { hasWords } from "./search";

test("a search ignores case, the order of words and the commas of a number", () => {
  const finds = (typed: string) => hasWords("P02 A nurse on $140,000, with 9000 saved", typed);
  expect(["p02", "140000", "$140,000", "9,000", " saved NURSE ", ""].filter((typed) => !finds(typed))).toEqual([]);
  expect(["p03", "150000", "nurse doctor"].filter(finds)).toEqual([]);
});
