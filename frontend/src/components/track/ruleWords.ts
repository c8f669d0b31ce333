/** Puts a rule, and the values that it read, into words. */

import type { Schemas } from "@/api/client";
import { count, unknown, words } from "@/components/format";
import { isRecord } from "@/components/ui/Value";

type Rule = Pick<Schemas["OrchestratorRule"], "when" | "values">;

const longestList = 3;

/** A value on one line. */
export function brief(value: unknown): string {
  if (value == null) return unknown;
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return value.toLocaleString("en-US", { maximumSignificantDigits: 10 });
  if (isRecord(value)) return String(value.name ?? value.id ?? JSON.stringify(value));
  if (!Array.isArray(value)) return String(value);
  const more = value.length - longestList;
  if (more > 1) return `${brief(value.slice(0, longestList))} and ${count(more)} more`;
  return value.map(brief).join(", ") || "none";
}

const path = /^[\p{L}\d_]+(\??\.[\p{L}\d_]+)*$/u;

/** Names a fact without the step that it comes from. A fact that is more than a field or a count keeps its expression. */
function nameOf(fact: string): string {
  const [, counted] = fact.match(/^len\((.*)\)$/) ?? [];
  const inner = (counted ?? fact).replace(/^(\w+)\([\p{L}\d_]+\)/u, counted && !counted.includes(".") ? "$1" : "tool");
  if (!path.test(inner) || inner === "tool") return fact;
  const names = inner.split(/\??\./);
  const name = names.slice(names.length > 1 ? 1 : 0).join(" ");
  return words(counted ? `number of ${name}` : name);
}

const spaced = (name: string) => name.replaceAll("_", " ");

/** Names a list by its field, or by the tool that gives it. */
const listName = (fact: string) => spaced(fact.replace(/\(.*\)/, "").replace(/.*\./, ""));

/** Reads a call such as `count(checks.findings, .severity != "minor")`, and names the items that it is about. */
function itemsIn(call: string, name: string) {
  const [, list, field, test] = call.match(new RegExp(String.raw`^${name}\(([^,]+), (\.\w+)(.*)\)$`)) ?? [];
  const wanted = list && field && path.test(list) && asked(field + test, field);
  if (!wanted) return undefined;
  return { list, items: `${listName(list)} whose ${spaced(field.slice(1))} is ${wanted}` };
}

function stated(fact: string, value: unknown): string {
  if (/^len\(heuristics\(/.test(fact) && typeof value === "number")
    return value === 1 ? "1 rule of thumb applies" : `${value} rules of thumb apply`;
  const counted = itemsIn(fact, "count");
  if (counted) return `Count of ${counted.items}: ${brief(value)}`;
  const isYesOrNo = typeof value === "boolean";
  return `${nameOf(fact)}${isYesOrNo ? ":" : " is"} ${brief(value)}`;
}

const comparisons: Record<string, string> = {
  "<": "less than ",
  "<=": "at most ",
  ">": "more than ",
  ">=": "at least ",
  "==": "",
  "!=": "anything but ",
};

/** Says what a condition asks of one fact. It returns undefined if the condition is more than one comparison. */
function asked(condition: string, fact: string): string | undefined {
  if (condition === fact) return "yes";
  if (condition === `!${fact}`) return "no";
  const rest = condition.startsWith(fact) ? condition.slice(fact.length) : "";
  const [, operator = "", operand] =
    rest.match(/^\s*([<>]=?|[=!]=)\s*(-?[\d_.]+|"[^"]*"|'[^']*'|true|false|nil)$/) ?? [];
  if (!operand) return undefined;
  const constants: Record<string, unknown> = { true: true, false: false, nil: null };
  const literal = /^["']/.test(operand) ? operand.slice(1, -1) : Number(operand.replaceAll("_", ""));
  const comparison = operator === "<" && fact.startsWith("len(") ? "fewer than " : comparisons[operator];
  return comparison + brief(operand in constants ? constants[operand] : literal);
}

/** Says what a condition asks of a list. It returns undefined if the condition is about something else. */
function askedOfList(condition: string, fact: string): string | undefined {
  const [, item, not, among] = condition.match(/^"([^"]*)" (not )?in (.*)$/) ?? [];
  if (among === fact) return `The rule asks that the ${listName(fact)} ${not ? "lack" : "include"} “${item}”.`;
  const [none, any] = [itemsIn(condition, "none"), itemsIn(condition, "any")];
  if (none?.list === fact) return `The rule asks for no ${none.items}.`;
  if (any?.list === fact) return `The rule asks for one or more ${any.items}.`;
}

/** Returns a sentence for each single value that a rule read, such as "Age is 31; the rule asks for more than 60." */
export function sentencesOf({ when: written, values }: Rule): string[] {
  // A default, as in `(age ?? 0) > 60`, plays no part where the value is known.
  const when = written.replace(/(?<![\p{L}\d_])\(([^()\s]+) \?\? [^()\s]+\)/gu, (whole, fact) =>
    values?.[fact] == null ? whole : fact,
  );
  // Inside brackets or a choice, a comparison may be negated or not count, so there only the value is stated.
  const isPlain = !/(^|[^\p{L}\d_])\(|\?\s|\([^)]*(&&|\|\||\s(and|or)\s)/u.test(when);
  const conditions = isPlain ? when.split(/&&|\|\||\s(?:and|or)\s/).map((condition) => condition.trim()) : [];
  const joint = /\|\||\sor\s/.test(when) ? " or " : " and ";
  return Object.entries(values ?? {}).flatMap(([fact, value]) => {
    if (Array.isArray(value)) return askedOfList(when, fact) ?? [];
    if (isRecord(value)) return []; // a whole output makes no sentence
    const asks = conditions.flatMap((condition) => asked(condition, fact) ?? []);
    return `${stated(fact, value)}${asks.length > 0 ? `; the rule asks for ${asks.join(joint)}` : ""}.`;
  });
}
