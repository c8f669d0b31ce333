import { type Labels, openLabels } from "@/api/personas";
import { money, plural } from "@/components/format";

/** Writes each of a persona's labels in a few words, so that a misread column shows. */
export function describeLabels(facts: Labels = {}): string[] {
  const said = <T>(value: T | null | undefined, words: (value: T) => string) => (value == null ? [] : [words(value)]);
  const dollars = (noun: string) => (amount: number) => `${money(amount, "USD")} ${noun}`;
  return [
    said(facts.age, (age) => `age ${age}`),
    said(facts.annual_gross_income, dollars("a year")),
    said(facts.cash_savings, dollars("in cash")),
    said(facts.total_debt, dollars("of debt")),
    said(facts.dependents, (n) => plural(n, "dependent")),
    said(facts.gig_worker, (is) => (is ? "gig worker" : "no gig work")),
    said(facts.fire_goal, (has) => (has ? "FIRE goal" : "no FIRE goal")),
    describeOpenLabels(facts),
  ].flat();
}

const longestShown = 60;

export function describeOpenLabels(labels?: Labels): string[] {
  return openLabels(labels).map(([name, value]) => {
    const text = typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
    return `${name}: ${text.length > longestShown ? `${text.slice(0, longestShown)}…` : text}`;
  });
}
