import { useQuery } from "@tanstack/react-query";
import { pipelinesQuery } from "@/api/app";
import type { Run, Span } from "@/api/runs";
import { noteOn, spanTree } from "@/components/trace/spans";
import { plannedStop } from "./PipelineTrack";
import { Rules } from "./Rules";
import { type Stop, Track } from "./Track";

/** The way that a run took, with the reason at each switch. */
export function RunTrack({ run, onOpen }: { run: Run; onOpen?: (spanId: string) => void }) {
  // A span has no rules until it is reached, so the switches ahead of a live run come from its pipeline.
  const pipeline = useQuery({ ...pipelinesQuery, enabled: run.status === "running" }).data?.find(
    ({ name }) => name === run.pipeline,
  );
  const ahead = run.status === "running" ? (pipeline?.steps.map(plannedStop) ?? []) : [];

  const stops = spanTree(run).map((node): Stop => {
    const { id, name, status, decision } = node.span;
    const planned = status === "not_reached" && ahead.find((stop) => stop.name === name);
    if (planned) return { ...planned, id };
    const switched = decision && (!decision.called || decision.forced || decision.rules?.length);
    return { id, name, status, note: noteOn(node), turnout: switched ? <Reason decision={decision} /> : undefined };
  });
  return <Track label={`Route through ${run.pipeline}`} stops={stops.length > 0 ? stops : ahead} onOpen={onOpen} />;
}

export function Reason({ decision }: { decision: NonNullable<Span["decision"]> }) {
  return (
    <div className="flex flex-col gap-2">
      <p>
        <span className="font-semibold">
          {decision.called ? "Called" : "Skipped"}
          {decision.forced && " by a person's choice"}
          {decision.reason && ": "}
        </span>
        {decision.reason}
      </p>
      {decision.rules && <Rules label="Skip rules" rules={decision.rules} />}
    </div>
  );
}
