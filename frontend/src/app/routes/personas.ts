import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { getParentRoute } from "../root";

export const personaRoutes = [
  createRoute({
    getParentRoute,
    path: "/personas",
    component: lazyRouteComponent(() => import("@/features/personas/PersonasScreen"), "PersonasScreen"),
  }),
] as const;
