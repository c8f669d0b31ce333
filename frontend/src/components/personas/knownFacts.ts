import type { Facts } from "@/api/personas";
import { money, plural } from "@/components/format";

/** A persona's known facts in a few words each, so that a misread column shows. */
export function knownFacts(facts: Facts = {}): string[] {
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
  ].flat();
}
