import { Printer } from "lucide-react";
import type { Run } from "@/api/runs";
import { money, month, percent, plural } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Figure, Figures } from "@/components/ui/Figures";
import { Notice } from "@/components/ui/Notice";
import { FindingsAt } from "./Findings";
import { Milestones } from "./Milestones";
import { amountOf, lineKinds, type PlanData, shareOf } from "./page";

export function Summary({ run, page }: { run: Run; page: PlanData }) {
  const { plan, outlook, figures } = page;
  const serious = run.audit?.findings.filter(({ severity }) => severity !== "minor").length ?? 0;
  const kept = plan.budget.filter(({ kind }) => ["Debts", "Saving", "Investing"].includes(lineKinds[kind].use));
  const paysDebts = kept.some(({ kind }) => lineKinds[kind].use === "Debts");
  const inMoney = plan.monthly_take_home !== null && amountOf(plan.budget) !== null;
  return (
    <section className="flex flex-col gap-5 px-1">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="grow basis-96">
          <h2 className="mb-1 text-xs font-medium text-muted">
            The plan from {month(figures.month)} ·{" "}
            {outlook.tax_year ? `tax year ${outlook.tax_year}` : "no US tax applied"}
          </h2>
          <p className="max-w-3xl text-lg/relaxed whitespace-pre-line">{plan.summary}</p>
        </div>
        <div className="flex gap-2">
          <Button icon={Printer} onClick={() => print()}>
            Print
          </Button>
        </div>
      </div>
      {serious > 0 && (
        <Notice tone="warn" title={`The audit found ${plural(serious, "serious fault")} in this plan.`}>
          Each is marked at its place. Read them before you act on it.
        </Notice>
      )}
      <Figures>
        <Figure large label="Take-home pay a month">
          {money(plan.monthly_take_home, outlook.currency)}
        </Figure>
        {Boolean(plan.monthly_shortfall) && (
          <Figure large label="Shortfall a month" note="drawn from savings">
            <span className="text-danger">{money(plan.monthly_shortfall, outlook.currency)}</span>
          </Figure>
        )}
        {plan.budget.length > 0 && (
          <Figure large label="To savings and debts a month" note={paysDebts && "with the minimum payments"}>
            {inMoney ? money(amountOf(kept), outlook.currency) : percent(shareOf(kept))}
          </Figure>
        )}
        <Figure large label="Emergency fund to reach">
          {money(plan.emergency_fund, outlook.currency)}
        </Figure>
        {figures.yearly_tax?.quarterly_payment && (
          <Figure large label="Estimated tax a quarter">
            {money(figures.yearly_tax.quarterly_payment, outlook.currency)}
          </Figure>
        )}
      </Figures>
      <FindingsAt at="/summary" />
      <Milestones outlook={outlook} />
      <p className="text-xs text-muted">This plan is for education and research. It is not professional advice.</p>
    </section>
  );
}
