/** Converts a simple condition between its three forms: an expression, the form's parts, and a sentence. */

import { words } from "@/components/format";
import type { Fact } from "./queries";

export type Condition = { fact: Fact; comparison: string; value: string };

const nilComparisons = { "== nil": "is not stated", "!= nil": "is stated" };

/**
 * Returns the comparisons that suit a fact.
 * Each key is what follows the fact in an expression, and its value is a label.
 */
export function comparisonsOf({ type, choices }: Fact): Record<string, string> {
  if (type === "boolean") return { "": "is true", "== false": "is false", ...nilComparisons };
  if (type === "number")
    return {
      ">": "is over",
      ">=": "is at least",
      "<": "is under",
      "<=": "is at most",
      "==": "is",
      "!=": "is not",
      ...nilComparisons,
    };
  return { "==": "is", "!=": "is not", ...(!choices && { contains: "contains" }), ...nilComparisons };
}

export const takesValue = (comparison: string) => /^([<>=!]+|contains)$/.test(comparison);

export const isComparable = ({ type }: Fact) => ["boolean", "number", "string"].includes(type);

export function expressionOf({ fact, comparison, value }: Condition): string {
  const operand = fact.type === "number" ? value : JSON.stringify(value);
  return [fact.expression, comparison, takesValue(comparison) && operand].filter(Boolean).join(" ");
}

/** Splits an expression into a fact, a comparison and a value. It returns undefined for anything more complex. */
export function conditionIn(expression: string, facts: Fact[]): Condition | undefined {
  const [, not, name, rest = ""] = expression.trim().match(/^(!?)([\p{L}\p{N}_.()]+)\s*(.*)$/su) ?? [];
  const fact = facts.find((fact) => fact.expression === name && isComparable(fact));
  if (!fact) return undefined;
  if (not) return fact.type === "boolean" && !rest ? { fact, comparison: "== false", value: "" } : undefined;
  const comparisons = comparisonsOf(fact);
  if (Object.hasOwn(comparisons, rest)) return { fact, comparison: rest, value: "" };
  const [, comparison = "", operand = ""] = rest.match(/^([<>=!]+|contains)\s*(.*)$/s) ?? [];
  if (!comparison || !(comparison in comparisons)) return undefined;
  const value = fact.type === "number" ? operand.match(numberLiteral)?.[0] : stringIn(operand);
  return value === undefined ? undefined : { fact, comparison, value };
}

/** Matches the numbers that a number field can show. */
const numberLiteral = /^-?(\d+|\d*\.\d+)(e[+-]?\d+)?$/i;

/** Reads a quoted string, if it is spelled exactly as `expressionOf` would write it. */
function stringIn(operand: string): string | undefined {
  try {
    const value = String(JSON.parse(operand));
    return JSON.stringify(value) === operand ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Names a fact for people. For example, "len(heuristics(profiler))" becomes "Number of heuristics". */
export function nameOf({ expression, step }: Fact): string {
  const [, counted] = expression.match(/^len\((.*)\)$/) ?? [];
  const own = (counted ?? expression).replace(`(${step})`, "").replace(`${step}.`, "").replaceAll(".", ": ");
  return words(counted ? `number of ${own}` : own);
}

export const sentenceOf = ({ fact, comparison, value }: Condition) =>
  [nameOf(fact), comparisonsOf(fact)[comparison], takesValue(comparison) && value].filter(Boolean).join(" ");
