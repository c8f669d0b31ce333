import clsx from "clsx";
import { useState } from "react";
import type { RunFilter } from "@/api/runs";
import { count, plural } from "@/components/format";
import { statuses } from "@/components/Status";
import {
  type Band,
  type FlowNode,
  keyOf,
  layOut,
  noChoice,
  type Route,
  routeFilter,
  routeName,
  runsIn,
  selects,
} from "./flow";

const commonest = 8;

/** Where each column's bar stands, and the room for its label, in hundredths of the width. */
const columns = [
  { name: "Pipeline", left: 0, width: 27 },
  { name: "Route", left: 30, width: 48 },
  { name: "Outcome", left: 80, width: 20 },
] as const;

type Props = { routes: Route[]; busy: boolean; filter: RunFilter; onChange: (filter: RunFilter) => void };

/**
 * Draws how many runs took each route. A click filters the list to those runs, and a second click clears the filter.
 */
export function RouteFlow({ routes, busy, filter, onChange }: Props) {
  const [all, setAll] = useState(false);
  const routeKey = ({ pipeline, skipped }: Route) => `${pipeline} ${skipped}`;
  const routeKeys = [...new Set(routes.map(routeKey))];
  const drawn = new Set(all ? routeKeys : routeKeys.slice(0, commonest));
  const { nodes, bands, height } = layOut(routes.filter((route) => drawn.has(routeKey(route))));
  const chosen = keyOf(filter);
  const choose = (part: RunFilter) => onChange({ ...filter, ...noChoice, ...(keyOf(part) !== chosen && part) });

  return (
    <section aria-busy={busy} aria-label="Flow of the runs" className="card flex flex-col gap-2 px-5 py-4">
      <div aria-hidden className="relative h-4 text-xs font-medium text-muted">
        {columns.map(({ name, left }) => (
          <span key={name} className="absolute" style={{ left: `${left}%` }}>
            {name}
          </span>
        ))}
      </div>
      <div className="relative" style={{ height }}>
        <svg aria-hidden viewBox={`0 0 100 ${height}`} preserveAspectRatio="none" className="absolute size-full">
          {bands.map((band) => {
            const { pipeline, skipped, status, runs } = band.route;
            const own: RunFilter = { ...routeFilter(band.route), status };
            return (
              // biome-ignore lint/a11y/noStaticElementInteractions: the nodes and the filters do the same by keyboard
              <path
                key={keyOf(own)}
                d={outline(band)}
                onClick={() => choose(own)}
                className={clsx(
                  "cursor-pointer hover:opacity-60",
                  status === "failed" ? "fill-danger" : skipped?.length ? "fill-series-1" : "fill-series-3",
                  selects(filter, band.route) ? "opacity-30" : "opacity-8",
                )}
              >
                <title>{`${pipeline}. ${routeName(band.route)}. ${statuses[status].label}: ${plural(runs, "run")}`}</title>
              </path>
            );
          })}
        </svg>
        {nodes.map((node) => (
          <Node
            key={node.key}
            node={node}
            runs={runsIn(routes.filter((route) => selects(node.filter, route)))}
            pressed={node.key === chosen}
            onPress={() => choose(node.filter)}
          />
        ))}
      </div>
      {routeKeys.length > commonest && (
        <button type="button" className="link self-start text-xs" onClick={() => setAll(!all)}>
          {all
            ? `Draw only the ${commonest} commonest routes`
            : `Draw ${plural(routeKeys.length - commonest, "rarer route")} too`}
        </button>
      )}
    </section>
  );
}

type NodeProps = { node: FlowNode; runs: number; pressed: boolean; onPress: () => void };

function Node({ node: { stage, label, filter, top, height }, runs, pressed, onPress }: NodeProps) {
  const { left, width } = columns[stage] ?? columns[0];
  return (
    <div
      className="pointer-events-none absolute flex items-center gap-1.5"
      style={{ top, height, left: `${left}%`, width: `${width}%` }}
    >
      <span className="h-full w-1.5 shrink-0 rounded-xs bg-muted" />
      <button
        type="button"
        aria-pressed={pressed}
        aria-label={`${stage === 1 ? `${filter.pipeline}: ` : ""}${label} ${plural(runs, "run")}`}
        title={label}
        onClick={onPress}
        className="pointer-events-auto flex h-6 items-center gap-1.5 rounded-md border bg-surface px-2 text-xs hover:border-accent aria-pressed:border-accent aria-pressed:bg-accent aria-pressed:text-on-accent"
      >
        <span className="truncate">{label}</span>{" "}
        <span className="shrink-0 font-semibold tabular-nums">{count(runs)}</span>
      </button>
    </div>
  );
}

/** Returns a band's SVG path, which runs out along its upper edge and back along its lower one. */
function outline({ tops, height }: Band) {
  const upper = columns.map(({ left }, i) => [left, tops[i] ?? 0] as const);
  const lower = upper.map(([x, y]) => [x, y + height] as const).reverse();
  const edge = (points: typeof upper) =>
    points.map(([x, y], i) => {
      const [fromX, fromY] = points[i - 1] ?? [];
      return fromX === undefined ? `${x} ${y}` : `C${(fromX + x) / 2} ${fromY} ${(fromX + x) / 2} ${y} ${x} ${y}`;
    });
  return `M${edge(upper).join("")}L${edge(lower).join("")}Z`;
}
