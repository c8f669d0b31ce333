import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, ask, type Schemas } from "@/api/client";
import { notLive } from "@/api/live";

export type LibraryFile = Schemas["LibraryFile"];
export type Problem = Schemas["PipelineProblem"];
export type Fact = Schemas["PipelineFact"];

export const byPath = (path: string) => ({ params: { query: { path } } });

export const pathOf = (pipeline: string) => `pipelines/${pipeline}.yaml`;

export const readFile = (path: string) => ask(api.GET("/api/library/file", byPath(path)));

export const fileQuery = (path: string) =>
  queryOptions({ queryKey: ["file", path], queryFn: () => readFile(path), gcTime: 0 });

export const formatQuery = queryOptions({
  queryKey: ["pipeline-schema"],
  queryFn: () => ask(api.GET("/api/pipeline-schema")),
  ...notLive,
});

export const addPipeline = (name: string, text: string) => ask(api.POST("/api/pipelines", { body: { name, text } }));

export const addDocument = (name: string, text: string) => ask(api.POST("/api/library", { body: { name, text } }));

/** Options for a query about a text that is being typed. The last result stays on screen until the next arrives. */
export const whileTyping = { placeholderData: keepPreviousData, gcTime: 0 };
