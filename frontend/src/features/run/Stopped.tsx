import { Link } from "@tanstack/react-router";
import { Play, RotateCw } from "lucide-react";
import { api, ask } from "@/api/client";
import { byId, type Run, useStartRun } from "@/api/runs";
import { statuses } from "@/components/Status";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Field, Form, Input, numberIn } from "@/components/ui/Field";
import { ErrorNotice, Notice } from "@/components/ui/Notice";

const causes: Partial<Record<Run["status"], string>> = {
  paused: "It was paused.",
  failed: "A step failed.",
  cancelled: "It was cancelled.",
  interrupted: "Turnout closed while it was running.",
};

/** Why a run did not reach its end, and the way on. */
export function Stopped({ run }: { run: Run }) {
  const resume = useStartRun((form: FormData) =>
    ask(api.POST("/api/runs/{id}/resume", { ...byId(run.id), body: { budget_usd: numberIn(form, "budget") } })),
  );
  const cause = causes[run.status];
  if (!cause) return null;

  const failed = run.status === "failed";
  const own = !run.experiment && !run.imported;
  const overBudget = run.status === "paused" && /\bbudget\b/.test(run.error ?? "");
  const actions = own && (
    <Form onSubmit={resume.mutate} className="flex flex-wrap items-end gap-2">
      {overBudget && (
        <Field label="New budget, USD" className="w-32">
          <Input name="budget" type="number" min={0} step="any" required />
        </Field>
      )}
      {run.status === "paused" && !overBudget && (
        <Link to="/settings" className={buttonStyle()}>
          Open Settings
        </Link>
      )}
      <Button type="submit" icon={failed ? RotateCw : Play} busy={resume.isPending}>
        {failed ? "Retry" : "Resume"}
      </Button>
    </Form>
  );
  return (
    <>
      <Notice tone={statuses[run.status].tone} title={run.error || cause} actions={actions}>
        {own && "What it finished is kept, and will not be called again."}
        {run.experiment && "It goes on with its experiment."}
      </Notice>
      <ErrorNotice error={resume.error} />
    </>
  );
}
