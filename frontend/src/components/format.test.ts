import fc from "fast-check";
import { expect, test } from "vitest";
// biome-ignore lint/style/noRestrictedImports: the tests of backend/report/number read the same cases
import cases from "../../../backend/report/number/testdata/cases.json";
import {
  amount,
  change,
  cost,
  count,
  duration,
  money,
  month,
  percent,
  plural,
  pValue,
  range,
  relativeChange,
  signed,
  unitPrice,
  wait,
  words,
} from "./format";

type Unit = Parameters<typeof amount>[1];

test.each(cases.amounts)("$value in $unit is $want", ({ value, unit, want }) => {
  expect(amount(value, unit as Unit)).toBe(want);
});

test.each(cases.differences)("a difference of $value in $unit is $want", ({ value, unit, want }) => {
  expect(signed(value, unit as Unit)).toBe(want);
});

test.each(cases.intervals)("the interval from $low to $high in $unit is $want", ({ low, high, unit, want }) => {
  expect(range(low, high, unit as Unit)).toBe(want);
});

test.each(cases.relativeChanges)("a relative change of $value is $want", ({ value, want }) => {
  expect(relativeChange(value)).toBe(want);
});

test.each(cases.percentages)("$value as a whole percentage is $want", ({ value, want }) => {
  expect(percent(value)).toBe(want);
});

test.each(cases.pValues)("a p-value of $value is $want", ({ value, want }) => {
  expect(pValue(value)).toBe(want);
});

test("a written amount keeps its sign, and is within 5% of its value", () => {
  const values = fc.tuple(fc.integer({ min: -9999, max: 9999 }), fc.integer({ min: -9, max: 4 }));
  const units = fc.constantFrom(...new Set(cases.amounts.map(({ unit }) => unit as Unit)));
  fc.assert(
    fc.property(values, units, ([digits, exponent], unit) => {
      const value = digits * 10 ** exponent;
      const written = amount(value, unit).replace("−", "-");
      const read = Number(written.replace(/[^\d.-]/g, "")) / (unit === "share" ? 100 : 1);
      expect(Math.abs(read - value)).toBeLessThanOrEqual(0.05 * Math.abs(value));
    }),
    { numRuns: 2000 },
  );
});

test("a price keeps its decimals", () => {
  expect([0.3125, 0.01875, 2.5, null].map(unitPrice)).toEqual(["$0.3125", "$0.01875", "$2.50", "unknown"]);
});

test("a wait takes the unit that suits its length", () => {
  expect([0.2, 119, 150, 9000].map(wait)).toEqual(["1 s", "119 s", "2.5 min", "2.5 h"]);
});

test("what is unknown reads as unknown, and zero as zero", () => {
  const formats = [count, percent, cost, duration, (value: number | null) => money(value, "USD")];
  expect(formats.map((format) => format(null))).toEqual(formats.map(() => "unknown"));
  expect(formats.map((format) => format(0))).toEqual(["0", "0%", "$0", "0 s", "$0"]);
});

test("a figure that rounds to zero has no minus sign", () => {
  expect([count(-0), count(-1e-15), money(-0.3, "USD")]).toEqual(["0", "0", "$0"]);
});

test("money without a valid currency code is a bare number", () => {
  expect([money(-1500.4, "EUR"), money(1500, "dollars"), money(1_250_000, "USD", "compact")]).toEqual([
    "−€1,500",
    "1,500",
    "$1.3M",
  ]);
});

test("a month is named, and anything else that a model wrote stays as written", () => {
  expect(["2031-01", "2031-13", "soon", "", null].map(month)).toEqual([
    "Jan 2031",
    "2031-13",
    "soon",
    "unknown",
    "unknown",
  ]);
});

test("a change is signed, and is unknown if either side is", () => {
  const changes = [change(4, 3, count), change(3, 4, count), change(0.3, 0.1 + 0.2, count), change(null, 3, count)];
  expect(changes).toEqual(["−1", "+1", "same", "unknown"]);
});

test("names and counts read as words", () => {
  expect([words("fire_goal"), words("firefighter"), plural(1, "run"), plural(1200, "study", "studies")]).toEqual([
    "FIRE goal",
    "Firefighter",
    "1 run",
    "1,200 studies",
  ]);
});
