/** Keeps a rule's reason true while its condition is edited. */

import { conditionIn, sentenceOf } from "./conditions";
import type { Fact } from "./queries";

export type Rule = { when: string; reason: string };

const numberWords = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const inCondition = /(?<![\p{L}\d_.])\d+(?:\.\d+)?/gu;
const inReason = new RegExp(
  String.raw`\{\{.*?\}\}|(?<![\p{L}\d_.])(?:\d+(?:,\d{3})*(?:\.\d+)?k?|${numberWords.join("|")})(?![\p{L}\d_])%?`,
  "giu",
);

export function sentenceFor(when: string, facts: Fact[]) {
  const condition = conditionIn(when, facts);
  return condition ? sentenceOf(condition) : "";
}

/** Reports whether two conditions differ in more than their numbers. */
export const asksOtherwise = (a: string, b: string) => {
  const bare = (when: string) => when.replace(inCondition, "").replace(/\s/g, "");
  return bare(a) !== bare(b);
};

/** Returns the reason for a rule's next condition. One that the user wrote keeps her words, and gets the new numbers. */
export function reasonFor({ when, reason }: Rule, next: string, facts: Fact[]): string {
  if (reason === sentenceFor(when, facts)) return sentenceFor(next, facts);
  const [before, after] = [when, next].map((text) => (text.match(inCondition) ?? []).map(Number)) as [
    number[],
    number[],
  ];
  if (before.length !== after.length) return reason;
  // Each number of the condition is looked for once, so "Under 3, with 3 pets" keeps its pets.
  const unused: (number | undefined)[] = [...before];
  return reason.replace(inReason, (written) => {
    const [stated, unit] = [numberIn(written), written.endsWith("%") ? "%" : ""];
    const scale = unit && !unused.includes(stated) ? 100 : 1; // "30%" may stand for 0.3
    const i = unused.indexOf(stated / scale);
    if (i < 0) return written;
    unused[i] = undefined;
    if (after[i] === before[i]) return written;
    const useGrouping = /[,k]/i.test(written);
    return ((after[i] as number) * scale).toLocaleString("en-US", { useGrouping, maximumFractionDigits: 10 }) + unit;
  });
}

function numberIn(written: string) {
  const word = numberWords.indexOf(written.toLowerCase());
  return word >= 0 ? word : Number(written.replace(/[,%]/g, "").replace(/k$/i, "e3"));
}
