import type { QueryClient } from "@tanstack/react-query";
import { createRootRouteWithContext } from "@tanstack/react-router";
import { Shell } from "./Shell";

export const root = createRootRouteWithContext<{ queries: QueryClient }>()({ component: Shell });
export const getParentRoute = () => root;

/** Returns a route validator that keeps only the named search parameters, as strings. */
export function texts<Name extends string>(...names: Name[]) {
  return (search: Record<string, unknown>) =>
    Object.fromEntries(names.map((name) => [name, search[name] == null ? undefined : String(search[name])])) as {
      [name in Name]?: string;
    };
}
