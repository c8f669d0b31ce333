import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { auditsDiffer, hasPlan, measuresQuery, planQuery, type Run, runQuery, useIsGone } from "@/api/runs";
import { CancelButton } from "@/components/CancelButton";
import { plural } from "@/components/format";
import { PlanDiff } from "@/components/plan/PlanDiff";
import type { Plan } from "@/components/plan/page";
import { SlowCallsOfRun } from "@/components/trace/SlowCalls";
import { RunTrack } from "@/components/track/RunTrack";
import { buttonStyle } from "@/components/ui/Button";
import { Section } from "@/components/ui/Page";
import { Empty, Loaded } from "@/components/ui/States";
import { Value } from "@/components/ui/Value";
import { MeasureTable, neitherCalled, savings } from "./beside/Measures";
import { type Pair, pairOf } from "./beside/pair";
import { StepByStep } from "./beside/StepByStep";
import { useHeadline } from "./headline";
import { Stopped } from "./Stopped";

/** Shows two runs side by side, with what differs between them. */
export function Beside({ run, otherId }: { run: Run; otherId: string }) {
  const query = useQuery(runQuery(otherId));
  if (useIsGone(otherId)) {
    return (
      <Empty title="The other run is no longer here">To compare this run with another, tick both under Runs.</Empty>
    );
  }
  return <Loaded query={query}>{(other) => <Both pair={pairOf(run, other)} />}</Loaded>;
}

function Both({ pair }: { pair: Pair }) {
  const { run, other } = pair;
  const headline = useHeadline(other);
  // Costs are compared only if both runs succeeded, because a run that stopped early would look cheap.
  const comparable = run.status === "succeeded" && other.status === "succeeded";
  const onePersona = run.persona.text === other.persona.text;
  const open = (
    <Link to="/runs/$id" params={{ id: other.id }} className={buttonStyle()}>
      Open that run
    </Link>
  );
  const measures = comparable && <Savings pair={pair} />;
  // When two pipelines ran one persona, the savings matter most. Otherwise the steps that differ come first.
  const measuresFirst = onePersona && run.pipeline !== other.pipeline;
  return (
    <div className="flex flex-col gap-6">
      {measuresFirst && measures}
      <Stopped run={other} />
      <SlowCallsOfRun run={other} />
      <StepByStep pair={pair} />
      {!measuresFirst && measures}
      {comparable && onePersona && (hasPlan(run) && hasPlan(other) ? <Advice {...pair} /> : <Results {...pair} />)}
      <Section
        title={`The route of ${pair.theirs}`}
        lead={headline}
        actions={other.status === "running" ? <CancelButton run={other} /> : open}
      >
        <RunTrack run={other} />
      </Section>
    </div>
  );
}

function Savings({ pair }: { pair: Pair }) {
  const { run, other } = pair;
  const ours = useQuery(measuresQuery(run.id));
  const theirs = useQuery(measuresQuery(other.id));
  return (
    <Loaded query={ours}>
      {(our) => (
        <Loaded query={theirs}>
          {(their) => {
            const measured = { ...pair, ourValues: our.values, theirValues: their.values };
            return (
              <Section title={savings(measured)} lead={run.thread === other.thread && sharing(pair)}>
                <MeasureTable pair={measured} />
                {auditsDiffer(run, other) && (
                  <p className="text-muted">
                    Two versions of the audit scored these runs, so their scores are left out. Rescore the older one on
                    its page.
                  </p>
                )}
              </Section>
            );
          }}
        </Loaded>
      )}
    </Loaded>
  );
}

function sharing({ run, other }: Pair) {
  if (neitherCalled(run, other)) {
    return "Runs beside each other share identical calls. Here code did every step; pick a model to measure real tokens, cost and time.";
  }
  const keys = new Set(run.steps.map(({ call }) => call?.key));
  const shared = other.steps.filter(({ call }) => call?.reply && keys.has(call.key)).length;
  return `The two runs share ${plural(shared, "identical call")}, sent and paid for once. Each column shows what that run would cost alone.`;
}

/** Returns a plan as text for comparing. Its departures from a baseline are left out, since they are not advice. */
const advice = (plan: Plan) => JSON.stringify({ ...plan, deviations: undefined });

function Advice({ run, other, ...names }: Pair) {
  const ours = useQuery(planQuery(run));
  const theirs = useQuery(planQuery(other));
  return (
    <Loaded query={ours}>
      {(our) => (
        <Loaded query={theirs}>
          {(their) => (
            <Section
              title="What differs in the advice"
              lead={
                advice(our.plan) === advice(their.plan) &&
                "Nothing: both plans give the same figures and the same actions, word for word."
              }
            >
              <PlanDiff
                from={{ name: names.theirs, ...their }}
                to={{ name: names.ours, ...our }}
                withActions={advice(our.plan) !== advice(their.plan)}
              />
            </Section>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

function Results({ run, other, ours, theirs }: Pair) {
  return (
    <div className="grid gap-6 md:grid-cols-2">
      {[other, run].map(({ id, result }) => (
        <Section key={id} title={`Result of ${id === run.id ? ours : theirs}`}>
          {result == null ? <p className="text-muted">It names no result.</p> : <Value value={result} />}
        </Section>
      ))}
    </div>
  );
}
