import { expect, test } from "vitest";
import { runOf, span } from "@/api/testRun";
import { agentAtFault, reviewsOf, verdictsOf } from "./reviews";

const finding = (target: string) => ({ target, severity: "major" as const, message: "Wrong." });

test("a panel's verdict stands for its reviewers', and a reviewer that failed is not counted", () => {
  const run = runOf([
    span("panel", { kind: "parallel", output: { verdict: "revise", findings: [finding("/budget")] } }),
    span("panel/kind", { role: "review", output: { verdict: "pass", findings: [] } }),
    span("panel/strict", { role: "review", output: { verdict: "revise", findings: [finding("/budget")] } }),
    span("panel/broken", { role: "review", status: "failed" }),
    span("last_check", { role: "review", output: { verdict: "pass" } }),
  ]);
  expect(verdictsOf(run)).toEqual([
    { by: "Panel", verdict: "revise" },
    { by: "Last check", verdict: "pass" },
  ]);
  expect(reviewsOf(run).map(({ reviewerCount }) => reviewerCount)).toEqual([2, undefined]);
});

test("a finding belongs to the agent that wrote the part which it points at", () => {
  const spans = [
    span("profiler", { schema: "profile", output: {} }),
    span("planner", { schema: "plan", output: {} }),
    span("writer", { schema: "advice", output: {} }),
    span("critic", { role: "review", output: {} }),
  ];
  const authors = ["/profile/age", "/budget/0", "/summary"].map((target) => agentAtFault(finding(target), spans));
  expect(authors).toEqual(["profiler", "planner", "writer"]);
});
