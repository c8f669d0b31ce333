import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { getParentRoute, texts } from "../root";

const choices = texts("tab", "pipeline", "quality", "outcome");

export const experimentRoutes = [
  createRoute({
    getParentRoute,
    path: "/experiments",
    component: lazyRouteComponent(() => import("@/features/experiments/ExperimentsScreen"), "ExperimentsScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/experiments/new",
    validateSearch: texts("pipelines", "set", "tag", "search", "keys"),
    component: lazyRouteComponent(() => import("@/features/experiments/NewExperimentScreen"), "NewExperimentScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/experiments/tune",
    validateSearch: texts("pipeline", "step", "set"),
    component: lazyRouteComponent(() => import("@/features/experiments/NewTuningScreen"), "NewTuningScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/experiments/$id/tuning",
    remountDeps: ({ params }) => params.id,
    component: lazyRouteComponent(() => import("@/features/experiments/TuningScreen"), "TuningScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/experiments/$id",
    validateSearch: choices,
    remountDeps: ({ params }) => params.id,
    component: lazyRouteComponent(() => import("@/features/experiments/ExperimentScreen"), "ExperimentScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/experiments/$id/$baseline/$run",
    validateSearch: choices,
    component: lazyRouteComponent(() => import("@/features/experiments/CaseScreen"), "CaseScreen"),
  }),
] as const;
