import fc from "fast-check";
import { expect, test } from "vitest";
import { pairs } from "./pairs";

const debt = (kind: string, size: number) => ({ kind, size });

test("debts are paired by their kind and size, and never by their place", () => {
  const from = [debt("card", 900), debt("card", 4000), debt("mortgage", 200_000), debt("car", 9000)];
  const to = [debt("mortgage", 210_000), debt("card", 4000), debt("student", 9000), debt("card", 900)];
  expect(pairs(from, to, (item) => item)).toEqual([
    [from[2], to[0]],
    [from[1], to[1]],
    [undefined, to[2]],
    [from[0], to[3]],
    [from[3], undefined],
  ]);
});

test("a debt that could be either of two is paired with neither", () => {
  const paired = pairs([debt("card", 900), debt("card", 4000)], [debt("card", 2000)], (item) => item);
  expect(paired.filter(([from, to]) => from && to)).toEqual([]);
});

test("every item is in one pair, and a pair is of one kind", () => {
  const debts = fc.array(fc.record({ kind: fc.constantFrom("card", "car"), size: fc.nat(3) }));
  fc.assert(
    fc.property(debts, debts, (from, to) => {
      const paired = pairs(from, to, (item) => item);
      const items = paired.flat().filter(Boolean);
      expect(items).toHaveLength(from.length + to.length);
      expect(new Set(items).size).toBe(items.length);
      expect(paired.filter(([one, other]) => one && other && one.kind !== other.kind)).toEqual([]);
    }),
  );
});
