import { expect, test } from "vitest";
import type { Run } from "@/api/runs";
import { runOf } from "@/api/testRun";
import { change, duration } from "@/components/format";
import { savings } from "./Measures";

const using = (total_tokens: number) => runOf([], { usage: { calls: 4, total_tokens } as Run["usage"] });

test("a small difference never reads as 0%, or as a sign before words", () => {
  const sentence = (ours: number) =>
    savings({ run: using(ours), other: using(10_000), ours: "a", theirs: "b", ourValues: [], theirValues: [] });
  expect(sentence(9_997)).toBe("Against b, a made as many calls and used 0.03% fewer tokens.");
  expect(sentence(10_000)).toBe("Against b, a made as many calls.");
  expect([change(0.0005, 0.0001, duration), change(0.3, 0.1 + 0.2, duration)]).toEqual(["−0.0004 s", "same"]);
});
