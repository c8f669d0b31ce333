import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { getParentRoute, texts } from "../root";

export const studyRoutes = [
  createRoute({
    getParentRoute,
    path: "/studies",
    component: lazyRouteComponent(() => import("@/features/studies/StudiesScreen"), "StudiesScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/studies/$id",
    validateSearch: texts("tab"),
    remountDeps: ({ params }) => params.id,
    component: lazyRouteComponent(() => import("@/features/studies/StudyScreen"), "StudyScreen"),
  }),
] as const;
