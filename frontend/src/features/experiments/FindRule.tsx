import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";
import type { Comparison } from "./queries";
import { SearchDialog } from "./SearchDialog";

/** Offers to find a rule: from the experiment's own runs if they suffice, and otherwise from new ones. */
export function FindRule({ comparison }: { comparison: Comparison }) {
  const [asking, setAsking] = useState(false);
  const { experiment, thresholds, rules, quality } = comparison;
  if (experiment.tuning || experiment.made_elsewhere) return null;
  const arm = experiment.arms.find(({ name }) => name === rules[0]?.pipeline);
  const hasRuns = thresholds && !experiment.independent;
  const find = hasRuns ? (
    <Button disabled={experiment.status === "running"} onClick={() => setAsking(true)}>
      Find a better rule
    </Button>
  ) : (
    <Link
      to="/experiments/tune"
      search={{ pipeline: arm && `${arm.pipeline}@${arm.model}`, step: rules[0]?.step }}
      className={buttonStyle()}
    >
      Find a better rule
    </Link>
  );
  return (
    <>
      <Notice actions={find}>
        Turnout can learn a rule from some personas, and prove it on the others.{" "}
        {hasRuns ? "This experiment has the runs for that." : "That takes runs with the step and without it."}
      </Notice>
      {asking && (
        <SearchDialog
          experiment={experiment}
          step={thresholds?.step}
          first={{ quality, margin: "" }}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
