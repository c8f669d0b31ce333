import type { ReactNode } from "react";
import { money, month, percent } from "@/components/format";
import { indexed, type Plan } from "./page";

/** Everything that a plan says, as plain lists that fit a narrow column. */
export function PlanText({ plan, currency }: { plan: Plan; currency: string }) {
  const amount = (value: number | null, words: string) => value !== null && `${money(value, currency)} ${words}`;
  const entry = (name: string, ...facts: (string | false | null)[]) =>
    `${name}: ${facts.filter(Boolean).join(", ") || "no figures"}`;
  const figures = [
    amount(plan.monthly_take_home, "of take-home pay a month"),
    amount(plan.monthly_shortfall || null, "short each month"),
    amount(plan.emergency_fund, "as the emergency fund to reach"),
  ];
  return (
    <>
      <p className="whitespace-pre-line">{plan.summary}</p>
      <Part
        title="Actions"
        items={plan.actions.map(({ title, detail }) => (
          <span key={title}>
            <span className="font-medium">{title}</span> <span className="block text-muted">{detail}</span>
          </span>
        ))}
      />
      <Part title="Figures" items={figures.filter(Boolean)} />
      <Part
        title="Budget"
        items={plan.budget.map((line) =>
          entry(line.category, amount(line.monthly_amount, "a month"), percent(line.share)),
        )}
      />
      <Part
        title="Debts"
        items={plan.debts.map(({ name, pay_now, monthly_payment, payoff_date }) =>
          entry(
            name,
            amount(pay_now, "now"),
            amount(monthly_payment, "a month"),
            payoff_date && `paid by ${month(payoff_date)}`,
          ),
        )}
      />
      <Part
        title="Goals"
        items={plan.goals.map(({ name, target, date, reachable, remedy }) =>
          entry(
            name,
            amount(target, "to save"),
            date && `reached by ${month(date)}`,
            reachable === false && "not in time",
            remedy,
          ),
        )}
      />
      <Part title="Changes from the rules of thumb" items={plan.deviations.map((d) => `${d.change} ${d.reason}`)} />
      <Part title="Assumptions" items={plan.assumptions} />
      <Part title="Questions" items={plan.questions} />
    </>
  );
}

function Part({ title, items }: { title: string; items: ReactNode[] }) {
  if (items.length === 0) return null;
  return (
    <div>
      <h3 className="mb-1 font-semibold">{title}</h3>
      <ul className="list-disc space-y-1 pl-5 marker:text-muted">
        {indexed(items.map((content) => ({ content }))).map(({ index, content }) => (
          <li key={index}>{content}</li>
        ))}
      </ul>
    </div>
  );
}
