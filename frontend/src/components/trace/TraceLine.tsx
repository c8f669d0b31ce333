import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import type { Run } from "@/api/runs";
import { plural } from "@/components/format";
import { Station } from "@/components/track/Station";
import { Badge } from "@/components/ui/Badge";
import { Field, Select } from "@/components/ui/Field";
import { attemptsOf, setbacksOf } from "./calls";
import type { Row } from "./rows";
import { TimeSoFar } from "./SlowCalls";
import { SpanDetail } from "./SpanDetail";
import { noteOn, placesIn, type SpanNode, spansIn, titleOf, usageIn } from "./spans";

/** Returns the grid classes of a line. The column of bars is left out if the run took no time. */
export const lineColumns = (total: number) => clsx("grid gap-x-4", total > 0 && "md:grid-cols-[1fr_30%]");

type View = { run: Run; total: number; shown: string | undefined };
type Props = { view: View; depth: number };

export function Lines({ rows, ...shared }: Props & { rows: Row[] }) {
  return (
    <ol>
      {rows.map((row) => (
        <Line key={row.id} row={row} {...shared} />
      ))}
    </ol>
  );
}

function Line({ row: { nodes, rows }, view, depth }: Props & { row: Row }) {
  const asked = nodes.find(({ span }) => span.id === view.shown);
  const [open, setOpen] = useState(Boolean(asked));
  const [showsChildren, setShowsChildren] = useState(true);
  const last = nodes.at(-1);
  if (!last) return null;
  const { kind, status, edited, decision } = last.span;
  const title = titleOf(last.span);
  const progress = last.children.find(({ span }) => span.progress)?.span.progress;

  return (
    <li>
      <div
        ref={asked && bringIntoView}
        className={clsx(
          lineColumns(view.total),
          "-mx-2 scroll-mt-28 items-center rounded-lg px-2",
          open && "bg-sunken/60",
        )}
      >
        <div className="flex items-start" style={{ paddingLeft: `min(${depth * 1.125}rem, 25%)` }}>
          <span className="mt-1 size-6 shrink-0">
            {rows.length > 0 && (
              <button
                type="button"
                aria-expanded={showsChildren}
                aria-label={`Steps inside ${title}`}
                onClick={() => setShowsChildren(!showsChildren)}
                className="grid size-6 place-items-center rounded-md text-muted hover:text-ink"
              >
                <ChevronRight className={clsx(showsChildren && "rotate-90")} />
              </button>
            )}
          </span>
          <button
            type="button"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
            className="group flex grow flex-wrap items-center gap-x-2 rounded-md py-1 text-left"
          >
            <Station status={status} small />
            <span className={clsx("font-medium group-hover:underline", status === "skipped" && "text-muted")}>
              {title}
            </span>
            {nodes.length > 1 && <span className="text-xs text-muted">×{nodes.length}</span>}
            {["parallel", "loop", "team", "tool", "approval"].includes(kind) && <Badge>{kind}</Badge>}
            {edited && <Badge tone="warn">corrected by a person</Badge>}
            {decision?.forced && <Badge tone="warn">forced</Badge>}
            {setbacksOf(nodes).map((setback) => (
              <Badge key={setback} tone="warn">
                {setback}
              </Badge>
            ))}
            <span className="ml-auto text-xs text-muted tabular-nums">
              {noteOnAll(nodes, last)}
              {progress && <TimeSoFar progress={progress} />}
            </span>
          </button>
        </div>
        {view.total > 0 && <Bars nodes={nodes} total={view.total} />}
      </div>
      {open && <Detail run={view.run} nodes={nodes} first={asked ?? last} />}
      {showsChildren && rows.length > 0 && <Lines rows={rows} view={view} depth={depth + 1} />}
    </li>
  );
}

// The screen scrolls to its tabs in the next frame. A nested line waits for that, and then scrolls to itself.
function bringIntoView(line: HTMLElement | null) {
  if (line?.parentElement?.parentElement?.closest("li")) setTimeout(() => line.scrollIntoView(), 50);
}

function noteOnAll(nodes: SpanNode[], last: SpanNode) {
  if (nodes.length === 1) return noteOn(last);
  const exceptions = (["skipped", "failed"] as const).flatMap((state) => {
    const times = nodes.filter(({ span }) => span.status === state).length;
    return times > 0 ? `${state} ${plural(times, "time")}` : [];
  });
  const usage = usageIn(nodes.flatMap(spansIn));
  return [...exceptions, ...usage].join(" · ") || noteOn(last);
}

/** Draws a bar for each call of a span. A span without calls of its own gets one thin bar. */
function Bars({ nodes, total }: { nodes: SpanNode[]; total: number }) {
  const bars = nodes.flatMap((node) => {
    const attempts = attemptsOf(node);
    if (attempts.length === 0) return node.span.seconds > 0 ? { span: node.span, look: "h-1 bg-series-4" } : [];
    return attempts.map(({ span, flaw }) => ({
      span,
      look: flaw || span.status === "failed" ? "h-2.5 border border-warn bg-warn-soft" : "h-2.5 bg-series-1",
    }));
  });
  return (
    <div aria-hidden className="relative h-full border-x max-md:hidden">
      {bars.map(({ span, look }) => (
        <span
          key={span.id}
          className={clsx("absolute top-1/2 min-w-0.5! -translate-y-1/2 rounded-xs", look)}
          style={{ left: `${(100 * span.start) / total}%`, width: `calc(${(100 * span.seconds) / total}% - 1px)` }}
        />
      ))}
    </div>
  );
}

function Detail({ run, nodes, first }: { run: Run; nodes: SpanNode[]; first: SpanNode }) {
  const [picked, pick] = useState(first.span.id);
  const node = nodes.find(({ span }) => span.id === picked) ?? first;
  const places = placesIn(run);
  return (
    <div className="my-2 flex flex-col gap-3 rounded-xl border p-4">
      {nodes.length > 1 && (
        <Field label="Round" className="max-w-sm">
          <Select value={node.span.id} onChange={({ target }) => pick(target.value)}>
            {nodes.map((each) => (
              <option key={each.span.id} value={each.span.id}>
                {places.get(each.span.id)}: {noteOn(each)}
              </option>
            ))}
          </Select>
        </Field>
      )}
      <SpanDetail key={node.span.id} run={run} node={node} />
    </div>
  );
}
