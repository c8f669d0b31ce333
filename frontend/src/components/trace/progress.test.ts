import { expect, test } from "vitest";
import { runOf, span } from "@/api/testRun";
import { attemptWords, elapsed, isSlow, pendingCalls } from "./progress";

const since = "2026-05-01T10:00:00Z";
const after = (seconds: number) => Date.parse(since) + 1000 * seconds;

test("a call shows after five seconds, or at its first error", () => {
  expect(isSlow({ since, attempt: 1 }, after(4.9))).toBe(false);
  expect(isSlow({ since, attempt: 1 }, after(5))).toBe(true);
  expect(isSlow({ since, attempt: 2, last_error: "503" }, after(0))).toBe(true);
});

test("the time so far counts whole seconds, and is never negative", () => {
  expect([-3, 59.9, 665].map((seconds) => elapsed(since, after(seconds)))).toEqual(["0 s", "59 s", "11 min 5 s"]);
});

test("an attempt is in flight, waits for its turn, or waits to be retried", () => {
  expect(attemptWords({ since, attempt: 1, sent_at: since, time_limit_seconds: 300 }, after(7))).toBe(
    "Attempt 1 has been in flight for 7 s, with a time limit of 5 min.",
  );
  expect(attemptWords({ since, attempt: 1 }, after(7))).toBe("Attempt 1 waits for its turn.");
  expect(attemptWords({ since, attempt: 2, last_error: "503" }, after(7))).toBe("Attempt 2 waits to be sent.");
});

test("failing calls come first, and then the oldest", () => {
  const later = "2026-05-01T10:00:00.5Z";
  const steps = [
    span("ended"),
    span("young", { progress: { since: later, attempt: 1 } }),
    span("old", { progress: { since, attempt: 1 } }),
    span("failing", { progress: { since: later, attempt: 2, last_error: "503" } }),
  ];
  expect(pendingCalls(runOf(steps)).map(({ step }) => step)).toEqual(["failing", "old", "young"]);
});
