import fc from "fast-check";
import { expect, test } from "vitest";
import { reverted, spliceBetween } from "./splice";

test("a splice holds only what differs, even between repeated letters", () => {
  expect(spliceBetween("a cat sat", "a dog sat")).toEqual({ at: 2, removed: "cat", added: "dog" });
  expect(spliceBetween("aa", "aaa")).toEqual({ at: 2, removed: "", added: "a" });
});

test("reverting a splice gives back the text that it began with", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "😀", "😁") });
  fc.assert(fc.property(text, text, (from, to) => reverted(to, spliceBetween(from, to)) === from));
});
