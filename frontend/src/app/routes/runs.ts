import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { cachedUntilChange } from "@/api/live";
import { type RunFilter, runQuery } from "@/api/runs";
import { readRuns } from "@/features/runs/queries";
import { getParentRoute, texts } from "../root";

export const runRoutes = [
  createRoute({
    getParentRoute,
    path: "/runs",
    validateSearch: texts("search", "status", "pipeline", "route", "skipped", "experiment"),
    beforeLoad: async ({ context, search, cause }) => {
      if (cause !== "stay") await readRuns(context.queries, search as RunFilter);
    },
    component: lazyRouteComponent(() => import("@/features/runs/RunsScreen"), "RunsScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/runs/$id",
    validateSearch: texts("tab", "step", "other"),
    beforeLoad: ({ context, params, preload }) => {
      if (preload) void context.queries.prefetchQuery({ ...runQuery(params.id), ...cachedUntilChange });
    },
    remountDeps: ({ params }) => params.id,
    component: lazyRouteComponent(() => import("@/features/run/RunScreen"), "RunScreen"),
  }),
] as const;
