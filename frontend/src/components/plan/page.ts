import type { Schemas } from "@/api/client";
import { seriesColor } from "@/components/ui/Swatch";

export type PlanData = Schemas["PlannerPage"];
export type Plan = Schemas["FinancePlan"];
export type Outlook = Schemas["FinanceOutlook"];
type Line = Schemas["FinanceLine"];

/** The broad uses of a month's money, in the order in which they are shown. */
export const uses = [
  { name: "Needs", color: seriesColor(2) },
  { name: "Wants", color: seriesColor(3) },
  { name: "Debts", color: seriesColor(1) },
  { name: "Saving", color: seriesColor(4) },
  { name: "Investing", color: seriesColor(0) },
] as const;

/** For each kind of budget line: its broad use, and one name for it, since plans word their lines differently. */
export const lineKinds: Record<Line["kind"], { use: (typeof uses)[number]["name"]; name: string }> = {
  needs: { use: "Needs", name: "Needs" },
  wants: { use: "Wants", name: "Wants" },
  debt: { use: "Debts", name: "Debt payments" },
  starter_buffer: { use: "Saving", name: "Starter buffer" },
  emergency_fund: { use: "Saving", name: "Emergency fund" },
  goal: { use: "Saving", name: "Saving for goals" },
  workplace_plan: { use: "Investing", name: "Workplace plan" },
  solo_plan: { use: "Investing", name: "Solo 401(k) or SEP IRA" },
  roth_ira: { use: "Investing", name: "Roth IRA" },
  traditional_ira: { use: "Investing", name: "Traditional IRA" },
  hsa: { use: "Investing", name: "HSA" },
  investing: { use: "Investing", name: "Other investing" },
};

export const shareOf = (lines: Line[]) => lines.reduce((sum, line) => sum + line.share, 0);

/** Returns the sum of some lines, or null if any amount is unknown. */
export function amountOf(lines: Line[]): number | null {
  const sum = lines.reduce((total, line) => total + (line.monthly_amount ?? Number.NaN), 0);
  return Number.isNaN(sum) ? null : sum;
}

/**
 * Formats a chance. It never says 0% or 100%, because a simulation cannot show that anything is impossible or certain.
 */
export function chance(share: number): string {
  if (share > 0.99) return "over 99%";
  return share < 0.01 ? "under 1%" : `${Math.round(share * 100)}%`;
}

/** Returns the verb for reaching a goal of this kind. */
export const reachedWords = (kind: string) => ({ pay_off_debt: "paid off", retire: "invested" })[kind] ?? "saved";

/** Adds each item's index to it. Findings refer to a plan's items by their indexes. */
export const indexed = <T>(items: T[]) => items.map((item, index) => ({ ...item, index }));

/** Rounds to three significant digits, which is as precise as a simulation can be. */
export const toThreeDigits = (amount: number) => Number(amount.toPrecision(3));
