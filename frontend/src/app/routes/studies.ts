import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { getParentRoute } from "../root";

export const studyRoutes = [
  createRoute({
    getParentRoute,
    path: "/studies",
    component: lazyRouteComponent(() => import("@/features/studies/StudiesScreen"), "StudiesScreen"),
  }),
] as const;
