import { GitFork } from "lucide-react";
import { use } from "react";
import type { Run, Span } from "@/api/runs";
import { cost, modelName, words } from "@/components/format";
import { Station } from "@/components/track/Station";
import { Badge } from "@/components/ui/Badge";
import { Button } from "@/components/ui/Button";
import { Disclosure } from "@/components/ui/Disclosure";
import { Notice } from "@/components/ui/Notice";
import { Value } from "@/components/ui/Value";
import { SpanActions } from "./actions";
import { CallDetail } from "./CallDetail";
import { attemptsOf, type CallAttempt } from "./calls";
import { DecisionDetail } from "./DecisionDetail";
import { CallProgress, TimeSoFar } from "./SlowCalls";
import { noteOn, type SpanNode } from "./spans";

/** The fields that only some kinds of span have. */
const optionalFields = ["task", "question", "challenges", "self_check", "summary"] as const satisfies (keyof Span)[];

/** One step: why it ran, what went wrong on the way, its calls and its output. */
export function SpanDetail({ run, node }: { run: Run; node: SpanNode }) {
  const { fork } = use(SpanActions);
  const { span } = node;
  const recorded = optionalFields.filter((name) => span[name]);
  const attempts = attemptsOf(node);
  const opensLast = span.status === "failed" || span.status === "running";
  const setbacks = [
    ...(span.failures ?? []).map((failure, i) => `Attempt ${i + 1}: ${failure}`),
    ...(span.fallbacks ?? []).map(({ from, to, reason }) => `${modelName(to)} took over from ${from}: ${reason}`),
  ];
  return (
    <>
      {span.status === "not_reached" && <p className="text-muted">The run has not come to this step.</p>}
      <DecisionDetail run={run} span={span} />
      {span.note && <p>{span.note}</p>}
      {setbacks.length > 0 && <Notice tone="warn">{setbacks.join("\n")}</Notice>}
      {span.error && <Notice tone={span.status === "failed" ? "danger" : "warn"}>{span.error}</Notice>}
      {recorded.length > 0 && <Value value={Object.fromEntries(recorded.map((name) => [name, span[name]]))} />}
      <div className="empty:hidden">
        {attempts.map((attempt, i) => (
          <Call key={attempt.span.id} attempt={attempt} open={opensLast && i === attempts.length - 1} />
        ))}
        {span.output !== undefined && (
          <Disclosure summary={span.status === "succeeded" ? "Output" : "Output that was not accepted"}>
            <Value value={span.output} />
          </Disclosure>
        )}
      </div>
      {fork && span.kind !== "round" && (
        <Button icon={GitFork} className="self-start" onClick={() => fork({ step: stepOf(span) })}>
          Fork from here…
        </Button>
      )}
    </>
  );
}

/**
 * Returns the pipeline step that a span belongs to. For "team.pick" that is the team, and for a task it is the member.
 */
const stepOf = ({ name, task }: Span) => task?.member ?? name.split(".")[0];

function Call({ attempt: { span, flaw }, open }: { attempt: CallAttempt; open: boolean }) {
  const summary = (
    <span className="flex flex-wrap items-center gap-x-2.5">
      <Station status={flaw ? "failed" : span.status} small />
      <span className="font-medium">Call: {words(span.purpose ?? "answer").toLowerCase()}</span>
      <span className="text-xs text-muted">{span.model}</span>
      {flaw && <Badge tone="warn">its reply {flaw}</Badge>}
      <span className="ml-auto text-xs text-muted tabular-nums">
        {noteOn({ span, children: [] })}
        {span.progress && <TimeSoFar progress={span.progress} />}
        {span.call?.usage.cost_usd != null && ` · ${cost(span.call.usage.cost_usd)}`}
      </span>
    </span>
  );
  return (
    <Disclosure summary={summary} startOpen={open}>
      <div className="flex flex-col gap-3">
        {span.error && <Notice tone="warn">{span.error}</Notice>}
        {span.call && <CallDetail call={span.call} />}
        {span.progress && <CallProgress progress={span.progress}>No reply yet</CallProgress>}
        {!span.call && !span.progress && <p className="text-muted">No reply has come, so there is nothing to show.</p>}
      </div>
    </Disclosure>
  );
}
