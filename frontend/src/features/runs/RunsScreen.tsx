import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { useState } from "react";
import { type RunFilter, useIsGone } from "@/api/runs";
import { ExportMenu } from "@/components/ExportMenu";
import { count, plural } from "@/components/format";
import { ImportButton } from "@/components/ImportButton";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Page } from "@/components/ui/Page";
import { Empty, Loaded } from "@/components/ui/States";
import { useDebounced } from "@/components/useDebounced";
import { Filters } from "./Filters";
import { type Route, routeOf, runsIn, selects } from "./flow";
import { Picked } from "./Picked";
import { pagesQuery, routesQuery } from "./queries";
import { RouteFlow } from "./RouteFlow";
import { RunTable } from "./RunTable";
import { useLatest } from "./useLatest";

const screenful = 12;

export function RunsScreen() {
  const filter = useSearch({ from: "/runs" }) as RunFilter;
  const navigate = useNavigate({ from: "/runs" });
  const listed = useLatest(filter, ["runs", "paged"]);
  const runs = useInfiniteQuery(pagesQuery(listed));
  const counted = useLatest(filter, ["routes"]);
  const { data: routes, isPlaceholderData: counting } = useQuery(routesQuery(counted));
  // To keep typing fast, a new list first draws one screenful of rows. The rest follow when the typing pauses.
  const answered = runs.data && !runs.isPlaceholderData ? listed : undefined;
  const whole = useDebounced(answered) === answered && !!answered;
  const [picked, setPicked] = useState<string[]>([]);
  // A run that is deleted, here or in another window, loses its tick.
  const gone = [useIsGone(picked[0]), useIsGone(picked[1])];
  if (gone.includes(true)) setPicked(picked.filter((_, i) => !gone[i]));
  const filtered = Object.values(filter).some(Boolean);
  const setFilter = (search: RunFilter) => navigate({ search, replace: true, resetScroll: false });

  const exportMenu = (
    <>
      <ImportButton />
      <ExportMenu query={filter} disabled={!runs.data?.length}>
        {filtered ? "Export all that match" : "Export all"}
      </ExportMenu>
    </>
  );

  return (
    <Page
      name="Runs"
      headline={headline(
        routes?.filter((route) => selects(filter, route)),
        filtered,
      )}
      actions={exportMenu}
    >
      {routes && routes.length > 0 && (
        <RouteFlow routes={routes} busy={counting || counted !== filter} filter={filter} onChange={setFilter} />
      )}
      {(filtered || runs.data?.length !== 0) && <Filters filter={filter} onChange={setFilter} />}
      <Loaded query={runs}>
        {(found) => {
          if (found.length > 0)
            return (
              <RunTable
                busy={answered !== filter}
                runs={whole ? found : found.slice(0, screenful)}
                picked={picked}
                onPick={setPicked}
              />
            );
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
      {whole && runs.hasNextPage && (
        <Button className="self-center" busy={runs.isFetchingNextPage} onClick={() => runs.fetchNextPage()}>
          Show older runs
        </Button>
      )}
      <Picked ids={picked} onClear={() => setPicked([])} />
    </Page>
  );
}

function headline(routes: Route[] | undefined, filtered: boolean) {
  if (!routes) return "Runs";
  if (routes.length === 0) return filtered ? "No run matches." : "No runs yet.";
  const skipped = runsIn(routes.filter((route) => route.skipped?.length));
  const rest = ["unfinished", "unknown"].map((kind) => {
    const runs = runsIn(routes.filter((route) => routeOf(route) === kind));
    return runs > 0 ? ` The route of ${count(runs)} is ${kind}.` : "";
  });
  return `${count(skipped)} of ${plural(runsIn(routes), filtered ? "matching run" : "run")} skipped a step.${rest.join("")}`;
}
