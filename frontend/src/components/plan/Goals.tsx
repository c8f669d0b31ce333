import { Check, TriangleAlert } from "lucide-react";
import type { Schemas } from "@/api/client";
import { money, month } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { Section } from "@/components/ui/Page";
import { Place, useFindingsAt } from "./Findings";
import { chance, indexed, type PlanData } from "./page";

type Chance = Schemas["FinanceGoalChance"];

export function Goals({ page: { plan, outlook } }: { page: PlanData }) {
  const found = useFindingsAt("/goals");
  const goals = indexed(plan.goals).map((goal) => ({
    ...goal,
    odds: outlook.goals.find((odds) => odds.goal === goal.goal && (goal.goal !== null || odds.name === goal.name)),
  }));
  const unplanned = outlook.goals.filter((odds) => !goals.some((goal) => goal.odds === odds));
  if (goals.length + unplanned.length + found.length === 0) return null;

  return (
    <Section
      title="Goals"
      lead={outlook.goals.length > 0 && "Each chance is the share of simulated futures in which the goal is met."}
    >
      <ul className="divide-y">
        {goals.map(({ index, name, target, date, reachable, remedy, odds }) => (
          <li key={index} className="space-y-2 py-3 first:pt-0 last:pb-0">
            <div className="flex items-start justify-between gap-3">
              <div>
                <h3 className="font-medium">{name}</h3>
                <p className="text-xs text-muted">
                  {target === null ? "No target sum" : `Target ${money(target, outlook.currency)}`} ·{" "}
                  {date ? `saved by ${month(date)}` : "no date"}
                </p>
              </div>
              {reachable !== null && (
                <Badge tone={reachable ? "accent" : "warn"} icon={reachable ? Check : TriangleAlert}>
                  {reachable ? "Within reach" : "Out of reach"}
                </Badge>
              )}
            </div>
            {odds && <Odds odds={odds} />}
            {remedy && <p>{remedy}</p>}
            <Place at={`/goals/${index}`} />
          </li>
        ))}
        {unplanned.map((odds) => (
          <li key={`${odds.goal} ${odds.name}`} className="space-y-2 py-3 first:pt-0 last:pb-0">
            <h3 className="font-medium">{odds.name}</h3>
            <Odds odds={odds} />
          </li>
        ))}
      </ul>
      <Place at="/goals" />
    </Section>
  );
}

function Odds({ odds }: { odds: Chance }) {
  return (
    <div>
      <div className="flex items-center gap-3">
        <div className="h-2 grow overflow-hidden rounded-full bg-sunken">
          <div className="h-full rounded-full bg-series-1" style={{ width: `${100 * odds.chance}%` }} />
        </div>
        <p className="shrink-0 text-base font-semibold tabular-nums">
          {chance(odds.chance)} <span className="text-xs font-normal text-muted">by {month(odds.date)}</span>
        </p>
      </div>
      <p className="text-xs text-muted">
        {odds.meaning} (95% interval {(100 * odds.low).toFixed(1)} to {(100 * odds.high).toFixed(1)}%)
      </p>
    </div>
  );
}
