import { useState } from "react";
import { Button } from "@/components/ui/Button";
import { canExtend, ExtendDialog } from "./ExtendDialog";
import type { Arm } from "./PipelineRows";
import type { Comparison } from "./queries";

/** The shipped pipelines that always call the strategist, and never do. */
const controls = ["sequential", "always-skip"];

/** Lists the controls that an experiment lacks, on the model of its pipeline that may skip the strategist. */
export function lackingControls({ experiment, rules }: Comparison): Arm[] {
  const rule = rules.find(({ step }) => step === "heuristic_strategist");
  const model = experiment.arms.find(({ name }) => name === rule?.pipeline)?.model;
  if (!model) return [];
  return controls
    .filter((name) => !experiment.arms.some((arm) => arm.pipeline === name && arm.model === model))
    .map((pipeline, key) => ({ key, pipeline, model }));
}

export function AddControl({ comparison }: { comparison: Comparison }) {
  const [adding, setAdding] = useState(false);
  const { experiment } = comparison;
  return (
    <>
      <Button disabled={!canExtend(experiment)} onClick={() => setAdding(true)}>
        Add the control
      </Button>
      {adding && (
        <ExtendDialog
          experiment={experiment}
          firstArms={lackingControls(comparison)}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}
