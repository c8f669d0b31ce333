import { money, percent } from "@/components/format";
import { Section } from "@/components/ui/Page";
import { Swatch } from "@/components/ui/Swatch";
import { FindingsAt } from "./Findings";
import { amountOf, indexed, lineKinds, type PlanData, shareOf, uses } from "./page";
import { Ring } from "./Ring";

export function Budget({ page: { plan, outlook } }: { page: PlanData }) {
  const groups = uses
    .map((use) => {
      const lines = indexed(plan.budget).filter(({ kind }) => lineKinds[kind].use === use.name);
      return { ...use, lines, size: shareOf(lines) };
    })
    .filter(({ lines }) => lines.length > 0);
  const priced = plan.budget.some((line) => line.monthly_amount !== null);

  if (groups.length === 0) {
    return (
      <Section title="Where each month's money goes" lead="The plan has no budget.">
        <FindingsAt at="/budget" />
      </Section>
    );
  }
  return (
    <Section
      title="Where each month's money goes"
      lead={!priced && "The plan gives shares of take-home pay, not amounts."}
    >
      <div className="flex flex-wrap items-start justify-center gap-x-10 gap-y-5">
        <div className="flex flex-wrap items-center justify-center gap-x-6 gap-y-4">
          <Ring parts={groups}>
            <p className="text-xl font-semibold tracking-tight">
              {priced ? money(amountOf(plan.budget), outlook.currency) : percent(shareOf(plan.budget))}
            </p>
            <p className="text-xs text-muted">{priced ? "a month" : "of take-home pay"}</p>
          </Ring>
          <ul className="w-32 space-y-1">
            {groups.map(({ name, color, size }) => (
              <li key={name} className="flex items-center gap-2">
                <Swatch color={color} /> {name} <span className="ml-auto text-muted tabular-nums">{percent(size)}</span>
              </li>
            ))}
          </ul>
        </div>
        <div className="grow basis-72">
          <table className="data-table">
            <thead>
              <tr>
                <th className="w-full">Use</th>
                <th className="text-right">Share</th>
                {priced && <th className="pl-10 text-right whitespace-nowrap">A month</th>}
              </tr>
            </thead>
            <tbody>
              {groups.flatMap(({ lines, color }) =>
                lines.map(({ index, category, share, monthly_amount }) => (
                  <tr key={index}>
                    <th scope="row" className="space-y-1.5">
                      <p className="flex items-baseline gap-2.5">
                        <Swatch color={color} /> {category}
                      </p>
                      <FindingsAt at={`/budget/${index}`} />
                    </th>
                    <td className="text-right text-muted">{percent(share)}</td>
                    {priced && <td className="text-right">{money(monthly_amount, outlook.currency)}</td>}
                  </tr>
                )),
              )}
            </tbody>
            <tfoot className="**:font-semibold">
              <tr>
                <th scope="row">Total</th>
                <td className="text-right">{percent(shareOf(plan.budget))}</td>
                {priced && <td className="text-right">{money(amountOf(plan.budget), outlook.currency)}</td>}
              </tr>
            </tfoot>
          </table>
        </div>
      </div>
      <FindingsAt at="/budget" />
    </Section>
  );
}
