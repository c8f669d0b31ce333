import { infiniteQueryOptions, keepPreviousData, type QueryClient, queryOptions } from "@tanstack/react-query";
import { api, ask } from "@/api/client";
import { unlessCurrent } from "@/api/live";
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
    ...unlessCurrent,
  });

// The diagram keeps the routes that were not clicked, so that another can be.
export const routesQuery = (filter: RunFilter) => {
  const query = { ...filter, ...noChoice };
  return queryOptions({
    queryKey: ["routes", query],
    queryFn: async () => (await ask(api.GET("/api/routes", { params: { query } }))) ?? [],
    placeholderData: keepPreviousData,
    ...unlessCurrent,
  });
};

/** Reads all that the screen shows, so that it is drawn once. */
export async function readRuns(queries: QueryClient, filter: RunFilter) {
  await Promise.all([queries.prefetchInfiniteQuery(pagesQuery(filter)), queries.prefetchQuery(routesQuery(filter))]);
}
