import type { Schemas } from "@/api/client";
import { type Stop, Track } from "./Track";

type Step = Schemas["PipelineStep"];

/** A step that no run has come to yet. */
export function plannedStop(step: Step): Stop {
  const rules = step.skip_if ?? [];
  return {
    id: step.name,
    name: step.name,
    status: "not_reached",
    note: rules.length > 0 ? "may be skipped" : step.required ? "required" : "always called",
    turnout: rules.length > 0 && (
      <>
        <p className="font-medium">Skipped when</p>
        <ul className="text-muted">
          {rules.map(({ when, reason }) => (
            <li key={when}>{!reason || reason.includes("{{") ? <code>{when}</code> : reason}</li>
          ))}
        </ul>
      </>
    ),
  };
}

/** The ways that a run can take through a pipeline. */
export function PipelineTrack({ name, steps }: { name: string; steps: Step[] }) {
  return <Track label={`Steps of ${name}`} stops={steps.map(plannedStop)} />;
}
