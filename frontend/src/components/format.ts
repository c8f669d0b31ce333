/**
 * Numbers and names as people read them. What is not known reads "unknown", never 0.
 * P-values and missing intervals are written as in the terminal and the reports (backend/report/number).
 */

export const unknown = "unknown";

/** Stands for an interval or a test that the data cannot give, as when all differences are equal. */
export const none = "none";

type Maybe<T> = T | null | undefined;

// Formats are cached, because creating one takes a hundred times as long as using it, and lists show hundreds of
// numbers.
const numberFormats = new Map<string, Intl.NumberFormat>();
const momentFormat = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeStyle: "short" });

function number(value: Maybe<number>, options: Intl.NumberFormatOptions): string {
  if (value == null) return unknown;
  const key = JSON.stringify(options);
  const format = numberFormats.get(key) ?? new Intl.NumberFormat("en-US", { ...options, signDisplay: "negative" });
  numberFormats.set(key, format);
  return format.format(value).replace("-", "−");
}

/** A number with exactly so many decimals. */
export const fixed = (value: Maybe<number>, decimals: number) =>
  number(value, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

export function pValue(p: Maybe<number>): string {
  if (p == null) return none;
  return p < 0.001 ? "< 0.001" : fixed(p, 3);
}

export const count = (value: Maybe<number>) => number(value, { maximumFractionDigits: 2 });

export const percent = (share: Maybe<number>) =>
  number(share, { style: "percent", maximumFractionDigits: share && Math.abs(share) < 0.01 ? 1 : 0 });

/** What calls cost, in US dollars. A fraction of a cent keeps its digits. */
export const cost = (usd: Maybe<number>, decimals = 2) =>
  number(usd, {
    style: "currency",
    currency: "USD",
    maximumFractionDigits: decimals,
    ...(usd && Math.abs(usd) < 0.1 && { minimumSignificantDigits: 2, maximumSignificantDigits: 3 }),
  });

/** A household's money. Without a valid ISO code, the amount stands alone. */
export const money = (amount: Maybe<number>, currency: string, notation?: "compact") =>
  number(amount, {
    ...(/^[a-z]{3}$/i.test(currency) && { style: "currency", currency }),
    notation,
    minimumFractionDigits: 0,
    maximumFractionDigits: notation ? 1 : 0,
  });

export function duration(seconds: Maybe<number>): string {
  if (seconds == null) return unknown;
  const size = Math.abs(seconds);
  if (size > 0 && size < 0.001) return "under 1 ms";
  if (size > 0 && size < 1) return `${count(Math.round(seconds * 1000))} ms`;
  const [value, unit] = size < 120 ? [seconds, "s"] : size < 7200 ? [seconds / 60, "min"] : [seconds / 3600, "h"];
  return `${number(value, { maximumFractionDigits: 1 })} ${unit}`;
}

/** "2031-04" as "Apr 2031". Anything else that a model wrote is shown as written. */
export function month(yearMonth: Maybe<string>): string {
  if (!yearMonth || !/^\d{4}-(0[1-9]|1[0-2])$/.test(yearMonth)) return yearMonth || unknown;
  return new Date(yearMonth).toLocaleDateString("en-US", { month: "short", year: "numeric", timeZone: "UTC" });
}

export const moment = (iso: string) => momentFormat.format(new Date(iso));

export const plural = (n: number, one: string, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;

export const list = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** "goal_optimizer" as "Goal optimizer". */
export const words = (name: string) =>
  capitalized(name.replaceAll("_", " ").replace(/\b(fire|hsa|ira|usd)\b/g, (short) => short.toUpperCase()));

export const modelName = (model: string) => (model === "builtin" ? "Built-in planner" : model);

/** The signed change from one figure to another, which is unknown if either is. */
export function change(from: Maybe<number>, to: Maybe<number>, format: (size: number) => string): string {
  if (from == null || to == null) return unknown;
  const size = format(Math.abs(to - from));
  return size === format(0) ? "same" : `${to < from ? "−" : "+"}${size}`;
}
