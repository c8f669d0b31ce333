import { useIsAnswering } from "@/api/answering";
import type { Run } from "@/api/runs";
import { list, plural, words } from "@/components/format";

const stops = {
  waiting: "is waiting for a person",
  paused: "paused",
  failed: "failed",
  cancelled: "was cancelled",
  interrupted: "was interrupted",
};

/** Sums up a run's state in a sentence. */
export function useHeadline(run: Run): string {
  const isAnswering = useIsAnswering();
  const steps = run.steps.filter(({ decision }) => decision);
  const named = (...statuses: string[]) => steps.findLast(({ status }) => statuses.includes(status))?.name;

  if (run.status === "running") {
    const working = named("running");
    if (!isAnswering) return `The run was last seen ${working ? `at ${words(working).toLowerCase()}` : "under way"}.`;
    return working ? `${words(working)} is at work…` : "The run is under way…";
  }
  if (run.status !== "succeeded") {
    const at = named("failed", "stopped", "waiting", "running");
    return `The run ${stops[run.status]}${at ? ` at ${words(at).toLowerCase()}` : ""}.`;
  }
  if (!run.skipped) return "This result was made elsewhere, and its route is unknown.";
  const all = Object.keys(run.routing_decisions).length;
  const skipped = run.skipped.length;
  if (skipped === 0) return `${plural(all, "step")} ran, and none was skipped.`;
  const who = skipped > 2 ? plural(skipped, "step") : words(list(run.skipped));
  return `${who} ${skipped === 1 ? "was" : "were"} skipped, so ${all - skipped} of ${plural(all, "step")} ran.`;
}
