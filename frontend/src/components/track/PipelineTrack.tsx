import clsx from "clsx";
import type { Schemas } from "@/api/client";
import { lookOf } from "./kinds";
import { type Stop, Track } from "./Track";

type Step = Schemas["PipelineStep"];

/** Returns the stop for a step that no run has reached yet. */
export function plannedStop(step: Step): Stop {
  const rules = step.skip_if ?? [];
  const { layout, mark, note } = lookOf(step.kind);
  return {
    id: step.name,
    name: step.name,
    status: "not_reached",
    mark,
    note: rules.length > 0 ? "may be skipped" : (layout && note) || (step.required ? "required" : "always called"),
    turnout: rules.length > 0 && <SkippedWhen rules={rules} />,
    inside: layout && {
      layout,
      stops: (step.steps ?? []).map((inner) => ({ ...plannedStop(inner), ...(step.team && member) })),
    },
  };
}

const member = { note: "if its lead picks it" };

export function SkippedWhen({ rules }: { rules: { when: string; reason?: string }[] }) {
  return (
    <>
      <p className="font-medium">Skipped when</p>
      <ul className={clsx("text-muted", rules.length > 1 && "list-disc pl-3.5")}>
        {rules.map(({ when, reason }, i) => (
          <li key={i}>{!reason || reason.includes("{{") ? <code>{when || "…"}</code> : reason}</li>
        ))}
      </ul>
    </>
  );
}

/** Draws the routes that a run can take through a pipeline. */
export function PipelineTrack({ name, steps }: { name: string; steps: Step[] }) {
  return <Track label={`Steps of ${name}`} stops={steps.map(plannedStop)} />;
}
