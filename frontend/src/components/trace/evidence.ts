import type { Schemas } from "@/api/client";
import type { Run, Span } from "@/api/runs";
import { isRecord } from "@/components/ui/Value";

export type Rule = Schemas["OrchestratorRule"];

/** Where a fact that a rule read came from. */
export type Evidence = {
  /** The fact as the rule spells it, such as profiler.debts[0].balance. */
  fact: string;
  /**
   * The step whose output holds the fact.
   * `field` is the top-level field, and is absent if a tool read the whole output.
   */
  source: Span;
  field?: string;
  /** A person set the fact, so it has no quote. */
  edited: boolean;
  /** The quotes that support the fact. This is undefined if the step's output has no quotes at all. */
  quotes?: string[];
};

const path = /^[\p{L}\d_]+(\??\.[\p{L}\d_]+|\[\d+\])+$/u;
const toolOfStep = /^\w+\(([\p{L}\d_]+)[,)]/u;

const quoteOf = (value: unknown) => (isRecord(value) && typeof value.quote === "string" ? [value.quote] : []);

/** Traces each fact that a rule read to the step that had last given it when the rule was evaluated. */
export function evidenceOf(run: Run, at: Span, rule: Rule): Evidence[] {
  const last = lastSeenBy(run, at, rule);
  const sourceNamed = (step?: string) =>
    run.steps.findLast(({ name, output }, i) => i <= last && name === step && output !== undefined);
  return Object.entries(rule.values ?? {}).flatMap(([fact, value]): Evidence | [] => {
    if (!path.test(fact)) {
      // For len(tool(step)), the rule records both the number and the list.
      // Only the list is traced, to name the step once.
      const source = typeof value === "object" && sourceNamed(fact.match(toolOfStep)?.[1]);
      return source ? { fact, source, edited: false } : [];
    }
    const [step = "", field = "", ...deeper] = fact.split(/[?.[\]]+/).filter(Boolean);
    const source = sourceNamed(step);
    if (!source || !isRecord(source.output)) return [];
    const edit = run.edits?.[step];
    const edited = isRecord(edit) && field in edit;
    return { fact, source, field, edited, quotes: edited ? undefined : quotesAt(source.output, field, deeper) };
  });
}

/**
 * Returns the index of the last span that a rule could read. A check runs after its step, and other rules before it.
 */
function lastSeenBy({ steps }: Run, at: Span, rule: Rule): number {
  let last = steps.findIndex(({ id }) => id === at.id);
  if (!at.checks?.includes(rule)) return last - 1;
  const inside = new Set<string | undefined>([at.id]);
  while (inside.has(steps[last + 1]?.parent ?? "")) {
    last++;
    inside.add(steps[last]?.id);
  }
  return last;
}

function quotesAt(output: Record<string, unknown>, field: string, deeper: string[]) {
  let value = output[field];
  const own = isRecord(output.quotes) ? output.quotes[field] : undefined;
  const found = [...(typeof own === "string" ? [own] : []), ...quoteOf(value)];
  for (const key of deeper) {
    value = Object(value)[key];
    found.push(...quoteOf(value));
  }
  if (Array.isArray(value)) found.push(...value.flatMap(quoteOf));
  return found.length > 0 || isRecord(output.quotes) ? [...new Set(found.filter(Boolean))] : undefined;
}

/** Returns the start and end of a quote in a text, ignoring letter case, spacing and the kind of apostrophe. */
export function locate(text: string, quote: string): [number, number] | undefined {
  const pattern = quote
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, "\\s+")
    .replace(/['’]/g, "['’]");
  const match = pattern ? new RegExp(pattern, "i").exec(text) : null;
  return match ? [match.index, match.index + match[0].length] : undefined;
}

type Mark = { start: number; end: number; fact: string; decisive: boolean };

/**
 * Returns the parts of the persona's text that the routing rules read, in order. A part is decisive if its rule held.
 */
export function marksIn(run: Run): Mark[] {
  const marks = run.steps.flatMap((span) =>
    [...(span.decision?.rules ?? []), ...(span.model_rules ?? [])].flatMap((rule) =>
      evidenceOf(run, span, rule).flatMap(({ fact, quotes = [] }) =>
        quotes.flatMap((quote) => {
          const place = locate(run.persona.text, quote);
          return place ? { start: place[0], end: place[1], fact, decisive: rule.held === true } : [];
        }),
      ),
    ),
  );
  return marks.sort((a, b) => a.start - b.start);
}
