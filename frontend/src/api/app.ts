import { queryOptions } from "@tanstack/react-query";
import { api, ask } from "./client";
import { notLive, unlessCurrent } from "./live";

export const appQuery = queryOptions({ queryKey: ["app"], queryFn: () => ask(api.GET("/api/app")) });

/** The built-in pipelines that come before the others in every list, the last first. */
const classics = ["sequential", "hierarchical"];

export const pipelinesQuery = queryOptions({
  queryKey: ["pipelines"],
  queryFn: async () =>
    ((await ask(api.GET("/api/pipelines"))) ?? []).toSorted(
      (a, b) => classics.indexOf(b.name) - classics.indexOf(a.name),
    ),
  ...unlessCurrent,
});

export const documentsQuery = queryOptions({
  queryKey: ["documents"],
  queryFn: async () => ((await ask(api.GET("/api/library"))) ?? []).filter(({ path }) => !path.includes("/")),
});

export const starterQuery = queryOptions({
  queryKey: ["personas", "starter"],
  queryFn: () => ask(api.GET("/api/personas/starter")),
  ...notLive,
});
