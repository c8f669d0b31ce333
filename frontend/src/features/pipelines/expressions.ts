/** Finds and rewrites the names in expressions, as text. */

import { isRecord } from "@/components/ui/Value";

export type Rewrite = (expression: string) => string;

const expressionKeys = /^(when|until|check|value|reads|result|tool|must|skip_if|back_to|may_lack|computed\w*)$/;
const templateKeys = /^(reason|goal|approval)$/;

/** Rewrites the expressions in a text that stands under a key. */
export function rewriteText(key: string, text: string, rewrite: Rewrite): string {
  if (expressionKeys.test(key)) return rewrite(text);
  return templateKeys.test(key) ? text.replace(/(?<=\{\{).*?(?=\}\})/g, rewrite) : text;
}

/** Rewrites the expressions in the value of a step's key. The steps inside a group are not entered. */
export function rewriteValue(key: string, value: unknown, rewrite: Rewrite): unknown {
  if (typeof value === "string") return rewriteText(key, value, rewrite);
  if (!expressionKeys.test(key) && key !== "model") return value;
  if (Array.isArray(value)) return value.map((item) => rewriteValue(key, item, rewrite));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([inner, its]) => [inner, rewriteValue(inner, its, rewrite)]));
}

const quoted = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const letter = String.raw`[\p{L}\p{N}_]`;
const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Replaces each match of a pattern that does not stand inside quotes. */
function replaceCode(expression: string, pattern: string, replacement: (match: string) => string) {
  return expression.replace(new RegExp(`(${pattern})|${quoted}`, "gu"), (whole, match?: string) =>
    match === undefined ? whole : replacement(match),
  );
}

/** Matches a name that is read as a variable: not a field, not a tool that is called, and not an object's key. */
const variable = (name: string) => String.raw`(?<!${letter}|\.)(?!(?<=[{,]\s*)${name}\s*:)${name}(?!${letter}|\s*\()`;

/** Lists the variables that a step's keys read. */
export function namesIn(keys: Record<string, unknown>): string[] {
  const names = new Set<string>();
  const collect: Rewrite = (expression) =>
    replaceCode(expression, variable(`${letter}+`), (name) => names.add(name) && name);
  for (const [key, value] of Object.entries(keys)) rewriteValue(key, value, collect);
  return [...names];
}

const [opensValue, closesValue] = [String.raw`(?:^|[(,\[]|\?\?)\s*`, String.raw`\s*(?:$|[),\]]|\?\?)`];

/** Makes an expression read another value in place of a step. */
export const reading =
  (name: string, instead: string): Rewrite =>
  (expression) => {
    const isWhole = new RegExp(`^\\s*${escaped(name)}\\s*$`).test(expression);
    const operand = isWhole || !instead.includes("??") ? instead : `(${instead})`;
    return replaceCode(expression, variable(escaped(name)), () => operand);
  };

/** Replaces a value where it is passed on whole. A read of one of its fields stays as it is. */
export const readingWhole =
  (value: string, instead: string): Rewrite =>
  (expression) =>
    replaceCode(expression, `(?<=${opensValue})${escaped(value)}(?=${closesValue})`, () => instead);

/** Matches the field of an owner, in each way that it can be written. */
const field = (owner: string, name: string) =>
  String.raw`(?<=${owner}\??\.)${name}(?!${letter})|(?<=${owner}(?:\?\.)?\[)["']${name}["'](?=\])`;

/** Renames a step. Besides its variable, that is its place in `reports`, and the text that names it in a task. */
export const renamingStep =
  (from: string, to: string): Rewrite =>
  (expression) => {
    const name = escaped(from);
    const asText = String.raw`(?<=(?:\.(?:member|step|name)\s*[=!]=|\bmember\s*:)\s*)["']${name}["']`;
    const pattern = [variable(name), field(String.raw`\.reports`, name), asText].join("|");
    return replaceCode(expression, pattern, (match) => match.replace(from, to));
  };

export const renamingField =
  (step: string, from: string, to: string): Rewrite =>
  (expression) => {
    const owner = String.raw`(?:(?<!${letter}|\.)|\.reports\??\.)${escaped(step)}`;
    return replaceCode(expression, field(owner, escaped(from)), (match) => match.replace(from, to));
  };

/** Renames a key of the object that an expression builds, as a `computed` answer does. */
export const renamingKey =
  (from: string, to: string): Rewrite =>
  (expression) =>
    replaceCode(expression, String.raw`(?<=^\s*\{(?:[^{]*,)?\s*)["']?${escaped(from)}["']?(?=\s*:)`, (match) =>
      match.replace(from, to),
    );

/** Returns `draft` for `draft ?? plan`. */
export const firstChoiceIn = (expression: string) => expression.split("??")[0]?.trim() ?? "";

/** Drops a step from where it is the first choice, so that `draft ?? plan` becomes `plan`. */
export const withoutFirstChoice =
  (name: string): Rewrite =>
  (expression) =>
    replaceCode(expression, String.raw`${variable(escaped(name))}\s*\?\?\s*`, () => "");
