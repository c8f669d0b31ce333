import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, ask, type Schemas } from "@/api/client";
import { notLive } from "@/api/live";
import { byId } from "@/api/runs";
import type { paths } from "@/api/schema";

export type Experiment = Schemas["Experiment"];
export type Comparison = Schemas["Comparison"];
export type Contrast = Schemas["ComparisonContrast"];
export type Difference = Schemas["ComparisonDifference"];
export type Measure = Schemas["ComparisonMeasure"];
export type Tuning = Schemas["TuningResult"];
export type Options = NonNullable<paths["/api/experiments/{id}/comparison"]["get"]["parameters"]["query"]>;
export type CaseFilter = paths["/api/experiments/{id}/cases"]["get"]["parameters"]["query"];

export const experimentsQuery = queryOptions({
  queryKey: ["experiments"],
  queryFn: async () => (await ask(api.GET("/api/experiments"))) ?? [],
});

export const experimentQuery = (id: string) =>
  queryOptions({ queryKey: ["experiment", id], queryFn: () => ask(api.GET("/api/experiments/{id}", byId(id))) });

export const finished = ({ progress }: Experiment) => progress.succeeded + progress.failed + progress.waiting;

const readsWhileRunning = 20;

/**
 * Returns a key that changes when the comparison may have changed.
 * Computing a comparison reads every run, so the key changes only twenty times while an experiment runs.
 */
export function revision(experiment: Experiment) {
  const { status, started_at, rescored_at, progress } = experiment;
  const step = Math.ceil((readsWhileRunning * finished(experiment)) / progress.total);
  return [status, started_at, rescored_at, status === "running" ? step : [progress.succeeded, progress.failed]].join();
}

export const comparisonQuery = (experiment: Experiment, query: Options) =>
  queryOptions({
    queryKey: ["comparison", experiment.id, revision(experiment), query],
    queryFn: () => {
      const params = { path: { id: experiment.id }, query: { ...query, revision: revision(experiment) } };
      return ask(api.GET("/api/experiments/{id}/comparison", { params }));
    },
    placeholderData: keepPreviousData,
    ...notLive,
  });

/** A tuning's answer also changes with each new search. */
export const tuningRevision = (experiment: Experiment) =>
  `${revision(experiment)},${experiment.tuning?.later?.searches ?? 1}`;

export const tuningQuery = (experiment: Experiment) =>
  queryOptions({
    queryKey: ["tuning", experiment.id, tuningRevision(experiment)],
    queryFn: () => ask(api.GET("/api/experiments/{id}/tuning", byId(experiment.id))),
    placeholderData: keepPreviousData,
    ...notLive,
  });

/** The screen that answers what an experiment was begun for. */
export const screenOf = ({ id, tuning }: Experiment) =>
  ({ to: tuning && !tuning.added ? "/experiments/$id/tuning" : "/experiments/$id", params: { id } }) as const;

export const casesQuery = (experiment: Experiment, query: CaseFilter) =>
  queryOptions({
    queryKey: ["cases", experiment.id, revision(experiment), query],
    queryFn: async () =>
      (await ask(api.GET("/api/experiments/{id}/cases", { params: { path: { id: experiment.id }, query } }))) ?? [],
    placeholderData: keepPreviousData,
    ...notLive,
  });

export const qualityQuery = (run: string) =>
  queryOptions({ queryKey: ["quality", run], queryFn: () => ask(api.GET("/api/runs/{id}/quality", byId(run))) });

export const resume = (id: string, body: Schemas["ExperimentResumption"]) =>
  ask(api.POST("/api/experiments/{id}/resume", { ...byId(id), body }));
