import { GitFork } from "lucide-react";
import { use } from "react";
import type { Run, Span } from "@/api/runs";
import { Station } from "@/components/track/Station";
import { Button } from "@/components/ui/Button";
import { Empty } from "@/components/ui/States";
import { SpanActions } from "./actions";
import { DecisionDetail } from "./DecisionDetail";
import { marksIn } from "./evidence";
import { MarkedPersona, markStyle } from "./MarkedPersona";
import { placesIn, type SpanNode, spanTree, titleOf } from "./spans";

/** Returns the spans that hold a decision. A round comes after its steps, because its end is decided after them. */
function decisionsIn({ span, children }: SpanNode): Span[] {
  const { kind, decision, model_rules, checks } = span;
  if (decision?.called === false) return [span];
  const own = decision?.forced || decision?.rules || model_rules || checks ? [span] : [];
  const inside = children.flatMap(decisionsIn);
  return kind === "round" ? [...inside, ...own] : [...own, ...inside];
}

/** A fork can override a step's skip rules, but it cannot call a member whose lead gave it no task. */
const canBeForced = ({ decision }: Span) =>
  decision?.forced || decision?.rules?.some(({ held }) => held || decision.called);

/** Lists a run's decisions beside the persona's text, in which the words that the rules read are marked. */
export function Decisions({ run }: { run: Run }) {
  const { fork } = use(SpanActions);
  const decisions = spanTree(run).flatMap(decisionsIn);
  const places = placesIn(run);
  if (decisions.length === 0) {
    return (
      <Empty title={run.status === "succeeded" ? "A line with no switches" : "No switch so far"}>
        The run has met no rule to skip a step, choose a model or check an output.
      </Empty>
    );
  }
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[2fr_1fr]">
      <ol aria-label="Decisions" className="flex flex-col gap-4">
        {decisions.map((span) => (
          <li key={span.id} className="card flex flex-col gap-3 p-5">
            <header className="flex flex-wrap items-center gap-2.5">
              <Station status={span.status} small />
              <h2 className="grow basis-32 text-base font-semibold">
                {titleOf(span)} <span className="text-xs font-normal text-muted">{places.get(span.id)}</span>
              </h2>
              {fork && canBeForced(span) && (
                <Button icon={GitFork} onClick={() => fork({ step: span.name, change: "route" })}>
                  {span.decision?.called ? "Skip it instead…" : "Call it instead…"}
                </Button>
              )}
            </header>
            <DecisionDetail run={run} span={span} />
          </li>
        ))}
      </ol>
      <section aria-label="The persona's words" className="card top-4 flex flex-col gap-3 p-5 lg:sticky">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard */}
        <p tabIndex={0} className="max-h-[65vh] overflow-y-auto whitespace-pre-line">
          <MarkedPersona run={run} />
        </p>
        {marksIn(run).length > 0 && (
          <p className="border-t pt-3 text-xs/5 text-muted">
            Words read by <span className={markStyle(true)}>a rule that held</span>, and by{" "}
            <span className={markStyle(false)}>one that did not</span>.
          </p>
        )}
      </section>
    </div>
  );
}
