import { expect, test } from "vitest";
import type { Span } from "@/api/runs";
import { runOf, span } from "@/api/testRun";
import { setbacksOf } from "./calls";
import { folded, type Row } from "./rows";
import { spanTree, usageIn } from "./spans";

const call = (id: string, total_tokens: number | null, purpose: Span["purpose"] = "answer") =>
  span(id, { kind: "call", purpose, call: { usage: { total_tokens } } as Span["call"] });

test("tokens add up, and one unknown count makes the sum unknown", () => {
  expect(usageIn([call("a/1", 1000), call("a/2", 500)])).toEqual(["2 calls", "1,500 tokens"]);
  expect(usageIn([call("a/1", 1000), call("a/2", null)])).toEqual(["2 calls", "tokens unknown"]);
  expect(usageIn([span("a")])).toEqual([]);
});

test("a step shows as running only while its run does", () => {
  const steps = [span("a", { status: "running" })];
  expect(spanTree(runOf(steps, { status: "running" }))[0]?.span.status).toBe("running");
  expect(spanTree(runOf(steps, { status: "interrupted" }))[0]?.span.status).toBe("stopped");
});

test("repairs and failed attempts are counted", () => {
  const steps = [
    span("a", { failures: ["No JSON"] }),
    call("a/1", 1),
    call("a/2", 1, "repair"),
    call("a/3", 1, "repair"),
  ];
  expect(setbacksOf(spanTree(runOf(steps)))).toEqual(["2 repairs", "1 failed attempt"]);
});

test("a folded loop has one row for each step, but a step that ran twice in a round has two", () => {
  const round = (n: number) => [
    span(`loop/${n}`, { kind: "round" }),
    span(`loop/${n}/writer`),
    span(`loop/${n}/critic`),
  ];
  const again = span("loop/2/again", { name: "writer" });
  const outline = (rows: Row[]): string[] =>
    rows.flatMap(({ nodes, rows }) => [`${nodes[0]?.span.name} ×${nodes.length}`, ...outline(rows)]);
  const run = runOf([span("loop", { kind: "loop" }), ...round(1), ...round(2), again]);
  expect(outline(folded(spanTree(run)))).toEqual(["loop ×1", "writer ×2", "critic ×2", "writer ×1"]);
});
