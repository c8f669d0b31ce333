import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { getParentRoute, texts } from "../root";

export const personaRoutes = [
  createRoute({
    getParentRoute,
    path: "/personas",
    validateSearch: texts("set"),
    component: lazyRouteComponent(() => import("@/features/personas/PersonasScreen"), "PersonasScreen"),
  }),
] as const;
