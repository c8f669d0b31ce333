import type { Run, Span } from "@/api/runs";
import { noteOn, spanTree } from "@/components/trace/spans";
import { Rules } from "./Rules";
import { Track } from "./Track";

/** The way that a run took, with the reason at each switch. */
export function RunTrack({ run, onOpen }: { run: Run; onOpen?: (spanId: string) => void }) {
  const stops = spanTree(run.steps).map((node) => {
    const { id, name, status, decision } = node.span;
    const switched = decision && (!decision.called || decision.forced || decision.rules?.length);
    return { id, name, status, note: noteOn(node), turnout: switched ? <Reason decision={decision} /> : undefined };
  });
  return <Track label={`Route through ${run.pipeline}`} stops={stops} onOpen={onOpen} />;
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
      {decision.rules && <Rules rules={decision.rules} />}
    </div>
  );
}
