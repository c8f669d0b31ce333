import { expect, test } from "vitest";
import { change, cost, count, duration, money, month, percent, plural, pValue, words } from "./format";

test("what is unknown reads as unknown, and zero as zero", () => {
  const formats = [count, percent, cost, duration, (value: number | null) => money(value, "USD")];
  expect(formats.map((format) => format(null))).toEqual(formats.map(() => "unknown"));
  expect(formats.map((format) => format(0))).toEqual(["0", "0%", "$0.00", "0 s", "$0"]);
});

test("a figure that rounds to zero has no minus sign", () => {
  expect([count(-0), count(-0.001), money(-0.3, "USD")]).toEqual(["0", "0", "$0"]);
});

test("a small cost or share keeps its digits", () => {
  expect([0.072, 0.0000312, 12.345].map((usd) => cost(usd))).toEqual(["$0.072", "$0.0000312", "$12.35"]);
  expect([0.004, 0.256].map(percent)).toEqual(["0.4%", "26%"]);
});

test("a p value is never written as zero", () => {
  expect([0, 0.00099, 0.001, 0.0496, 1].map(pValue)).toEqual(["< 0.001", "< 0.001", "0.001", "0.050", "1.000"]);
});

test("money without a valid currency code is a bare number", () => {
  expect([money(-1500.4, "EUR"), money(1500, "dollars"), money(1_250_000, "USD", "compact")]).toEqual([
    "−€1,500",
    "1,500",
    "$1.3M",
  ]);
});

test("a duration takes the unit that suits its size", () => {
  const written = [0.0004, 0.0126, 1.26, 119, 150, 9000].map(duration);
  expect(written).toEqual(["under 1 ms", "13 ms", "1.3 s", "119 s", "2.5 min", "2.5 h"]);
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
  const changes = [change(4, 3, count), change(3, 4, count), change(1, 1.001, count), change(null, 3, count)];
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

// backend/report/number's tests hold the same cases.
test.each([
  [0, "< 0.001"],
  [0.00099, "< 0.001"],
  [0.001, "0.001"],
  [0.0445, "0.045"],
  [0.0496, "0.050"],
  [0.0625, "0.063"],
  [1, "1.000"],
  [null, "none"],
])("a p-value of %s is written as %s, as in the reports", (p, written) => {
  expect(pValue(p)).toBe(written);
});
