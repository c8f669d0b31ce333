import { count, words } from "@/components/format";
import type { Profile } from "@/components/plan/facts";
import { sameOrUnset } from "@/components/same";
import { leaves } from "@/components/trace/leaves";
import { isRecord } from "@/components/ui/Value";

const longestValue = 40;
const mostValues = 6;

const assumptions: Record<keyof NonNullable<Profile["assumptions"]>, string> = {
  state_tax_percent: "state tax",
  return_percent: "yearly return after inflation",
  withdrawal_percent: "withdrawal rate",
  emergency_months: "emergency fund, in months,",
  retirement_age: "retirement age",
  down_payment_percent: "down payment",
  monthly_spending: "spending a month",
  monthly_take_home: "take-home pay a month",
  monthly_social_security: "Social Security a month",
  monthly_health_cover: "health cover a month",
  age: "age",
};

function valueWords(value: unknown, unit: string) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return JSON.stringify(value);
  // A year takes no comma, and an edit is never rounded.
  return (Number.isInteger(value) && Math.abs(value) >= 10_000 ? count(value) : String(value)) + unit;
}

/** The path "debts.0.apr_percent" reads "debts 1 apr". */
const pathWords = (path: string) =>
  path
    .replace(/_percent$/, "")
    .split(".")
    .map((key) =>
      /^\d+$/.test(key) ? Number(key) + 1 : words(key).replace(/^.(?![A-Z])/, (first) => first.toLowerCase()),
    )
    .join(" ");

/** Says what an edit of an output's fields changed, value by value. It says nothing if that would be hard to read. */
export function editWords(before: unknown, edit: unknown): string | undefined {
  if (!isRecord(edit)) return undefined;
  const changed = Object.entries(edit)
    .flatMap(([field, value]) => leaves(Object(before)[field], value, field))
    .filter(({ theirs, ours }) => !sameOrUnset(theirs, ours));
  const isLong = (value: unknown) => JSON.stringify(value ?? null).length > longestValue;
  if (
    changed.length === 0 ||
    changed.length > mostValues ||
    changed.some(({ theirs, ours }) => isLong(theirs) || isLong(ours))
  ) {
    return undefined;
  }
  const sentences = changed.map(({ path, theirs, ours }) => {
    const [field, name] = path.split(".");
    const assumed = field === "assumptions" && Object.entries(assumptions).find(([key]) => key === name)?.[1];
    const shown = (value: unknown) =>
      value == null ? (assumed ? "the default" : "unknown") : valueWords(value, path.endsWith("_percent") ? "%" : "");
    return `${assumed ? `the assumed ${assumed}` : pathWords(path)} is ${shown(ours)}, in place of ${shown(theirs)}`;
  });
  return sentences.join("; ");
}
