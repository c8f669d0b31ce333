import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { getParentRoute } from "../root";

export const experimentRoutes = [
  createRoute({
    getParentRoute,
    path: "/experiments",
    component: lazyRouteComponent(() => import("@/features/experiments/ExperimentsScreen"), "ExperimentsScreen"),
  }),
] as const;
