import { queryOptions, skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, ask, Refusal, type Schemas } from "./client";
import { notLive, refresh } from "./live";
import type { paths } from "./schema";

export type Run = Schemas["Run"];
export type RunSummary = Schemas["RunSummary"];
export type Span = Schemas["OrchestratorSpan"];
export type RunFilter = NonNullable<paths["/api/runs"]["get"]["parameters"]["query"]>;

export const byId = (id: string) => ({ params: { path: { id } } });

export const listRuns = async (query: RunFilter) => (await ask(api.GET("/api/runs", { params: { query } }))) ?? [];

export const runsQuery = (filter: RunFilter) =>
  queryOptions({ queryKey: ["runs", filter], queryFn: () => listRuns(filter) });

export const runQuery = (id: string) =>
  queryOptions({ queryKey: ["run", id], queryFn: () => ask(api.GET("/api/runs/{id}", byId(id))) });

/** Reports whether a run that something refers to is not stored: it was deleted, or left out of an import. */
export function useIsGone(id: string | undefined) {
  const { error } = useQuery({ ...runQuery(id ?? ""), ...(!id && { queryFn: skipToken }) });
  return error instanceof Refusal && error.status === 404;
}

export const hasPlan = (run: Run) => run.result != null && isPlanSchema(run.result_schema);

/** Reports whether two runs' audit scores cannot be compared, because two versions of the audit gave them. */
export const auditsDiffer = (a: RunSummary, b: RunSummary) =>
  Boolean(a.audit_version && b.audit_version && a.audit_version !== b.audit_version);

export const isPlanSchema = (schema: string | undefined) => schema === "plan" || schema === "baseline";

/** The server runs a simulation for each request, so the plan is fetched again only when the run has progressed. */
export const planQuery = (run: Run) =>
  queryOptions({
    queryKey: ["plan", run.id, run.status, run.steps.length, run.audit_version],
    queryFn: () => ask(api.GET("/api/runs/{id}/plan", byId(run.id))),
    ...notLive,
  });

export const outcomeQuery = (run: Run) =>
  queryOptions({
    queryKey: ["outcome", run.id, run.status, run.steps.length, run.reading?.result],
    queryFn: () => ask(api.GET("/api/runs/{id}/outcome", byId(run.id))),
    ...notLive,
  });

/** A mutation that starts a run. It puts the run in the cache, so that its screen opens without waiting. */
export function useStartRun<Input>(start: (input: Input) => Promise<Run>, onStarted?: (run: Run) => unknown) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: start,
    onSuccess: async (run) => {
      queries.setQueryData(runQuery(run.id).queryKey, run);
      await onStarted?.(run);
      await refresh(queries);
    },
  });
}

export const useFork = (id: string, onStarted?: (run: Run) => unknown) =>
  useStartRun((body: Schemas["Fork"]) => ask(api.POST("/api/runs/{id}/fork", { ...byId(id), body })), onStarted);

/** Fetches the pipeline as it was when the run started, whatever has been edited since. */
export const pinnedQuery = ({ pin }: Run) =>
  queryOptions({
    queryKey: ["pin", pin],
    queryFn: () => ask(api.GET("/api/pins/{id}/pipeline", byId(pin))),
    ...notLive,
  });

export const measuresQuery = (id: string) =>
  queryOptions({ queryKey: ["measures", id], queryFn: () => ask(api.GET("/api/runs/{id}/measures", byId(id))) });
