import { money, plural } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { Section } from "@/components/ui/Page";
import { FindingsAt, useFindingsAt } from "./Findings";
import { PlanDiff } from "./PlanDiff";
import { indexed, type PlanData } from "./page";

export function Baseline({ page }: { page: PlanData }) {
  const { plan, outlook, baseline, baseline_outlook } = page;
  const found = useFindingsAt("/deviations");
  if (!baseline && plan.deviations.length + found.length === 0) return null;

  const lead = baseline
    ? `The baseline follows rules of thumb. The plan names ${plan.deviations.length > 0 ? plural(plan.deviations.length, "departure") : "no departure"} from it.`
    : "This run made no baseline, yet the plan names departures from one.";
  return (
    <Section title="Baseline against plan" lead={lead}>
      {plan.deviations.length > 0 && (
        <ul className="space-y-3">
          {indexed(plan.deviations).map(({ index, change, reason, gain_dollars: dollars, gain_months: months }) => (
            <li key={index} className="space-y-1.5 border-l-2 border-accent/50 pl-3">
              <div>
                <p className="flex flex-wrap items-center gap-x-2 font-medium">
                  {change}
                  {dollars ? (
                    <Badge tone={dollars > 0 ? "accent" : "warn"}>
                      {dollars > 0 ? "gains" : "costs"} {money(Math.abs(dollars), outlook.currency)}
                    </Badge>
                  ) : null}
                  {months ? (
                    <Badge tone={months > 0 ? "accent" : "warn"}>
                      {months > 0 ? "gains" : "costs"} {plural(Math.abs(months), "month")}
                    </Badge>
                  ) : null}
                </p>
                <p className="text-muted">{reason}</p>
              </div>
              <FindingsAt at={`/deviations/${index}`} />
            </li>
          ))}
        </ul>
      )}
      <FindingsAt at="/deviations" />
      {baseline && baseline_outlook && (
        <PlanDiff
          from={{ name: "Baseline", plan: baseline, outlook: baseline_outlook }}
          to={{ name: "Plan", plan, outlook }}
        />
      )}
    </Section>
  );
}
