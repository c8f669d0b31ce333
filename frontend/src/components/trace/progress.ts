import type { Schemas } from "@/api/client";
import type { Run } from "@/api/runs";
import { wait } from "@/components/format";

export type Progress = Schemas["ModelProgress"];
export type PendingCall = Schemas["RunPendingCall"];

/** The same as run.SlowAfter in the backend, which stores a call's progress by then. */
const slowAfterSeconds = 5;

const secondsSince = (time: string, now: number) => Math.max(0, Math.floor((now - Date.parse(time)) / 1000));

export const isSlow = ({ since, last_error }: Progress, now: number) =>
  Boolean(last_error) || secondsSince(since, now) >= slowAfterSeconds;

/** Lists a run's calls that have not ended. Those with a failed attempt come first, and then the oldest. */
export const pendingCalls = (run: Run): PendingCall[] =>
  run.steps
    .flatMap(({ name, model = "", progress }) => (progress ? { step: name, model, progress } : []))
    .sort(
      ({ progress: a }, { progress: b }) =>
        Number(!a.last_error) - Number(!b.last_error) || Date.parse(a.since) - Date.parse(b.since),
    );

/** The time since a moment, to the second: "42 s" or "11 min 5 s". */
export function elapsed(time: string, now: number): string {
  const seconds = secondsSince(time, now);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** Says what the call's present attempt is doing. */
export function attemptWords({ attempt, sent_at, time_limit_seconds, last_error }: Progress, now: number): string {
  if (!sent_at) return `Attempt ${attempt} waits ${last_error ? "to be sent" : "for its turn"}.`;
  const limit = time_limit_seconds ? `, with a time limit of ${wait(time_limit_seconds)}` : "";
  return `Attempt ${attempt} has been in flight for ${elapsed(sent_at, now)}${limit}.`;
}
