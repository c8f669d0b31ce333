import { queryOptions } from "@tanstack/react-query";
import { api, ask, type Schemas } from "./client";

export type Study = Schemas["StudyView"];
export type Design = Schemas["StudyDesign"];
export type Results = Schemas["StudyResults"];

export const ofStudy = (id: string) => ({ params: { path: { id } } });

/** The results of an experiment's studies or, without one, of every study. */
export const studiesQuery = (experiment?: string) =>
  queryOptions({
    queryKey: ["studies", experiment],
    queryFn: async () => (await ask(api.GET("/api/studies", { params: { query: { experiment } } }))) ?? [],
  });

export const studyQuery = (id: string) =>
  queryOptions({ queryKey: ["study", id], queryFn: () => ask(api.GET("/api/studies/{id}", ofStudy(id))) });

export const resultsQuery = (id: string) =>
  queryOptions({
    queryKey: ["study", id, "results"],
    queryFn: () => ask(api.GET("/api/studies/{id}/results", ofStudy(id))),
  });
