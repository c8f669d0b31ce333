import { useQuery } from "@tanstack/react-query";
import { api, ask } from "@/api/client";
import { byId, type Run, useStartRun } from "@/api/runs";
import { cost } from "@/components/format";
import { ResumeForm, type Resumption } from "@/components/ResumeForm";
import { statuses } from "@/components/Status";
import { cutOffAt } from "@/components/trace/calls";
import { ErrorNotice, Notice } from "@/components/ui/Notice";

const causes: Partial<Record<Run["status"], string>> = {
  paused: "It was paused.",
  failed: "A step failed.",
  cancelled: "It was cancelled.",
  interrupted: "Turnout closed while it was running.",
};

/** Says why a run stopped early, and offers to resume it. */
export function Stopped({ run }: { run: Run }) {
  const resume = useStartRun((body: Resumption) => ask(api.POST("/api/runs/{id}/resume", { ...byId(run.id), body })));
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
    <ResumeForm
      id={run.id}
      budget={{ label: "Budget, USD", usd: budget?.limit_usd }}
      cutOffAt={failed ? cutOffAt(run) : undefined}
      retryLabel={failed ? "Retry" : undefined}
      linksToSettings={run.status === "paused"}
      busy={resume.isPending}
      onResume={resume.mutateAsync}
    />
  );
  return (
    <>
      <Notice tone={statuses[run.status].tone} title={run.error || cause} actions={actions}>
        {own && "What it finished is kept, and will not be called again."}
        {budget?.limit_usd != null && ` It has spent ${cost(budget.spent_usd)} of its budget.`}
        {run.experiment && !run.imported && "It goes on with its experiment."}
        {run.made_elsewhere && "It was made elsewhere, so Turnout cannot retry it."}
      </Notice>
      <ErrorNotice error={resume.error} />
    </>
  );
}
