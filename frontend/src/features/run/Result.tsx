import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { builtin } from "@/api/connections";
import { hasPlan, planQuery, type Run } from "@/api/runs";
import { Checks } from "@/components/plan/Checks";
import { FindingsOf } from "@/components/plan/Findings";
import { Outcome } from "@/components/plan/Outcome";
import { PlanPage } from "@/components/plan/PlanPage";
import { Reading } from "@/components/plan/Reading";
import { Empty, Loaded } from "@/components/ui/States";
import { Value } from "@/components/ui/Value";

/** What the pipeline names as its result: a plan, free text or any JSON. */
export function Result({ run }: { run: Run }) {
  if (hasPlan(run)) return <Plan run={run} />;
  if (run.result == null) return <Empty title="On its way">The result will stand here when the run has made it.</Empty>;
  return (
    <div className="@container space-y-6">
      <div className="card p-6 text-[0.9375rem]">
        <Value value={run.result} />
      </div>
      {run.reading && (
        <>
          <Reading title="What was read" reading={run.reading} />
          <Outcome run={run} />
          <FindingsOf run={run}>
            <Checks run={run} />
          </FindingsOf>
        </>
      )}
    </div>
  );
}

function Plan({ run }: { run: Run }) {
  const navigate = useNavigate();
  // The built-in planner finishes at once, so the fork opens at its plan. A model's fork opens at its route.
  const search = run.model === builtin ? { tab: "result" } : {};
  return (
    <Loaded query={useQuery(planQuery(run))}>
      {(page) => (
        <PlanPage
          key={run.id}
          run={run}
          page={page}
          onCorrected={({ id }) => navigate({ to: "/runs/$id", params: { id }, search })}
        />
      )}
    </Loaded>
  );
}
