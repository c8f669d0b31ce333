import { expect, test } from "vitest";
import { formWords, learntWords } from "./requestForm";

test("a form is worded by its changes, and has no words without any", () => {
  expect(formWords({ schema: "prompt", max_tokens: 4096 })).toBe("schema in the prompt; output capped at 4,096");
  expect([formWords({}), formWords(undefined)]).toEqual(["", ""]);
});

test("what was learnt names its highest and lowest caps, and each refused thinking level", () => {
  const at = "2027-01-03T00:00:00Z";
  expect(learntWords({ at, form: { no_temperature: true } })).toBe("no temperature");
  expect(learntWords({ at, caps: { 2048: 20000, 4096: 900 }, refused_thinking: ["minimal"] })).toBe(
    "output capped at 4,096; capped at 2,048 for the longest prompts; no thinking level “minimal”",
  );
});
