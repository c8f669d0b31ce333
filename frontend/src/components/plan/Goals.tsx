import { Check, CircleHelp, TriangleAlert } from "lucide-react";
import type { Schemas } from "@/api/client";
import { fixed, money, month } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { Section } from "@/components/ui/Page";
import { FindingsAt, useFindingsAt } from "./Findings";
import { chance, indexed, type PlanData, reachedWords } from "./page";

type Chance = Schemas["FinanceGoalChance"];

const verdicts = {
  within_reach: { words: "Within reach", tone: "accent", icon: Check },
  uncertain: { words: "Could go either way", tone: "warn", icon: CircleHelp },
  unlikely: { words: "Unlikely", tone: "warn", icon: TriangleAlert },
  not_funded: { words: "Not funded", tone: "warn", icon: TriangleAlert },
} as const;

export function Goals({ page }: { page: PlanData }) {
  const { outlook } = page;
  const found = useFindingsAt("/goals");
  if (outlook.verdicts.length + found.length === 0) return null;

  return (
    <Section
      title="Goals"
      lead={outlook.goals.length > 0 && "Each chance is the share of simulated futures in which the goal is met."}
    >
      <ul className="divide-y">
        {indexed(outlook.verdicts).map((goal) => (
          <Goal key={goal.index} goal={goal} page={page} />
        ))}
      </ul>
      <FindingsAt at="/goals" />
    </Section>
  );
}

function Goal({ goal, page: { plan, outlook } }: { goal: Schemas["FinanceVerdict"]; page: PlanData }) {
  const { entry, name, target, date, note } = goal;
  const odds = goal.odds === null ? undefined : outlook.goals[goal.odds];
  const verdict = goal.verdict && verdicts[goal.verdict];
  const remedy = entry !== null && goal.verdict !== "within_reach" && plan.goals[entry]?.remedy;
  const facts = [
    target !== null && `Target ${money(target, outlook.currency)}`,
    date && `${reachedWords(goal.kind)} by ${month(date)}`,
    !date && odds && target !== null && `not ${reachedWords(goal.kind)} by ${month(odds.date)} in an average future`,
  ];
  return (
    <li className="space-y-2 py-3 first:pt-0 last:pb-0">
      <div className="flex items-start justify-between gap-3">
        <div>
          <h3 className="font-medium">{name}</h3>
          <p className="text-xs text-muted">
            {facts.filter(Boolean).join(" · ") || (!odds && "No target sum or date")}
          </p>
        </div>
        {verdict && (
          <Badge tone={verdict.tone} icon={verdict.icon}>
            {verdict.words}
          </Badge>
        )}
      </div>
      {odds && <Odds odds={odds} />}
      {note && <p className="text-xs text-muted">{note}</p>}
      {remedy && <p>{remedy}</p>}
      {entry !== null && <FindingsAt at={`/goals/${entry}`} />}
    </li>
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
        {odds.meaning} (95% interval {fixed(100 * odds.low, 1)} to {fixed(100 * odds.high, 1)}%)
      </p>
    </div>
  );
}
