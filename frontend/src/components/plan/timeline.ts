import { gridY, type PlotOptions } from "@observablehq/plot";
import { money } from "@/components/format";

export const dateOf = ({ date }: { date: string }) => new Date(date);

/** Returns the margins and axes that the charts of money over time share. */
export function timeline(currency: string, marks: PlotOptions["marks"] = []): PlotOptions {
  return {
    marginLeft: 48,
    marginRight: 12,
    marginTop: 12,
    marginBottom: 36,
    x: { type: "utc", interval: "month", label: null, tickSize: 0, tickPadding: 8, tickSpacing: 90 },
    y: {
      label: null,
      zero: true,
      nice: true,
      ticks: 4,
      tickSize: 0,
      tickFormat: (amount) => money(amount, currency, "compact"),
    },
    marks: [gridY({ ticks: 4, stroke: "var(--color-line)", strokeOpacity: 1 }), ...marks],
  };
}

export const tipStyle = { stroke: "var(--color-line-strong)", fontSize: 12, lineHeight: 1.35 };
