import fc from "fast-check";
import { expect, test } from "vitest";
import { amount, range, signed } from "./amounts";

const units = ["usd", "seconds", "share", "tokens", "bytes", "points", "count", "number"] as const;

test.each([
  [1234.5, "usd", "$1,234.50"],
  [-0.00042, "usd", "−$0.00042"],
  [0.25, "seconds", "250 ms"],
  [0.123, "share", "12.3%"],
  [0.00004, "share", "0.004%"],
  [12345.6, "tokens", "12,346"],
  [0.4, "tokens", "0.4"],
  [2048, "bytes", "2,048 B"],
  [-3.26, "points", "−3.3"],
  [0.004, "number", "0.004"],
] as const)("%d in %s is %s", (value, unit, written) => {
  expect(amount(value, unit)).toBe(written);
});

test.each(units)("an unknown value in %s is never written as a number", (unit) => {
  expect([amount(null, unit), signed(undefined, unit)]).toEqual(["unknown", "unknown"]);
  expect(range(null, 1, unit)).not.toMatch(/\d/);
});

test("a difference has its sign, and zero has none", () => {
  expect([2, -2, 0, -0].map((value) => signed(value, "points"))).toEqual(["+2", "−2", "0", "0"]);
  expect(range(-0.05, 0.1, "share")).toBe("−5 pts to +10 pts");
});

test("a written amount keeps its sign, and is within 5% of its value", () => {
  const values = fc.tuple(fc.integer({ min: -9999, max: 9999 }), fc.integer({ min: -9, max: 4 }));
  // Durations change their unit with their size, and format.test.ts covers them.
  const fixedUnits = fc.constantFrom(...units.filter((unit) => unit !== "seconds"));
  fc.assert(
    fc.property(values, fixedUnits, ([digits, exponent], unit) => {
      const value = digits * 10 ** exponent;
      const written = amount(value, unit).replace("−", "-");
      const read = Number(written.replace(/[^\d.-]/g, "")) / (unit === "share" ? 100 : 1);
      expect(Math.abs(read - value)).toBeLessThanOrEqual(0.05 * Math.abs(value));
    }),
    { numRuns: 2000 },
  );
});
