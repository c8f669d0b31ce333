import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { getParentRoute } from "../root";

export const pipelineRoutes = [
  createRoute({
    getParentRoute,
    path: "/pipelines",
    component: lazyRouteComponent(() => import("@/features/pipelines/PipelinesScreen"), "PipelinesScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/pipelines/$name",
    remountDeps: ({ params }) => params.name,
    component: lazyRouteComponent(() => import("@/features/pipelines/ComposerScreen"), "ComposerScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/pipelines/library/$file",
    remountDeps: ({ params }) => params.file,
    component: lazyRouteComponent(() => import("@/features/pipelines/DocumentScreen"), "DocumentScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/pipelines/new/own-system",
    component: lazyRouteComponent(() => import("@/features/pipelines/OwnSystemScreen"), "OwnSystemScreen"),
  }),
] as const;
