import { queryOptions } from "@tanstack/react-query";
import { api, ask } from "./client";
import { cachedUntilChange, notLive } from "./live";

export const appQuery = queryOptions({ queryKey: ["app"], queryFn: () => ask(api.GET("/api/app")) });

/** These built-in pipelines come first in every list, in the reverse of this order. */
const listedFirst = ["sequential", "hierarchical"];

export const pipelinesQuery = queryOptions({
  queryKey: ["pipelines"],
  queryFn: async () =>
    ((await ask(api.GET("/api/pipelines"))) ?? []).toSorted(
      (a, b) => listedFirst.indexOf(b.name) - listedFirst.indexOf(a.name),
    ),
  ...cachedUntilChange,
});

/** Returns the name of the pipeline that a file of the library holds. */
export const pipelineAt = (path: string) => path.replace(/^pipelines\/|\.yaml$/g, "");

export const documentsQuery = queryOptions({
  queryKey: ["documents"],
  queryFn: async () => ((await ask(api.GET("/api/library"))) ?? []).filter(({ path }) => !path.includes("/")),
});

export const starterQuery = queryOptions({
  queryKey: ["personas", "starter"],
  queryFn: () => ask(api.GET("/api/personas/starter")),
  ...notLive,
});
