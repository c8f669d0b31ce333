import fc from "fast-check";
import { expect, test } from "vitest";
import type { Run, Span } from "@/api/runs";
import { runOf, span } from "@/api/testRun";
import { align } from "./alignment";

const differences = (other: Run, run: Run) =>
  align(other, run).map(({ span, differs }) => [span.id, ...differs].join(" "));
const compare = (theirs: Partial<Span>, ours: Partial<Span>) =>
  align(runOf([span("a", theirs)]), runOf([span("a", ours)]))[0]?.differs;

test("outputs differ by their values, and not by the order of their keys", () => {
  expect(compare({ output: { a: 1, b: { c: 2, d: 3 } } }, { output: { b: { d: 3, c: 2 }, a: 1 } })).toEqual([]);
  expect(compare({ output: [1, 2] }, { output: [2, 1] })).toEqual(["outputs"]);
  expect(compare({ output: { a: null } }, { output: { a: 0 } })).toEqual(["outputs"]);
});

test("the reason for a skip is part of the route, and the reason for a call is not", () => {
  const decided = (called: boolean, reason: string) => ({ decision: { called, reason } }) as Partial<Span>;
  expect(compare(decided(true, "One"), decided(true, "Another"))).toEqual([]);
  expect(compare(decided(false, "One"), decided(false, "Another"))).toEqual(["routing"]);
  expect(compare({ status: "failed" }, {})).toEqual(["routing"]);
});

test("a call has no row, and its request counts for its step", () => {
  const asking = (system: string) => {
    const call = { request: { system, messages: [{ role: "user", parts: ["Hello"] }] } } as Span["call"];
    return runOf([span("a"), span("a/1", { kind: "call", call })]);
  };
  expect(differences(asking("Be brief."), asking("Be brief."))).toEqual(["a"]);
  expect(differences(asking("Be brief."), asking("Be kind."))).toEqual(["a requests"]);
});

test("a step that only one run has stands between its neighbours", () => {
  const run = (...ids: string[]) => runOf(ids.map((id) => span(id)));
  expect(differences(run("a", "b", "d"), run("a", "d", "e"))).toEqual(["a", "b routing", "d", "e routing"]);
});

test("every step of two runs has one row, whatever their order", () => {
  const ids = fc.shuffledSubarray([..."abcdef"]);
  fc.assert(
    fc.property(ids, ids, (theirs, ours) => {
      const rows = align(runOf(theirs.map((id) => span(id))), runOf(ours.map((id) => span(id))));
      expect(rows.map(({ span }) => span.id).toSorted()).toEqual([...new Set([...theirs, ...ours])].toSorted());
      for (const { span, differs } of rows) {
        expect(differs).toEqual(theirs.includes(span.id) && ours.includes(span.id) ? [] : ["routing"]);
      }
    }),
  );
});
