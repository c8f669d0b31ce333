import { skipToken, useQuery } from "@tanstack/react-query";
import { type Run, type RunSummary, runQuery, runsQuery } from "@/api/runs";

/** The run of another pipeline that was run beside this one, or that this one was run beside. */
export function usePartner(run: Run): RunSummary | undefined {
  const forks = useQuery(runsQuery({ parent: run.id })).data ?? [];
  const parent = useQuery({ ...runQuery(run.parent ?? ""), ...(!run.parent && { queryFn: skipToken }) });
  return [...forks, parent.isSuccess ? parent.data : undefined].find(
    (other) => other && other.pipeline !== run.pipeline,
  );
}
