import { areaY, dot, lineY, pointerX, ruleX, text, tip } from "@observablehq/plot";
import { useMemo, useState } from "react";
import type { Schemas } from "@/api/client";
import { count, money, month } from "@/components/format";
import { Chart } from "@/components/ui/Chart";
import { Select } from "@/components/ui/Field";
import { Section } from "@/components/ui/Page";
import { Swatch, seriesColor } from "@/components/ui/Swatch";
import { type Outlook, type PlanData, toThreeDigits } from "./page";
import { dateOf, timeline, tipStyle } from "./timeline";

type Band = Schemas["FinanceBand"];

const color = seriesColor(0);

const label = {
  x: dateOf,
  frameAnchor: "top",
  text: "name",
  lineWidth: 12,
  textOverflow: "ellipsis",
  fill: "var(--color-ink)",
} as const;

const yearOf = ({ date }: { date: string }) => Number(date.slice(0, 4));

/**
 * Returns the years at which the chart can end.
 * By default it ends soon after the last goal, because the large sums of the far future would flatten the rest.
 */
function horizons({ savings, goals }: Outlook) {
  const [first = 0, last = 0] = [savings[0], savings.at(-1)].map((band) => band && yearOf(band));
  const usual = Math.min(last, Math.max(first + 20, ...goals.map(yearOf)));
  const all = new Set([first + 5, first + 10, first + 20, usual, last].filter((year) => year <= last));
  return { usual, all: [...all].sort((a, b) => a - b) };
}

/** Returns the median at a date. It interpolates, because late in the chart the points are years apart. */
function middleAt(bands: Band[], date: string) {
  const [before, after] = [bands.findLast((band) => band.date <= date), bands.find((band) => band.date >= date)];
  if (!before || !after) return undefined;
  if (before === after) return after.p50;
  const part = (Date.parse(date) - Date.parse(before.date)) / (Date.parse(after.date) - Date.parse(before.date));
  return before.p50 + part * (after.p50 - before.p50);
}

export function Savings({ page: { outlook, baseline_outlook } }: { page: PlanData }) {
  const { usual, all } = horizons(outlook);
  const [until, setUntil] = useState(usual);
  const { savings, verdicts, currency } = outlook;

  const { last, marked, options } = useMemo(() => {
    const bands = savings.filter((band) => yearOf(band) <= until);
    const last = bands.at(-1);
    const baseline = baseline_outlook?.savings.filter(({ date }) => last && date <= last.date) ?? [];
    const reached = verdicts.flatMap(({ name, kind, date, odds }) => {
      const p50 = date && middleAt(bands, date);
      if (odds === null || !date || typeof p50 !== "number") return [];
      return { name: kind === "retire" ? "Retirement target" : name, date, p50 };
    });
    // A goal's label is to the left of its line, unless the goal is so early that the label would leave the chart.
    const early = (goal: { date: string }) => yearOf(goal) - yearOf(bands[0] ?? goal) < (until - yearOf(goal)) / 4;
    // If labels would overlap, only the first is drawn. The list of goals names them all.
    const nameLength = (until - yearOf(bands[0] ?? { date: "" })) / 5;
    const nameStart = (goal: { date: string }) => yearOf(goal) - (early(goal) ? 0 : nameLength);
    const labelled = reached.filter(
      (goal) => reached.find((other) => Math.abs(nameStart(other) - nameStart(goal)) < nameLength) === goal,
    );
    const amount = (value: number) => money(toThreeDigits(value), currency);
    const title = ({ date, p10, p50, p90 }: Band) =>
      `${month(date)}\nMiddle outcome: ${amount(p50)}\n8 in 10: ${amount(p10)} to ${amount(p90)}`;
    const options = timeline(currency, [
      areaY(bands, { x: dateOf, y1: "p10", y2: "p90", fill: color, fillOpacity: 0.13 }),
      areaY(bands, { x: dateOf, y1: "p25", y2: "p75", fill: color, fillOpacity: 0.2 }),
      lineY(baseline, { x: dateOf, y: "p50", stroke: "var(--color-muted)", strokeDasharray: "4 4", strokeWidth: 1.25 }),
      lineY(bands, { x: dateOf, y: "p50", stroke: color, strokeWidth: 2.25 }),
      ruleX(reached, { x: dateOf, stroke: "var(--color-line-strong)", strokeDasharray: "2 3" }),
      dot(reached, { x: dateOf, y: "p50", r: 4, fill: "var(--color-surface)", stroke: color, strokeWidth: 2 }),
      text(labelled.filter(early), { ...label, dx: 6, textAnchor: "start" }),
      text(
        labelled.filter((goal) => !early(goal)),
        { ...label, dx: -6, textAnchor: "end" },
      ),
      ruleX(bands, pointerX({ x: dateOf, stroke: "var(--color-line-strong)" })),
      tip(bands, pointerX({ x: dateOf, y: "p50", title, ...tipStyle })),
    ]);
    return { last, marked: reached.length > 0, options };
  }, [savings, verdicts, baseline_outlook, currency, until]);

  if (!last) {
    return (
      <Section title="Savings over time" lead="Nothing can be projected until both income and spending are known." />
    );
  }
  const [low, middle, high] = [last.p10, last.p50, last.p90].map((value) => money(toThreeDigits(value), currency));
  const sentence = `By ${month(last.date)}, savings come to about ${middle} in today's money; 8 in 10 simulated futures end between ${low} and ${high}.`;
  const horizon = (
    <Select
      aria-label="Years shown"
      className="print:hidden"
      value={until}
      onChange={(event) => setUntil(Number(event.target.value))}
    >
      {all.map((year) => (
        <option key={year} value={year}>
          Until {year}
        </option>
      ))}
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
        {marked && (
          <li>
            <span className="size-2.5 rounded-full border-2" style={{ borderColor: color }} /> When a goal is reached
          </li>
        )}
        {baseline_outlook && (
          <li>
            <span className="w-4 border-t border-dashed border-muted" /> The baseline's middle outcome
          </li>
        )}
      </ul>
    </Section>
  );
}
