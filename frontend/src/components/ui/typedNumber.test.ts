import { expect, test } from "vitest";
import { typedNumber } from "./typedNumber";

test.each([
  ["6", "0", undefined],
  ["60", "k", "60000"],
  ["1.1", "K", "1100"],
  ["", "$60,000", "60000"],
  ["", "1,5", ""],
  ["30", "%", ""],
  ["6", "m", ""],
  ["", "k", ""],
])("%s and then %s", (value, inserted, wanted) => expect(typedNumber(value, inserted)).toBe(wanted));
