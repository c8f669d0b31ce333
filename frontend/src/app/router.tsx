import {
  createHashHistory,
  createRootRoute,
  createRoute,
  createRouter,
  Link,
  lazyRouteComponent,
} from "@tanstack/react-router";
import { buttonStyle } from "@/components/ui/Button";
import { Empty, Failed, Loading } from "@/components/ui/States";
import { Shell } from "./Shell";

const root = createRootRoute({ component: Shell });
const getParentRoute = () => root;

/** Keeps the named search parameters, as text. */
function texts<Name extends string>(...names: Name[]) {
  return (search: Record<string, unknown>) =>
    Object.fromEntries(names.map((name) => [name, search[name] == null ? undefined : String(search[name])])) as {
      [name in Name]?: string;
    };
}

const routeTree = root.addChildren([
  createRoute({
    getParentRoute,
    path: "/",
    component: lazyRouteComponent(() => import("@/features/plan/PlanScreen"), "PlanScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/runs",
    validateSearch: texts("search", "status", "pipeline", "route"),
    component: lazyRouteComponent(() => import("@/features/runs/RunsScreen"), "RunsScreen"),
  }),
  createRoute({
    getParentRoute,
    path: "/runs/$id",
    validateSearch: texts("tab", "step"),
    remountDeps: ({ params }) => params.id,
    component: lazyRouteComponent(() => import("@/features/run/RunScreen"), "RunScreen"),
  }),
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

export const createAppRouter = () =>
  createRouter({
    routeTree,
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
