import { useQuery } from "@tanstack/react-query";
import { api, ask } from "@/api/client";
import { byId, type Run } from "@/api/runs";
import { unknownAttemptsIn } from "@/components/trace/calls";

/**
 * Counts a run's attempts of unknown cost.
 * Its trace lacks those of a call that was cancelled, and its own bill lacks those of the calls that it shares.
 */
export function useUnknownAttempts(run: Run) {
  const bill = useQuery({
    queryKey: ["bill", run.id],
    queryFn: () => ask(api.GET("/api/runs/{id}/bill", byId(run.id))),
    enabled: run.status !== "running" && !run.experiment,
  }).data;
  return Math.max(unknownAttemptsIn(run), bill?.unknown_attempts ?? 0);
}
