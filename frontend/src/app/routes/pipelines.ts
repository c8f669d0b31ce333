import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { getParentRoute } from "../root";

export const pipelineRoutes = [
  createRoute({
    getParentRoute,
    path: "/pipelines",
    component: lazyRouteComponent(() => import("@/features/pipelines/PipelinesScreen"), "PipelinesScreen"),
  }),
] as const;
