import { infiniteQueryOptions, keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { listRuns, type RunFilter, type RunSummary } from "@/api/runs";
import { ExportMenu } from "@/components/ExportMenu";
import { count, plural } from "@/components/format";
import { ImportExport } from "@/components/ImportExport";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Page } from "@/components/ui/Page";
import { Empty, Loaded } from "@/components/ui/States";
import { Filters } from "./Filters";
import { RouteMix } from "./RouteMix";
import { RunTable } from "./RunTable";

const pageSize = 50;

// Each page asks for one run more than it shows, to learn whether there is a next.
const pagesQuery = (filter: RunFilter) =>
  infiniteQueryOptions({
    queryKey: ["runs", "paged", filter],
    queryFn: ({ pageParam }) => listRuns({ ...filter, before: pageParam, limit: pageSize + 1 }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => (page.length > pageSize ? page[pageSize - 1]?.id : undefined),
    select: ({ pages }) => pages.flatMap((page) => page.slice(0, pageSize)),
    placeholderData: keepPreviousData,
  });

export function RunsScreen() {
  const filter = useSearch({ from: "/runs" }) as RunFilter;
  const navigate = useNavigate({ from: "/runs" });
  const runs = useInfiniteQuery(pagesQuery(filter));
  const filtered = Object.values(filter).some(Boolean);
  const setFilter = (search: RunFilter) => navigate({ search, replace: true });

  const exportMenu = (
    <>
      <ImportExport />
      <ExportMenu query={filter} disabled={!runs.data?.length}>
        {filtered ? "Export all that match" : "Export all"}
      </ExportMenu>
    </>
  );

  return (
    <Page name="Runs" headline={headline(runs.data, runs.hasNextPage, filtered)} actions={exportMenu}>
      {runs.data && runs.data.length > 0 && <RouteMix runs={runs.data} />}
      {(filtered || runs.data?.length !== 0) && <Filters filter={filter} onChange={setFilter} />}
      <Loaded query={runs}>
        {(found) => {
          if (found.length > 0) return <RunTable runs={found} />;
          return filtered ? (
            <Empty
              title="Nothing on this line"
              action={<Button onClick={() => setFilter({})}>Clear the filters</Button>}
            >
              Search looks at a persona's words, and at the ids of runs and personas.
            </Empty>
          ) : (
            <Empty
              title="Your first run takes a moment"
              action={
                <Link to="/" className={buttonStyle("primary")}>
                  Make a plan
                </Link>
              }
            >
              Describe a household, and its run is kept here with every decision and call. No key is needed.
            </Empty>
          );
        }}
      </Loaded>
      {runs.hasNextPage && (
        <Button className="self-center" busy={runs.isFetchingNextPage} onClick={() => runs.fetchNextPage()}>
          Show older runs
        </Button>
      )}
    </Page>
  );
}

function headline(runs: RunSummary[] | undefined, more: boolean, filtered: boolean) {
  if (!runs) return "Runs";
  if (runs.length === 0) return filtered ? "No run matches." : "No runs yet.";
  const skipped = runs.filter((run) => run.skipped.length > 0).length;
  const among = plural(runs.length, filtered ? "matching run" : "run");
  return `${count(skipped)} of ${more ? "the latest " : ""}${among} skipped a step.`;
}
