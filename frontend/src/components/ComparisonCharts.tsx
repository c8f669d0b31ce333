import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { api, ask, type Schemas } from "@/api/client";
import { notLive } from "@/api/live";
import type { paths } from "@/api/schema";
import { Button } from "./ui/Button";
import { Section } from "./ui/Page";
import { Loaded } from "./ui/States";
import { type ExportQuery, useExport } from "./useExport";

type Source = {
  id: string;
  /** Changes whenever the comparison may have. */
  revision: string;
  options?: paths["/api/experiments/{id}/charts"]["get"]["parameters"]["query"];
};

/** Shows each named chart that the comparison has data for. A name such as "thresholds" also matches "thresholds-1". */
export function ComparisonCharts({ names, id, revision, options }: Source & { names: string[] }) {
  const query = { ...options, revision };
  const charts = useQuery({
    queryKey: ["charts", id, query],
    queryFn: async () =>
      (await ask(api.GET("/api/experiments/{id}/charts", { params: { path: { id }, query } }))) ?? [],
    placeholderData: keepPreviousData,
    ...notLive,
  });
  const addressOf = (name: string) => (theme: string) => {
    const given = Object.entries({ ...query, theme }).filter(([, value]) => value != null);
    const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
    return `/api/experiments/${id}/charts/${name}?${search}`;
  };
  return (
    <Loaded query={charts}>
      {(all) =>
        names
          .flatMap((wanted) => all.filter(({ name }) => name === wanted || name.replace(/-\d+$/, "") === wanted))
          .map((chart) => (
            <ChartCard
              key={chart.name}
              chart={chart}
              address={addressOf(chart.name)}
              query={{ ...options, ids: [id] }}
            />
          ))
      }
    </Loaded>
  );
}

type CardProps = {
  chart: Schemas["Chart"];
  /** Returns the address of the chart's picture in a theme. */
  address: (theme: string) => string;
  /** Says whose chart to export. */
  query: ExportQuery;
};

export function ChartCard({ chart, address, query }: CardProps) {
  const exporting = useExport();
  const save = (
    <Button
      look="quiet"
      icon={Download}
      aria-label={`Save as SVG: ${chart.title}`}
      busy={exporting.isPending}
      onClick={() => exporting.mutate({ ...query, chart: chart.name })}
    >
      Save as SVG
    </Button>
  );
  return (
    <Section title={chart.title} lead={chart.caption} actions={save}>
      {/* In a narrow window a chart scrolls, since its labels would be too small to read if it shrank further. */}
      <picture tabIndex={0} className="block overflow-x-auto">
        <source media="screen and (prefers-color-scheme: dark)" srcSet={address("dark")} />
        <img
          src={address("light")}
          alt={`Chart: ${chart.title}`}
          className="mx-auto w-full max-w-[50rem] min-w-[36rem]"
        />
      </picture>
    </Section>
  );
}
