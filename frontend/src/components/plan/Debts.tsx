import { areaY, pointerX, tip } from "@observablehq/plot";
import { useMemo } from "react";
import { list, money, month } from "@/components/format";
import { Chart } from "@/components/ui/Chart";
import { Section } from "@/components/ui/Page";
import { Swatch, seriesColor } from "@/components/ui/Swatch";
import { FindingsAt, useFindingsAt } from "./Findings";
import { indexed, type Outlook, type Plan, type PlanData } from "./page";
import { dateOf, timeline, tipStyle } from "./timeline";

const colorOf = (debt: number) => seriesColor([1, 2, 5, 3, 4, 0][debt % 6] ?? 0);

export function Debts({ page: { plan, outlook, profile } }: { page: PlanData }) {
  const found = useFindingsAt("/debts");
  const options = useMemo(() => balanceChart(outlook), [outlook]);
  if (outlook.payoffs.length + found.length === 0) return null;

  const sentence = payoff(outlook, profile.debts?.length ?? 0);
  return (
    <Section title="Debts" lead={sentence}>
      {outlook.debts.some(({ points }) => points.length > 1) && (
        <Chart label={sentence} height={190} options={options} />
      )}
      <ul className="divide-y">
        {indexed(outlook.payoffs).map(({ index, entry, debt, name, date, note }) => (
          <li key={index} className="space-y-1.5 py-2 last:pb-0">
            <div className="flex items-baseline gap-2.5">
              {debt !== null && <Swatch color={colorOf(debt)} />}
              <div className="grow">
                <p className="font-medium">{name}</p>
                <p className="text-xs text-muted">
                  {payments(entry === null ? undefined : plan.debts[entry], outlook.currency)}
                </p>
              </div>
              <p className="shrink-0 tabular-nums">
                {date ? `Paid by ${month(date)}` : <span className="text-muted">No payoff date</span>}
              </p>
            </div>
            {note && <p className="text-xs text-muted">{note}</p>}
            {entry !== null && <FindingsAt at={`/debts/${entry}`} />}
          </li>
        ))}
      </ul>
      <FindingsAt at="/debts" />
    </Section>
  );
}

function payments(entry: Plan["debts"][number] | undefined, currency: string) {
  if (!entry) return "The plan does not list it";
  const { pay_now, monthly_payment } = entry;
  const monthly = monthly_payment === null ? "Payment unknown" : `${money(monthly_payment, currency)} a month`;
  if (!pay_now) return monthly;
  return `${money(pay_now, currency)} now, from savings${monthly_payment ? `; then ${monthly}` : ""}`;
}

function payoff({ debts }: Outlook, stated: number) {
  const unpaid = debts.filter(({ payoff_date }) => !payoff_date);
  if (debts.length === 0) return "Too little is known to draw how they fall.";
  if (unpaid.length > 0) return `At these payments, no end is in sight for: ${list(unpaid.map(({ name }) => name))}.`;
  const last = debts
    .map(({ payoff_date }) => payoff_date)
    .sort()
    .at(-1);
  return `At these payments, ${debts.length < stated ? "those with a known balance are" : "all is"} paid by ${month(last)}.`;
}

/** Balances stacked, with the debt that lasts longest at the bottom. */
function balanceChart({ debts, currency }: Outlook) {
  const series = debts.toSorted((a, b) => b.points.length - a.points.length);
  const dates = [...new Set(series.flatMap(({ points }) => points.map(({ date }) => date)))].sort();
  const months = dates.map((date) => {
    const owed = series.map(({ debt, name, points }) => ({
      date,
      debt,
      name,
      balance: points.findLast((point) => point.date <= date)?.balance ?? 0,
    }));
    const lines = owed
      .filter(({ balance }) => balance > 0)
      .map(({ name, balance }) => `${name}: ${money(balance, currency)}`);
    return {
      date,
      owed,
      total: owed.reduce((sum, { balance }) => sum + balance, 0),
      title: [month(date), ...lines].join("\n"),
    };
  });
  return timeline(currency, [
    areaY(
      months.flatMap(({ owed }) => owed),
      { x: dateOf, y: "balance", z: "debt", fill: ({ debt }) => colorOf(debt), fillOpacity: 0.85 },
    ),
    tip(months, pointerX({ x: dateOf, y: "total", title: "title", ...tipStyle })),
  ]);
}
