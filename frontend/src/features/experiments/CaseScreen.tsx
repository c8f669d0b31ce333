import { useQuery } from "@tanstack/react-query";
import { Link, useParams, useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { auditsDiffer, hasPlan, planQuery, type Run, runQuery } from "@/api/runs";
import { amount, count, list, plural } from "@/components/format";
import { describeOpenLabels } from "@/components/personas/labels";
import { PlanDiff } from "@/components/plan/PlanDiff";
import { PlanText } from "@/components/plan/PlanText";
import { Reading } from "@/components/plan/Reading";
import { factStatus } from "@/components/plan/restsOn";
import { Rescore } from "@/components/Rescore";
import { unknownAttemptsIn } from "@/components/trace/calls";
import { Trace } from "@/components/trace/Trace";
import { UsageFigures } from "@/components/trace/UsageFigures";
import { Badge } from "@/components/ui/Badge";
import { Figure, Figures } from "@/components/ui/Figures";
import { Page, Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { Value } from "@/components/ui/Value";
import { CaseQuality, type Measured, valueIn } from "./CaseQuality";
import { named } from "./measures";
import { qualityQuery } from "./queries";

const from = "/experiments/$id/$baseline/$run";

type Pair = { baseline: Run; run: Run };

/** Shows one persona's run under the baseline beside its run under another pipeline. */
export function CaseScreen() {
  const params = useParams({ from });
  const first = useQuery(runQuery(params.baseline));
  const second = useQuery(runQuery(params.run));
  return (
    <Loaded query={first}>
      {(baseline) => <Loaded query={second}>{(run) => <Case baseline={baseline} run={run} />}</Loaded>}
    </Loaded>
  );
}

function Case({ baseline, run }: Pair) {
  const { id } = useParams({ from });
  const { quality } = useSearch({ from });
  const first = useQuery(qualityQuery(baseline.id));
  const second = useQuery(qualityQuery(run.id));
  const back = (
    <Link to="/experiments/$id" params={{ id }} search={true} className="link">
      The comparison
    </Link>
  );
  const page = (theirs: Measured, ours: Measured) => {
    const leading = quality ?? ours.quality;
    const mixed = auditsDiffer(baseline, run); // their scores must not stand side by side
    return (
      <Page name={run.persona.id} above={back} headline={headline(run, theirs, ours, mixed ? "" : leading)}>
        <blockquote className="card px-5 py-3 whitespace-pre-line text-muted">{run.persona.text}</blockquote>
        <LabelsOf run={run} />
        {mixed ? (
          <Rescore id={run.experiment ?? run.id} />
        ) : (
          <>
            <CaseQuality baseline={theirs} run={ours} leading={leading} />
            <Columns baseline={baseline} run={run} title={(arm) => arm} show={(one) => <Audit run={one} />} />
          </>
        )}
        {hasPlan(baseline) && hasPlan(run) && <Plans baseline={baseline} run={run} />}
        <Columns
          baseline={baseline}
          run={run}
          title={(arm) => `Result of ${arm}`}
          show={(one) => <InFull run={one} />}
        />
        <div className="grid items-start gap-6 empty:hidden lg:grid-flow-col lg:auto-cols-fr">
          {[baseline, run].map(
            (one) =>
              one.reading && <Reading key={one.id} title={`What was read of ${armOf(one)}`} reading={one.reading} />,
          )}
        </div>
        <Columns baseline={baseline} run={run} title={(arm) => `Trace of ${arm}`} show={(one) => <Trace run={one} />} />
      </Page>
    );
  };
  return (
    <Loaded query={first}>
      {(theirs) => (
        <Loaded query={second}>
          {(ours) => page({ ...theirs, name: armOf(baseline) }, { ...ours, name: armOf(run) })}
        </Loaded>
      )}
    </Loaded>
  );
}

function InFull({ run }: { run: Run }) {
  const plan = useQuery({ ...planQuery(run), enabled: hasPlan(run) });
  if (!hasPlan(run)) return <Value value={run.result} />;
  return <Loaded query={plan}>{(page) => <PlanText plan={page.plan} currency={page.outlook.currency} />}</Loaded>;
}

function LabelsOf({ run }: { run: Run }) {
  const labels = describeOpenLabels(run.persona.labels);
  return labels.length > 0 && <p className="-mt-3 text-xs text-muted">Labels: {labels.join(" · ")}</p>;
}

const armOf = (run: Run) => run.arm ?? run.pipeline;

function headline({ persona, repeat }: Run, baseline: Measured, run: Measured, leading: string) {
  const who = `${persona.id}${repeat > 1 ? `, repeat ${repeat}` : ""}`;
  const [theirs, ours] = [valueIn(baseline, leading), valueIn(run, leading)];
  if (ours?.value == null || theirs?.value == null) return `${who}: ${run.name} beside ${baseline.name}`;
  const { measure, definition, value } = ours;
  if (definition?.kind === "judge") {
    const preferred = value === 0 ? "neither result" : value > 0 ? run.name : baseline.name;
    return `For the persona ${who}, the judge ${named(measure)} preferred ${preferred}`;
  }
  const scores = `${run.name} scored ${amount(value, measure.unit)}, and ${baseline.name} ${amount(theirs.value, measure.unit)}`;
  return `For the persona ${who}, ${scores}, by ${definition?.kind === "checklist" ? "the checklist" : measure.own ? named(measure) : `the ${named(measure)}`}`;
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
        {run.usage.calls !== 0 || run.made_elsewhere ? (
          <UsageFigures usage={run.usage} seconds={run.seconds} attempts={unknownAttemptsIn(run)} />
        ) : (
          <Figure label="Model calls">0</Figure>
        )}
      </Figures>
      <p>
        {run.skipped ? `It skipped ${list(run.skipped).replaceAll("_", " ") || "nothing"}.` : "Its route is unknown."}{" "}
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
  const first = useQuery(planQuery(baseline));
  const second = useQuery(planQuery(run));
  return (
    <Section title="The two plans">
      <Loaded query={first}>
        {(theirs) => (
          <Loaded query={second}>
            {(ours) => <PlanDiff from={{ name: armOf(baseline), ...theirs }} to={{ name: armOf(run), ...ours }} />}
          </Loaded>
        )}
      </Loaded>
    </Section>
  );
}
