import type { Schemas } from "@/api/client";
import type { RunFilter } from "@/api/runs";
import { list } from "@/components/format";
import { statuses } from "@/components/Status";

export type Route = Schemas["RunRoute"];

/** The parts of a filter that a click in the diagram sets. */
export const noChoice = { pipeline: undefined, route: undefined, skipped: undefined, status: undefined };

type Routed = Pick<Route, "skipped" | "status">;

/** A run that has not reached its end may yet skip a step, so its route is not the full one. */
export function routeOf({ skipped, status }: Routed) {
  if (!skipped) return "unknown";
  if (skipped.length > 0) return "skipped";
  return status === "succeeded" ? "full" : "unfinished";
}

/** The filter that selects the runs of one pipeline's route. */
export const routeFilter = (of: Route): RunFilter =>
  of.skipped?.length
    ? { pipeline: of.pipeline, skipped: of.skipped.join() }
    : { pipeline: of.pipeline, route: routeOf(of) };

export const selects = ({ pipeline, route, skipped, status }: RunFilter, of: Route) =>
  (!pipeline || pipeline === of.pipeline) &&
  (!route || route === routeOf(of)) &&
  (!skipped || skipped === of.skipped?.join()) &&
  (!status || status === of.status);

export const runsIn = (routes: Route[]) => routes.reduce((sum, { runs }) => sum + runs, 0);

export const routeNames = {
  skipped: "Skipped a step",
  full: "Skipped nothing",
  unfinished: "Route unfinished",
  unknown: "Route unknown",
};

export const skippedName = (steps: string[]) => `Skipped ${list(steps).replaceAll("_", " ")}`;

export const routeName = (of: Routed) => (of.skipped?.length ? skippedName(of.skipped) : routeNames[routeOf(of)]);

type Stage = (route: Route) => { label: string; filter: RunFilter };

/** The diagram's columns. Routes are grouped by pipeline, since steps of the same name may differ between pipelines. */
const stages: Stage[] = [
  ({ pipeline }) => ({ label: pipeline, filter: { pipeline } }),
  (route) => ({ label: routeName(route), filter: routeFilter(route) }),
  ({ status }) => ({ label: statuses[status].label, filter: { status } }),
];

export type FlowNode = ReturnType<Stage> & { key: string; stage: number; runs: number; top: number; height: number };

/** The band that draws one route's runs. `tops` holds its upper edge in each column. */
export type Band = { route: Route; tops: number[]; height: number };

const bandsHeight = 96;
// A node gets at least this much room, so that its label fits however few runs it has.
const minNodeHeight = 28;
const gap = 8;

export const keyOf = ({ pipeline, route, skipped, status }: RunFilter) => [pipeline, route, skipped, status].join("|");

export function layOut(routes: Route[]) {
  const scale = bandsHeight / runsIn(routes);
  const bands: Band[] = routes.map((route) => ({ route, tops: [], height: Math.max(1.5, route.runs * scale) }));
  const nodes: FlowNode[] = [];
  let [order, height] = [bands, 0];
  for (const [stage, describe] of stages.entries()) {
    const groups = new Map<string, Band[]>();
    for (const band of order) {
      const key = keyOf(describe(band.route).filter);
      groups.set(key, [...(groups.get(key) ?? []), band]);
    }
    let y = 0;
    for (const [key, members] of groups) {
      const thickness = members.reduce((sum, band) => sum + band.height, 0);
      const slot = Math.max(minNodeHeight, thickness);
      const top = y + (slot - thickness) / 2;
      let edge = top;
      for (const band of members) {
        band.tops.push(edge);
        edge += band.height;
      }
      const own = members.map(({ route }) => route);
      if (own[0]) nodes.push({ ...describe(own[0]), key, stage, runs: runsIn(own), top, height: thickness });
      y += slot + gap;
    }
    order = [...groups.values()].flat();
    height = Math.max(height, y - gap);
  }
  return { nodes, bands, height };
}
