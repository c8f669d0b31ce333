import type { QueryClient } from "@tanstack/react-query";
import { createHashHistory, createRoute, createRouter, Link, lazyRouteComponent } from "@tanstack/react-router";
import { buttonStyle } from "@/components/ui/Button";
import { Empty, Failed, Loading } from "@/components/ui/States";
import { getParentRoute, root } from "./root";
import { experimentRoutes } from "./routes/experiments";
import { personaRoutes } from "./routes/personas";
import { pipelineRoutes } from "./routes/pipelines";
import { runRoutes } from "./routes/runs";
import { studyRoutes } from "./routes/studies";

const routeTree = root.addChildren([
  createRoute({
    getParentRoute,
    path: "/",
    component: lazyRouteComponent(() => import("@/features/plan/PlanScreen"), "PlanScreen"),
  }),
  ...runRoutes,
  ...experimentRoutes,
  ...personaRoutes,
  ...pipelineRoutes,
  ...studyRoutes,
  createRoute({
    getParentRoute,
    path: "/settings",
    component: lazyRouteComponent(() => import("@/features/settings/SettingsScreen"), "SettingsScreen"),
  }),
]);

function NotFound() {
  const home = (
    <Link to="/" className={buttonStyle()}>
      Make a plan
    </Link>
  );
  return (
    <Empty title="The track ends here" action={home}>
      There is no screen at this address.
    </Empty>
  );
}

export const createAppRouter = (queries: QueryClient) =>
  createRouter({
    routeTree,
    context: { queries },
    history: createHashHistory(),
    defaultPreload: "intent",
    defaultPendingComponent: Loading,
    defaultNotFoundComponent: NotFound,
    defaultErrorComponent: ({ error }) => <Failed error={error as Error} retry={() => location.reload()} />,
  });

declare module "@tanstack/react-router" {
  interface Register {
    router: ReturnType<typeof createAppRouter>;
  }
}
