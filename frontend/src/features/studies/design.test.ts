import { expect, test } from "vitest";
import type { Design } from "@/api/studies";
import { needsNewVersion, withTask } from "./design";

const instructions = { choose: "Read both.", rate: "Read it." };
const design = {
  task: "choose",
  primary: "pick",
  instructions: instructions.choose,
  control: false,
  questions: [
    { id: "trust", kind: "scale", prompt: "Trust?" },
    { id: "follow", kind: "scale", prompt: "Follow?" },
    { id: "pick", kind: "preference", prompt: "Which would you give a friend?" },
    { id: "comment", kind: "text", prompt: "Why?" },
  ],
} as Design;

test.each(["pick", "follow"])("one plan and then two again gives the same design, with %s as primary", (primary) => {
  const rated = withTask({ ...design, primary }, "rate", instructions);
  expect(rated.questions.map(({ id }) => id)).toEqual(["trust", "follow", "comment"]);
  expect(rated.instructions).toBe(instructions.rate);
  expect(withTask(rated, "choose", instructions)).toEqual({ ...design, primary });
});

test("a frozen study needs a new version for other instructions, but not for another name or quota", () => {
  const frozen = { ...design, name: "Pilot", quota: 20 };
  expect(needsNewVersion(frozen, { ...frozen, name: "Main", quota: 60 })).toBe(false);
  expect(needsNewVersion(frozen, { ...frozen, instructions: "Read slowly." })).toBe(true);
});
