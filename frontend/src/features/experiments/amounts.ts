import { cost, duration, none, unknown } from "@/components/format";
import type { Comparison, Difference, Measure } from "./queries";

type Unit = Measure["unit"];
type Maybe = number | null | undefined;

/** Formats a number. A small one keeps two significant digits, so that it does not read as 0. */
const decimal = (value: number, maximumFractionDigits: number) =>
  value.toLocaleString(
    "en-US",
    value < 10 ** (1 - maximumFractionDigits) ? { maximumSignificantDigits: 2 } : { maximumFractionDigits },
  );

const writers: Record<Unit, (size: number) => string> = {
  usd: cost,
  seconds: duration,
  share: (size) => `${decimal(100 * size, 1)}%`,
  tokens: (size) => decimal(size, 0),
  bytes: (size) => `${decimal(size, 0)} B`,
  points: (size) => decimal(size, 1),
  count: (size) => decimal(size, 2),
  number: (size) => decimal(size, 2),
};

export const amount = (value: Maybe, unit: Unit) =>
  value == null ? unknown : `${value < 0 ? "−" : ""}${writers[unit](Math.abs(value))}`;

const plus = (value: Maybe) => (value && value > 0 ? "+" : "");

/** Writes a difference. That of two shares is in points, because "−5%" would read as a relative change. */
export const signed = (value: Maybe, unit: Unit) =>
  plus(value) + (unit === "share" && value != null ? `${amount(100 * value, "points")} pts` : amount(value, unit));

export const relativeChange = (share: number) => plus(share) + amount(share, "share");

export const range = (low: Maybe, high: Maybe, unit: Unit) =>
  low == null || high == null ? none : `${signed(low, unit)} to ${signed(high, unit)}`;

export const measureOf = ({ measures }: Comparison, name: string): Measure =>
  measures.find((measure) => measure.name === name) ?? {
    name,
    label: name,
    kind: "process",
    unit: "number",
    lower_is_better: false,
    shown: false,
  };

/** Returns a measure's label for use inside a sentence. A user's own label keeps its capitals. */
export const named = ({ label, own }: Measure) => (own ? `“${label}”` : label.toLowerCase());

export const differenceOf = (
  { differences }: Comparison,
  pipeline: string,
  measure: string,
  among: Difference["among"],
) => differences.find((d) => d.pipeline === pipeline && d.measure === measure && d.among === among);

export const groupName = (among: Difference["among"]) =>
  among === "all" ? "all personas" : "the personas routed differently";
