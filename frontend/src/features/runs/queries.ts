import { infiniteQueryOptions, keepPreviousData, type QueryClient, queryOptions } from "@tanstack/react-query";
import { api, ask } from "@/api/client";
import { cachedUntilChange } from "@/api/live";
import { listRuns, type RunFilter } from "@/api/runs";
import { noChoice } from "./flow";

const pageSize = 50;

// Each page asks for one run more than it shows, to learn whether there is a next.
export const pagesQuery = (filter: RunFilter) =>
  infiniteQueryOptions({
    queryKey: ["runs", "paged", filter],
    queryFn: ({ pageParam }) => listRuns({ ...filter, before: pageParam, limit: pageSize + 1 }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => (page.length > pageSize ? page[pageSize - 1]?.id : undefined),
    select: ({ pages }) => pages.flatMap((page) => page.slice(0, pageSize)),
    placeholderData: keepPreviousData,
    ...cachedUntilChange,
  });

// The diagram ignores the filters that a click in it sets, so that the other routes can still be clicked.
export const routesQuery = (filter: RunFilter) => {
  const query = { ...filter, ...noChoice };
  return queryOptions({
    queryKey: ["routes", query],
    queryFn: async () => (await ask(api.GET("/api/routes", { params: { query } }))) ?? [],
    placeholderData: keepPreviousData,
    ...cachedUntilChange,
  });
};

/** Fetches everything that the Runs screen shows, so that the screen is drawn once and complete. */
export async function readRuns(queries: QueryClient, filter: RunFilter) {
  await Promise.all([queries.prefetchInfiniteQuery(pagesQuery(filter)), queries.prefetchQuery(routesQuery(filter))]);
}
