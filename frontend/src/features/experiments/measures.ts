import type { Comparison, Difference, Measure } from "./queries";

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
