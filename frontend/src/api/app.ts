import { queryOptions } from "@tanstack/react-query";
import { api, ask } from "./client";
import { notLive } from "./live";

export const appQuery = queryOptions({ queryKey: ["app"], queryFn: () => ask(api.GET("/api/app")) });

export const pipelinesQuery = queryOptions({
  queryKey: ["pipelines"],
  queryFn: async () => (await ask(api.GET("/api/pipelines"))) ?? [],
});

export const starterQuery = queryOptions({
  queryKey: ["personas", "starter"],
  queryFn: () => ask(api.GET("/api/personas/starter")),
  ...notLive,
});
