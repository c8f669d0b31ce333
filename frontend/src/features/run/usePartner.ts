import { skipToken, useQuery } from "@tanstack/react-query";
import { type Run, type RunSummary, runQuery, runsQuery } from "@/api/runs";

/** Finds a fork or the parent of this run that used another pipeline, which is the natural run to compare it with. */
export function usePartner(run: Run): RunSummary | undefined {
  const forks = useQuery(runsQuery({ parent: run.id })).data ?? [];
  const parent = useQuery({ ...runQuery(run.parent ?? ""), ...(!run.parent && { queryFn: skipToken }) });
  return [...forks, parent.isSuccess ? parent.data : undefined].find(
    (other) => other && other.pipeline !== run.pipeline,
  );
}
