import { useQuery } from "@tanstack/react-query";
import { useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { useEffect, useRef, useState } from "react";
import { isPlanSchema, pinnedQuery, type Run, runQuery, useIsGone } from "@/api/runs";
import { count, modelName, moment, percent, words } from "@/components/format";
import { factStatus } from "@/components/plan/restsOn";
import { Rescore } from "@/components/Rescore";
import { StatusBadge } from "@/components/Status";
import { type ForkStart, SpanActions } from "@/components/trace/actions";
import { Decisions } from "@/components/trace/Decisions";
import { SlowCallsOfRun } from "@/components/trace/SlowCalls";
import { Trace } from "@/components/trace/Trace";
import { UsageFigures } from "@/components/trace/UsageFigures";
import { isKind, kinds } from "@/components/track/kinds";
import { RunTrack } from "@/components/track/RunTrack";
import { Badge } from "@/components/ui/Badge";
import { Figure, Figures } from "@/components/ui/Figures";
import { Notice } from "@/components/ui/Notice";
import { Page } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { type Tab, Tabs } from "@/components/ui/Tabs";
import { prettyJson, Verbatim } from "@/components/ui/Verbatim";
import { Beside } from "./Beside";
import { ForkDialog } from "./fork/ForkDialog";
import { useHeadline } from "./headline";
import { ForkNote, Forks } from "./Lineage";
import { PersonaQuote } from "./PersonaQuote";
import { Result } from "./Result";
import { RunActions } from "./RunActions";
import { Stopped } from "./Stopped";
import { Approvals, wasRejected } from "./teamwork/Approval";
import { Remarks } from "./teamwork/Remarks";
import { verdictsOf } from "./teamwork/reviews";
import { liveTab, teamworkTabs } from "./teamwork/tabs";
import { usePartner } from "./usePartner";
import { useUnknownAttempts } from "./useUnknownAttempts";

export function RunScreen() {
  const { id } = useParams({ from: "/runs/$id" });
  return <Loaded query={useQuery(runQuery(id))}>{(run) => <RunView run={run} />}</Loaded>;
}

function RunView({ run }: { run: Run }) {
  const { tab, step, other } = useSearch({ from: "/runs/$id" });
  const navigate = useNavigate({ from: "/runs/$id" });
  const headline = useHeadline(run);
  const partner = usePartner(run);
  const attempts = useUnknownAttempts(run);
  const details = useRef<HTMLDivElement>(null);

  const [forking, setForking] = useState<ForkStart>();
  const fork = run.imported || run.status === "running" ? undefined : setForking;
  const parent = useIsGone(run.parent) ? undefined : run.parent;
  const besideId = other ?? partner?.id ?? parent;

  const show = (search: { tab: string; step?: string; other?: string }) =>
    navigate({ search: { other, ...search }, replace: true, resetScroll: false });
  const toDetails = () => requestAnimationFrame(() => details.current?.scrollIntoView());
  const reveal = (search: Parameters<typeof show>[0]) => show(search).then(toDetails);
  const open = (id: string) => reveal({ tab: "steps", step: id });
  // If the address names a tab, scroll down to it.
  useEffect(() => void (tab && toDetails()), []);

  // Until the run has a result, only its pipeline says what kind that will be.
  const pinned = useQuery({ ...pinnedQuery(run), enabled: run.status === "running" }).data;
  const resultName = isPlanSchema(run.result_schema ?? pinned?.result_schema) ? "Plan" : "Result";
  const result: Tab = { id: "result", label: resultName, content: <Result run={run} /> };
  const steps: Tab = {
    id: "steps",
    label: "Steps and calls",
    content: (
      <div className="card px-5 py-2">
        <Trace run={run} open={step} />
      </div>
    ),
  };
  // A route with nested steps is drawn vertically, and can push the result several screens down.
  const isFarDown = run.result != null && run.steps.some(({ kind }) => isKind(kind) && kinds[kind].layout);
  const tabs = [
    ...(run.result == null && run.status !== "running" ? [] : [result]),
    ...(besideId ? [{ id: "beside", label: "Side by side", content: <Beside run={run} otherId={besideId} /> }] : []),
    ...(run.skipped ? [{ id: "decisions", label: "Decisions", content: <Decisions run={run} /> }] : []),
    steps,
    ...teamworkTabs(run, open),
    { id: "json", label: "JSON", content: <Json run={run} /> },
  ];

  return (
    <Page
      name="Run"
      headline={<span aria-live="polite">{headline}</span>}
      lead={
        isFarDown && (
          <button type="button" className="link" onClick={() => reveal({ tab: result.id })}>
            Read the {resultName.toLowerCase()}, below the route
          </button>
        )
      }
      above={<Origin run={run} />}
      actions={
        <RunActions
          run={run}
          partner={partner}
          onBeside={() => reveal({ tab: "beside", other: undefined })}
          onFork={fork && (() => fork({}))}
        />
      }
    >
      {!wasRejected(run) && <Stopped run={run} />}
      <SlowCallsOfRun run={run} />
      {run.status !== "running" && <Rescore id={run.experiment ?? run.id} />}
      {run.warnings && <Notice tone="warn">{run.warnings.join("\n")}</Notice>}
      <Approvals run={run} />
      <Remarks run={run} />
      <ForkNote run={run} />
      <section aria-label="Route" className="card print:hidden">
        <PersonaQuote run={run} />
        {run.skipped && (
          <div className="px-5 pt-2 pb-5">
            <RunTrack run={run} onOpen={open} />
          </div>
        )}
        <Figures className="border-t px-5 py-3">
          <Figure label="Model">{modelName(run.model)}</Figure>
          <Figure label="Model calls">{count(run.usage.calls)}</Figure>
          <UsageFigures usage={run.usage} seconds={run.seconds} attempts={attempts} />
          {verdictsOf(run)
            .slice(-1)
            .map(({ by, verdict }) => (
              <Figure key={by} label={by}>
                {words(verdict)}
              </Figure>
            ))}
          {run.audit_score !== null && (
            <Figure label="Audit" note={factStatus(run.audit)}>
              {count(run.audit_score)} of 100
              {run.audit && <span className="font-normal text-muted"> · {percent(run.audit.coverage)} checked</span>}
            </Figure>
          )}
          {run.earlier_scores?.map(({ version, score }, i) => (
            <Figure key={i} label="Before a rescore" note={`by version ${version} of the audit`}>
              {count(score)}
            </Figure>
          ))}
        </Figures>
        <Forks run={run} />
      </section>
      <div ref={details} className={tab && "min-h-screen scroll-mt-4"}>
        <SpanActions value={{ open, fork }}>
          <Tabs
            label="Views of the run"
            tabs={tabs}
            current={tab ?? liveTab(run) ?? (tabs.includes(result) ? "result" : "steps")}
            onChange={(id) => show({ tab: id })}
          />
        </SpanActions>
      </div>
      {forking && <ForkDialog run={run} start={forking} onClose={() => setForking(undefined)} />}
    </Page>
  );
}

function Json({ run }: { run: Run }) {
  return <Verbatim label={`Run ${run.id}`}>{prettyJson(run)}</Verbatim>;
}

function Origin({ run }: { run: Run }) {
  return (
    <>
      <StatusBadge status={run.status} />
      <span className="font-medium text-ink">{run.pipeline}</span>
      <time dateTime={run.created_at} className="max-xl:hidden">
        {moment(run.created_at)}
      </time>
      {run.parent && <Badge tone="warn">Fork</Badge>}
      {run.imported && <Badge>{run.made_elsewhere ? "Made elsewhere" : "Imported"}</Badge>}
    </>
  );
}
