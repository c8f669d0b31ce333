import { useQuery } from "@tanstack/react-query";
import { pinnedQuery, type Run, type Span } from "@/api/runs";
import { noteOn, type SpanNode, spanTree } from "@/components/trace/spans";
import { Decided } from "./Decided";
import { lookOf } from "./kinds";
import { plannedStop } from "./PipelineTrack";
import { Rules } from "./Rules";
import { type Stop, Track } from "./Track";

/** Draws the route that a run took, with the reason for each routing decision. */
export function RunTrack({ run, onOpen }: { run: Run; onOpen?: (spanId: string) => void }) {
  // A span has no rules until the run reaches it, so the steps ahead of a running run are drawn from its pipeline.
  const pipeline = useQuery({ ...pinnedQuery(run), enabled: run.status === "running" }).data;
  const ahead = run.status === "running" ? (pipeline?.steps.map(plannedStop) ?? []) : [];
  const stops = stopsOf(spanTree(run), ahead);
  return <Track label={`Route through ${run.pipeline}`} stops={stops.length > 0 ? stops : ahead} onOpen={onOpen} />;
}

function stopsOf(nodes: SpanNode[], ahead: Stop[]): Stop[] {
  return nodes.map((node) => {
    const { id, name, status, kind } = node.span;
    const planned = ahead.find((stop) => stop.name === name);
    if (planned && status === "not_reached") return { ...planned, id };
    const layout = status !== "skipped" && lookOf(kind).layout;
    const stops = layout ? stopsOf(stepsInside(node), planned?.inside?.stops ?? []) : [];
    return { id, name, ...stopStateOf(node), inside: layout && stops.length > 0 ? { layout, stops } : undefined };
  });
}

/** A loop shows its latest round, and a team its members' work. */
function stepsInside({ span, children }: SpanNode): SpanNode[] {
  if (span.kind === "loop") return children.at(-1)?.children ?? [];
  const inner = children.flatMap((child) => (child.span.kind === "task" ? child.children : [child]));
  // The lead's own spans have names such as "team.pick", and are not drawn as steps.
  const steps = inner.filter((child) => child.span.kind !== "call" && !child.span.name.includes("."));
  return [...new Map(steps.map((step) => [step.span.name, step])).values()];
}

/** Returns what the track shows for a step that a run has reached. */
export function stopStateOf(node: SpanNode): Pick<Stop, "status" | "note" | "turnout"> {
  const { status, decision } = node.span;
  const switched = decision && (!decision.called || decision.forced || decision.rules?.length);
  const rounds = node.children.filter(({ span }) => span.kind === "round").length;
  const note = rounds > 1 ? `${rounds} rounds, the last shown · ${noteOn(node)}` : noteOn(node);
  return { status, note, turnout: switched ? <Reason decision={decision} /> : undefined };
}

function Reason({ decision }: { decision: NonNullable<Span["decision"]> }) {
  return (
    <div className="flex flex-col gap-2">
      <Decided decision={decision} />
      {decision.rules && <Rules label="Skip rules" rules={decision.rules} />}
    </div>
  );
}
