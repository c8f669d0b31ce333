/**
 * Numbers and names as people read them. What is not known reads "unknown", never 0.
 * Figures read as in the terminal and the reports: the tests of both read backend/report/number/testdata/cases.json.
 */

import type { Schemas } from "@/api/client";

export const unknown = "unknown";

/** Stands for an interval or a test that the data cannot give, as when all differences are equal. */
export const none = "none";

type Maybe<T> = T | null | undefined;

// Formats are cached, because creating one takes a hundred times as long as using it, and lists show hundreds of
// numbers.
const numberFormats = new Map<string, Intl.NumberFormat>();
const momentFormat = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeStyle: "short" });

function number(value: Maybe<number>, options: Intl.NumberFormatOptions): string {
  if (value == null || !Number.isFinite(value)) return unknown;
  const key = JSON.stringify(options);
  const format = numberFormats.get(key) ?? new Intl.NumberFormat("en-US", { ...options, signDisplay: "negative" });
  numberFormats.set(key, format);
  return format.format(value).replace("-", "−");
}

/** A number with exactly so many decimals. */
export const fixed = (value: Maybe<number>, decimals: number) =>
  number(value, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/** A number with at most so many decimals. */
export const rounded = (value: Maybe<number>, decimals: number) => number(value, { maximumFractionDigits: decimals });

/** Like `rounded`, but adds decimals until two digits show, so that a small value never reads as 0. */
export function significant(value: Maybe<number>, decimals: number): string {
  const mostDecimals = 9; // below this, a value is the rounding error of a sum
  const needed = value ? 1 - Math.floor(Math.log10(Math.abs(value))) : 0;
  return rounded(value, Math.min(Math.max(decimals, needed), mostDecimals));
}

/** Puts a unit around a written figure, inside its sign. */
function withUnit(before: string, figure: string, after: string): string {
  if (figure === unknown) return unknown;
  const sign = figure.startsWith("−") ? "−" : "";
  return sign + before + figure.slice(sign.length) + after;
}

export function pValue(p: Maybe<number>): string {
  if (p == null) return none;
  return p < 0.001 ? "< 0.001" : fixed(p, 3);
}

export const count = (value: Maybe<number>) => significant(value, 2);

/** A fraction as a whole percentage: "13%". */
export const percent = (fraction: Maybe<number>) => withUnit("", fixed(fraction && 100 * fraction, 0), "%");

/** A fraction as a percentage with one decimal: "12.5%". */
const share = (fraction: Maybe<number>) => withUnit("", significant(fraction && 100 * fraction, 1), "%");

/** What calls cost, in US dollars: "$12.50". An amount under ten cents keeps two digits: "$0.0031". */
export function cost(usd: Maybe<number>): string {
  const roundsToTenCents = 0.0995;
  const isSmall = Math.abs(usd ?? 0) < roundsToTenCents;
  return withUnit("$", isSmall ? significant(usd, 2) : fixed(usd, 2), "");
}

/** A provider's price, which keeps the decimals that it was given with: "$0.3125". */
export const unitPrice = (usd: Maybe<number>) =>
  number(usd, { style: "currency", currency: "USD", maximumFractionDigits: 6 });

/** A measured time: "1.25 s". */
export const duration = (seconds: Maybe<number>) => withUnit("", significant(seconds, 2), " s");

/** An expected wait, in the unit that suits its length. */
export function wait(seconds: number): string {
  if (seconds < 120) return duration(Math.ceil(seconds));
  return seconds < 7200 ? `${rounded(seconds / 60, 1)} min` : `${rounded(seconds / 3600, 1)} h`;
}

type Unit = Schemas["ComparisonMeasure"]["unit"];

const unitFormats: Record<Unit, (value: Maybe<number>) => string> = {
  usd: cost,
  dollars: (value) => withUnit("$", significant(value, 0), ""),
  seconds: duration,
  share,
  tokens: (value) => significant(value, 0),
  bytes: (value) => withUnit("", significant(value, 0), " B"),
  points: (value) => significant(value, 1),
  count,
  number: count,
};

/** A measure's value, in its unit. */
export const amount = (value: Maybe<number>, unit: Unit) => unitFormats[unit](value);

/** Returns a format for differences, which puts a plus sign before a value that reads as more than zero. */
export const withSign = (format: (value: Maybe<number>) => string) => (value: Maybe<number>) => {
  const written = format(value);
  return value != null && value > 0 && written !== format(0) ? `+${written}` : written;
};

const percentagePoints = (fraction: Maybe<number>) => withUnit("", significant(fraction && 100 * fraction, 1), " pts");

/** The format of a difference. That of two shares is in points, because "−5%" would read as a relative change. */
export const differenceIn = (unit: Unit) => (unit === "share" ? percentagePoints : unitFormats[unit]);

/** A difference in a measure, with its sign. */
export const signed = (value: Maybe<number>, unit: Unit) => withSign(differenceIn(unit))(value);

export const relativeChange = withSign(share);

/** The interval of a difference. */
export const range = (low: Maybe<number>, high: Maybe<number>, unit: Unit) =>
  low == null || high == null ? none : `${signed(low, unit)} to ${signed(high, unit)}`;

/** A household's money. Without a valid ISO code, the amount stands alone. */
export const money = (value: Maybe<number>, currency: string, notation?: "compact") =>
  number(value, {
    ...(/^[a-z]{3}$/i.test(currency) && { style: "currency", currency }),
    notation,
    minimumFractionDigits: 0,
    maximumFractionDigits: notation ? 1 : 0,
  });

/** "2031-04" as "Apr 2031". Anything else that a model wrote is shown as written. */
export function month(yearMonth: Maybe<string>): string {
  if (!yearMonth || !/^\d{4}-(0[1-9]|1[0-2])$/.test(yearMonth)) return yearMonth || unknown;
  return new Date(yearMonth).toLocaleDateString("en-US", { month: "short", year: "numeric", timeZone: "UTC" });
}

export const moment = (iso: string) => momentFormat.format(new Date(iso));

export const plural = (n: number, one: string, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;

/** What follows a cost that leaves out some attempts. */
export const unknownAttempts = (attempts: Maybe<number>) =>
  attempts ? `and ${plural(attempts, "attempt")} of unknown cost, such as time-outs` : undefined;

export const list = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** "goal_optimizer" as "Goal optimizer". */
export const words = (name: string) =>
  capitalized(name.replaceAll("_", " ").replace(/\b(fire|hsa|ira|usd)\b/g, (short) => short.toUpperCase()));

export const modelName = (model: string) => (model === "builtin" ? "Built-in planner" : model || "unknown model");

/** The signed change from one figure to another, which is unknown if either is. */
export function change(from: Maybe<number>, to: Maybe<number>, format: (size: number) => string): string {
  if (from == null || to == null) return unknown;
  const size = format(Math.abs(to - from));
  return size === format(0) ? "same" : `${to < from ? "−" : "+"}${size}`;
}
