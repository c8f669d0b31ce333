import { count } from "@/components/format";
import type { Comparison, Contrast, Difference, Measure } from "./queries";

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

/** The group that the sentence leads with. If every persona was routed differently, that is the group of all. */
const leadingGroup = ({ groups, among }: Contrast) =>
  groups.find((group) => group.among === among) ?? groups.find((group) => group.among === "all");

/** Names the group and the n of a figure of the leading group. The n leaves out those whose measure is unknown. */
export const leadingWords = (contrast: Contrast, n: number) =>
  `${leadingGroup(contrast)?.label ?? "all personas"}, n = ${count(n)}`;
