import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { getParentRoute, texts } from "../root";

export const runRoutes = [
  createRoute({
    getParentRoute,
    path: "/runs",
    validateSearch: texts("search", "status", "pipeline", "route", "skipped", "experiment"),
    component: lazyRouteComponent(() => import("@/features/runs/RunsScreen"), "RunsScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/runs/$id",
    validateSearch: texts("tab", "step", "other"),
    remountDeps: ({ params }) => params.id,
    component: lazyRouteComponent(() => import("@/features/run/RunScreen"), "RunScreen"),
  }),
] as const;
