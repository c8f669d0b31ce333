import { RefreshCw } from "lucide-react";
import { builtin } from "@/api/connections";
import type { Run } from "@/api/runs";
import { Button } from "@/components/ui/Button";
import { Checkbox, Form } from "@/components/ui/Field";
import { Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { Assumptions } from "./Assumptions";
import { FactGroup } from "./FactGroup";
import { factGroups } from "./facts";
import type { PlanData } from "./page";
import { correctionsId, type PendingCorrections, whyNotCorrectable } from "./useCorrections";

type Props = { run: Run; page: PlanData; corrections: PendingCorrections };

/** The facts that were read and the figures that were assumed. Changing any makes a new run. */
export function Corrections({ run, page, corrections }: Props) {
  const refusal = whyNotCorrectable(run, page);
  const lead = refusal ?? "Correct what was misread or assumed. That makes a new run, and keeps this one.";
  return (
    <div id={correctionsId} tabIndex={-1} className="scroll-mt-4 outline-none print:hidden">
      <Section title="Facts and assumptions" lead={lead}>
        <Form onSubmit={() => corrections.isChanged && corrections.submit()}>
          <fieldset disabled={Boolean(refusal)} className="space-y-4">
            {factGroups.map((group) => (
              <FactGroup key={group.title} group={group} page={page} corrections={corrections} />
            ))}
            <Assumptions
              outlook={page.outlook}
              saved={page.profile.assumptions}
              edited={corrections.edits.assumptions}
              onChange={(assumptions) => corrections.edit("assumptions", assumptions)}
            />
          </fieldset>
          {corrections.isChanged && <PlanAgain run={run} corrections={corrections} />}
        </Form>
      </Section>
    </div>
  );
}

function PlanAgain({ run, corrections }: { run: Run; corrections: PendingCorrections }) {
  return (
    <div className="card sticky bottom-4 mt-4 space-y-3 p-3 pl-4 shadow-float!">
      {corrections.refusal && <Notice tone="danger">{corrections.refusal}</Notice>}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <div className="grow">
          <Checkbox
            checked={corrections.profile.confirmed ?? false}
            onChange={({ target }) => corrections.edit("confirmed", target.checked)}
          >
            With these changes, I confirm the facts
          </Checkbox>
          <p className="text-xs text-muted">
            {run.model === builtin
              ? "The plan does not show these changes yet."
              : "Steps that read these changes will call their model again."}
          </p>
        </div>
        <Button look="quiet" onClick={corrections.discard}>
          Discard
        </Button>
        <Button look="primary" type="submit" icon={RefreshCw} busy={corrections.isSending}>
          Plan again
        </Button>
      </div>
    </div>
  );
}
