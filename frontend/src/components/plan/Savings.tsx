import { areaY, lineY, pointerX, ruleX, tip } from "@observablehq/plot";
import { useMemo, useState } from "react";
import type { Schemas } from "@/api/client";
import { count, money, month } from "@/components/format";
import { Chart } from "@/components/ui/Chart";
import { Select } from "@/components/ui/Field";
import { Section } from "@/components/ui/Page";
import { Swatch, seriesColor } from "@/components/ui/Swatch";
import type { PlanData } from "./page";
import { dateOf, timeline, tipStyle } from "./timeline";

type Band = Schemas["FinanceBand"];

const color = seriesColor(0);
const horizons = [5, 10, 20];

const yearsBetween = (from: Band, to: Band) => dateOf(to).getUTCFullYear() - dateOf(from).getUTCFullYear();

/** Three figures are as many as a simulation can vouch for. */
const roughly = (amount: number) => Number(amount.toPrecision(3));

export function Savings({ page: { outlook, baseline_outlook } }: { page: PlanData }) {
  const [years, setYears] = useState(Number.POSITIVE_INFINITY);
  const { savings, currency } = outlook;
  const [first, end] = [savings[0], savings.at(-1)];

  const { last, options } = useMemo(() => {
    const bands = savings.filter((band) => first && yearsBetween(first, band) <= years);
    const last = bands.at(-1);
    const baseline = baseline_outlook?.savings.filter(({ date }) => last && date <= last.date) ?? [];
    const amount = (value: number) => money(roughly(value), currency);
    const title = ({ date, p10, p50, p90 }: Band) =>
      `${month(date)}\nMiddle outcome: ${amount(p50)}\n8 in 10: ${amount(p10)} to ${amount(p90)}`;
    const options = timeline(currency, [
      areaY(bands, { x: dateOf, y1: "p10", y2: "p90", fill: color, fillOpacity: 0.13 }),
      areaY(bands, { x: dateOf, y1: "p25", y2: "p75", fill: color, fillOpacity: 0.2 }),
      lineY(baseline, { x: dateOf, y: "p50", stroke: "var(--color-muted)", strokeDasharray: "4 4", strokeWidth: 1.25 }),
      lineY(bands, { x: dateOf, y: "p50", stroke: color, strokeWidth: 2.25 }),
      ruleX(bands, pointerX({ x: dateOf, stroke: "var(--color-line-strong)" })),
      tip(bands, pointerX({ x: dateOf, y: "p50", title, ...tipStyle })),
    ]);
    return { last, options };
  }, [savings, first, baseline_outlook, currency, years]);

  if (!first || !end || !last) {
    return (
      <Section
        title="Savings over time"
        lead="Nothing can be projected until income is known. Give it under “Facts and assumptions”."
      />
    );
  }
  const [low, middle, high] = [last.p10, last.p50, last.p90].map((value) => money(roughly(value), currency));
  const sentence = `By ${month(last.date)}, savings come to about ${middle} in today's money; 8 in 10 simulated futures end between ${low} and ${high}.`;
  const horizon = (
    <Select
      aria-label="Years shown"
      className="print:hidden"
      value={years}
      onChange={(event) => setYears(Number(event.target.value))}
    >
      {horizons
        .filter((span) => span < yearsBetween(first, end))
        .map((span) => (
          <option key={span} value={span}>
            Next {span} years
          </option>
        ))}
      <option value={Number.POSITIVE_INFINITY}>Until {end.date.slice(0, 4)}</option>
    </Select>
  );
  return (
    <Section title="Savings over time" lead={sentence} actions={horizon}>
      <Chart label={sentence} height={270} options={options} />
      <ul className="flex flex-wrap gap-x-5 gap-y-1 text-xs text-muted *:flex *:items-center *:gap-1.5">
        <li>
          <span className="w-4 border-t-2" style={{ borderColor: color }} /> Middle outcome
        </li>
        <li>
          <Swatch color={color} opacity={0.4} /> Half of futures
        </li>
        <li>
          <Swatch color={color} opacity={0.18} /> 8 in 10 of {count(outlook.paths)} futures
        </li>
        {baseline_outlook && (
          <li>
            <span className="w-4 border-t border-dashed border-muted" /> The baseline's middle outcome
          </li>
        )}
      </ul>
    </Section>
  );
}
