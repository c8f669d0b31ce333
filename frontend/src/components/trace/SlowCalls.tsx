import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useIsAnswering } from "@/api/answering";
import type { Run } from "@/api/runs";
import { CancelButton } from "@/components/CancelButton";
import { plural, words } from "@/components/format";
import { Notice } from "@/components/ui/Notice";
import { useNow } from "@/components/useNow";
import { attemptWords, elapsed, isSlow, type PendingCall, type Progress, pendingCalls } from "./progress";

const mostShown = 3;

/** Shows a run's calls that are late or failing, with a way to cancel. It shows nothing while they are quick. */
export function SlowCallsOfRun({ run }: { run: Run }) {
  const calls = pendingCalls(run);
  return calls.length > 0 && <OnceSlow calls={calls} actions={<CancelButton run={run} label="Cancel the run" />} />;
}

function OnceSlow({ calls, actions }: { calls: PendingCall[]; actions: ReactNode }) {
  const now = useNow();
  const slow = calls.filter(({ progress }) => isSlow(progress, now));
  return <SlowCalls count={slow.length} slowest={slow.slice(0, mostShown)} actions={actions} />;
}

type Props = { count: number; slowest: PendingCall[]; actions?: ReactNode };

export function SlowCalls({ count, slowest, actions }: Props) {
  if (!useIsAnswering() || count === 0) return null;
  const failing = slowest.some(({ progress }) => progress.last_error);
  const title = count === 1 ? "Waiting for a call" : `Waiting for ${plural(count, "slow call")}`;
  return (
    <Notice tone={failing ? "warn" : "neutral"} title={title} actions={actions}>
      {/* A screen reader announces the notice once, and not each tick of its clock. */}
      <ul aria-live="off" aria-label="Slow calls" className="flex flex-col gap-2">
        {slowest.map((call, i) => (
          <li key={i}>
            <CallProgress progress={call.progress}>
              <span className="font-medium">{words(call.step)}</span> on {call.model}
              {call.run && (
                <>
                  , in{" "}
                  <Link to="/runs/$id" params={{ id: call.run }} className="link">
                    run {call.run.split("-").at(-1)}
                  </Link>
                </>
              )}
            </CallProgress>
          </li>
        ))}
      </ul>
      {count > slowest.length && <p className="mt-2 text-muted">And {plural(count - slowest.length, "other")}.</p>}
    </Notice>
  );
}

/** Says how long a call has taken, what its attempt is doing, and why the last one failed. The children name it. */
export function CallProgress({ progress, children }: { progress: Progress; children: ReactNode }) {
  const now = useNow();
  return (
    <div className="wrap-anywhere">
      <p className="tabular-nums">
        {children}: {elapsed(progress.since, now)} so far. {attemptWords(progress, now)}
      </p>
      {progress.last_error && <p>Last error: {progress.last_error}</p>}
    </div>
  );
}

/** Follows the word "running" in a trace, once a call is slow. */
export function TimeSoFar({ progress }: { progress: Progress }) {
  const now = useNow();
  const attempt = progress.attempt > 1 ? ` · attempt ${progress.attempt}` : "";
  return isSlow(progress, now) && ` · ${elapsed(progress.since, now)}${attempt}`;
}
