import { Link } from "@tanstack/react-router";
import type { Schemas } from "@/api/client";
import { cost, count, list, plural } from "@/components/format";
import { Figure, Figures } from "@/components/ui/Figures";
import { Notice } from "@/components/ui/Notice";

export function AmountFigures({ amount }: { amount: Schemas["ExperimentAmount"] }) {
  return (
    <Figures>
      <Figure label="Cost" large note={!!amount.capped_usd && `${cost(amount.capped_usd)} if every reply hit its cap`}>
        {cost(amount.cost_usd)}
      </Figure>
      <Figure label="Calls" large>
        {count(amount.calls)}
      </Figure>
      <Figure label="Tokens" large>
        {count(amount.total_tokens)}
      </Figure>
    </Figures>
  );
}

/** Adds the calls that measure the results to those of the runs. A sum with an unknown cost is unknown. */
function withMeasuring({ judges, ...runs }: Schemas["ExperimentEstimate"]): Schemas["ExperimentAmount"] {
  if (judges.calls === 0) return runs;
  if (runs.calls === 0) return judges;
  const add = (one?: number | null, other?: number | null) => (one == null || other == null ? null : one + other);
  return {
    ...runs,
    calls: runs.calls + judges.calls,
    total_tokens: runs.total_tokens + judges.total_tokens,
    cost_usd: add(runs.cost_usd, judges.cost_usd),
    capped_usd: add(runs.capped_usd, judges.capped_usd),
  };
}

/** Shows the calls, tokens and cost that an experiment is expected to take, before it starts. */
export function Estimate({ estimate, budget }: { estimate: Schemas["ExperimentEstimate"]; budget?: number }) {
  const { runs, personas, calls, pipelines, quotas, unpriced, cost_usd, judges } = estimate;
  const size = `${plural(runs, "run")} of ${plural(personas, "persona")}.`;
  const shared = pipelines.reduce((sum, arm) => sum + arm.calls, 0) - calls;
  if (calls + judges.calls + shared === 0 && !pipelines.some((arm) => arm.dear_uncounted)) {
    return <p>{size} Code does the work, so no model is called and it costs nothing.</p>;
  }
  return (
    <>
      <AmountFigures amount={withMeasuring(estimate)} />
      <p>
        {size} {shared > 0 && `Sharing identical calls saves about ${plural(shared, "call")}.`}
      </p>
      {judges.calls > 0 && (
        <p>
          Of that, measuring the results takes up to {plural(judges.calls, "call")} and about{" "}
          {count(judges.total_tokens)} tokens. Cost: {cost(judges.cost_usd)}.
        </p>
      )}
      <p className="text-xs text-muted">
        Routes and sizes come from a dry run with no model; thinking, repairs and tool turns come on top.{" "}
        {calls + judges.calls > 0 && quotaWords(quotas)}
      </p>
      {pipelines
        .filter((arm) => arm.dear_uncounted)
        .map(({ name }) => (
          <Notice key={name} tone="warn">
            A dry run cannot foresee how often {name} calls its dear model, so it may cost far more.
          </Notice>
        ))}
      {unpriced.length > 0 && (
        <Notice tone="warn">
          No price is known for {list(unpriced)}. Enter one in{" "}
          <Link to="/settings" className="link">
            Settings
          </Link>
          .
        </Notice>
      )}
      {budget !== undefined && (cost_usd ?? 0) + (judges.cost_usd ?? 0) > budget && (
        <Notice tone="warn">The budget would pause it before the end.</Notice>
      )}
    </>
  );
}

function quotaWords(quotas: Schemas["ExperimentQuota"][]) {
  const shown = quotas.filter(({ days }, i) => days !== quotas[i - 1]?.days);
  const spans = shown.map(({ days, requests_per_day }) => `${plural(days, "day")} at ${count(requests_per_day)}`);
  return `Under a quota, it takes ${list(spans)} requests a day.`;
}
