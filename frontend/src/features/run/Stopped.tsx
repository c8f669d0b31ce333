import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Play, RotateCw } from "lucide-react";
import { api, ask } from "@/api/client";
import { byId, type Run, useStartRun } from "@/api/runs";
import { cost } from "@/components/format";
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

/** Says why a run stopped early, and offers to resume it. */
export function Stopped({ run }: { run: Run }) {
  const resume = useStartRun((form: FormData) =>
    ask(api.POST("/api/runs/{id}/resume", { ...byId(run.id), body: { budget_usd: numberIn(form, "budget") } })),
  );
  const cause = causes[run.status];
  const budget = useQuery({
    queryKey: ["budget", run.id],
    queryFn: () => ask(api.GET("/api/runs/{id}/budget", byId(run.id))),
    enabled: Boolean(cause),
  }).data;
  if (!cause) return null;

  const failed = run.status === "failed";
  const own = !run.experiment && !run.imported;
  const actions = own && (
    <Form onSubmit={resume.mutate} className="flex flex-wrap items-end gap-2">
      {budget?.limit_usd != null && (
        <Field label="Budget, USD" className="w-28">
          <Input name="budget" type="number" min={0} step="any" defaultValue={budget.limit_usd} required />
        </Field>
      )}
      {run.status === "paused" && (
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
        {budget?.limit_usd != null && ` It has spent ${cost(budget.spent_usd)} of its budget.`}
        {run.experiment && "It goes on with its experiment."}
      </Notice>
      <ErrorNotice error={resume.error} />
    </>
  );
}
