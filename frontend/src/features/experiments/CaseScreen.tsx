import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { hasPlan, planQuery, type Run, runQuery } from "@/api/runs";
import { count, list, plural } from "@/components/format";
import { describeOpenLabels } from "@/components/personas/labels";
import { PlanDiff } from "@/components/plan/PlanDiff";
import { factStatus } from "@/components/plan/restsOn";
import { unknownAttemptsIn } from "@/components/trace/calls";
import { Trace } from "@/components/trace/Trace";
import { UsageFigures } from "@/components/trace/UsageFigures";
import { Badge } from "@/components/ui/Badge";
import { Figure, Figures } from "@/components/ui/Figures";
import { Page, Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { Value } from "@/components/ui/Value";

type Pair = { baseline: Run; run: Run };

/** Shows one persona's run under the baseline beside its run under another pipeline. */
export function CaseScreen() {
  const params = useParams({ from: "/experiments/$id/$baseline/$run" });
  const first = useQuery(runQuery(params.baseline));
  const second = useQuery(runQuery(params.run));
  const back = (
    <Link to="/experiments/$id" params={{ id: params.id }} search={true} className="link">
      The comparison
    </Link>
  );
  return (
    <Loaded query={first}>
      {(baseline) => (
        <Loaded query={second}>
          {(run) => (
            <Page name={run.persona.id} above={back} headline={headline({ baseline, run })}>
              <blockquote className="card px-5 py-3 whitespace-pre-line text-muted">{run.persona.text}</blockquote>
              <LabelsOf run={run} />
              <Columns baseline={baseline} run={run} title={(arm) => arm} show={(one) => <Audit run={one} />} />
              {hasPlan(baseline) && hasPlan(run) ? (
                <Plans baseline={baseline} run={run} />
              ) : (
                <Columns
                  baseline={baseline}
                  run={run}
                  title={(arm) => `Result of ${arm}`}
                  show={({ result }) => <Value value={result} />}
                />
              )}
              <Columns
                baseline={baseline}
                run={run}
                title={(arm) => `Trace of ${arm}`}
                show={(one) => <Trace run={one} />}
              />
            </Page>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

function LabelsOf({ run }: { run: Run }) {
  const labels = describeOpenLabels(run.persona.labels);
  return labels.length > 0 && <p className="-mt-3 text-xs text-muted">Labels: {labels.join(" · ")}</p>;
}

const armOf = (run: Run) => run.arm ?? run.pipeline;

function headline({ baseline, run }: Pair) {
  const who = `${run.persona.id}${run.repeat > 1 ? `, repeat ${run.repeat}` : ""}`;
  if (run.audit_score == null || baseline.audit_score == null) return `${who}: ${armOf(run)} beside ${armOf(baseline)}`;
  return `For the persona ${who}, ${armOf(run)} scored ${count(run.audit_score)}, and ${armOf(baseline)} ${count(baseline.audit_score)}`;
}

type ColumnsProps = Pair & { title: (arm: string) => string; show: (run: Run) => ReactNode };

function Columns({ baseline, run, title, show }: ColumnsProps) {
  return (
    <div className="grid gap-6 lg:grid-cols-2">
      {[baseline, run].map((one) => (
        <Section key={one.id} title={title(armOf(one))}>
          {show(one)}
        </Section>
      ))}
    </div>
  );
}

function Audit({ run }: { run: Run }) {
  const findings = run.audit?.findings ?? [];
  return (
    <>
      <Figures>
        {run.audit && (
          <Figure label="Audit score" note={factStatus(run.audit)}>
            {count(run.audit_score)}
          </Figure>
        )}
        {run.usage.calls > 0 ? (
          <UsageFigures usage={run.usage} seconds={run.seconds} attempts={unknownAttemptsIn(run)} />
        ) : (
          <Figure label="Model calls">0</Figure>
        )}
      </Figures>
      <p>
        It skipped {list(run.skipped).replaceAll("_", " ") || "nothing"}.{" "}
        {run.audit && `The audit found ${findings.length > 0 ? plural(findings.length, "fault") : "no fault"}.`}{" "}
        <Link to="/runs/$id" params={{ id: run.id }} className="link">
          Open the {armOf(run)} run
        </Link>
      </p>
      {findings.map(({ severity, message, check, target }) => (
        <p key={check + target + message} className="flex items-start gap-2">
          <Badge tone={severity === "minor" ? "warn" : "danger"}>{severity}</Badge>
          {message}
        </p>
      ))}
    </>
  );
}

function Plans({ baseline, run }: Pair) {
  const from = useQuery(planQuery(baseline));
  const to = useQuery(planQuery(run));
  return (
    <Section title="The two plans">
      <Loaded query={from}>
        {(theirs) => (
          <Loaded query={to}>
            {(ours) => (
              <PlanDiff from={{ name: armOf(baseline), ...theirs }} to={{ name: armOf(run), ...ours }} withActions />
            )}
          </Loaded>
        )}
      </Loaded>
    </Section>
  );
}
