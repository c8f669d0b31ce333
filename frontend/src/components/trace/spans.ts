import type { Run, Span } from "@/api/runs";
import { count, duration, plural, words } from "@/components/format";
import { statuses } from "@/components/Status";

export type SpanNode = { span: Span; children: SpanNode[] };

/** Arranges a run's spans as a tree, and returns its roots. */
export function spanTree(run: Run): SpanNode[] {
  // A process that died had no chance to mark its spans as stopped.
  const settled = (span: Span): Span =>
    span.status === "running" && run.status !== "running" ? { ...span, status: "stopped" } : span;
  const nodes = new Map(run.steps.map((span) => [span.id, { span: settled(span), children: [] } as SpanNode]));
  const roots: SpanNode[] = [];
  // A resumed run can hold the span of an earlier failed call before it reaches that call's step.
  // Such a span has no parent yet, and is left out.
  for (const node of nodes.values()) (node.span.parent ? nodes.get(node.span.parent)?.children : roots)?.push(node);
  return roots;
}

export const nodesIn = (node: SpanNode): SpanNode[] => [node, ...node.children.flatMap(nodesIn)];

export const spansIn = (node: SpanNode): Span[] => nodesIn(node).map(({ span }) => span);

/** Describes a span in a few words: its status or, if it succeeded, its calls, tokens and time. */
export function noteOn(node: SpanNode): string {
  const { status, computed, seconds } = node.span;
  if (status !== "succeeded") return statuses[status].label.toLowerCase();
  if (node.span.reported) return "ran elsewhere";
  const inside = spansIn(node);
  const usage = usageIn(inside);
  if (computed && inside.some(({ kind }) => kind === "call") && node.span.kind === "agent") {
    return "computed, after a model failed";
  }
  if (node.span.kind === "approval") return "answered by a person";
  if (usage.length === 0) return inside.some((span) => span.computed) ? "computed, no model" : "done, no model";
  return [...usage, duration(seconds)].join(" · ");
}

/** Describes the calls and tokens of some spans. It returns an empty list if they made no call. */
export function usageIn(spans: Span[]): string[] {
  const calls = spans.flatMap(({ call }) => (call ? [call.usage] : []));
  if (calls.length === 0) return [];
  const tokens = calls.reduce((sum, usage) => sum + (usage.total_tokens ?? Number.NaN), 0);
  return [
    ...(calls.length > 1 ? [plural(calls.length, "call")] : []),
    Number.isNaN(tokens) ? "tokens unknown" : `${count(tokens)} tokens`,
  ];
}

const leadActions: Record<string, string> = { pick: "sets tasks", check: "checks the result", sum_up: "sums up" };

/** A span's name, as people read it. */
export function titleOf({ name, task, role, agent }: Span): string {
  if (task) return `Task for ${words(task.member).toLowerCase()}`;
  return role && role in leadActions ? `${words(agent ?? name)} ${leadActions[role]}` : words(name.replace(".", ": "));
}

/** Maps each span's id to the loops, rounds and teams around it, which tell it apart from spans of the same name. */
export function placesIn(run: Run): Map<string, string> {
  const inside = new Map<string, string[]>();
  const places = new Map<string, string>();
  for (const span of run.steps) {
    const around = inside.get(span.parent ?? "") ?? [];
    places.set(span.id, around.join(" › "));
    inside.set(span.id, ["loop", "round", "team"].includes(span.kind) ? [...around, titleOf(span)] : around);
  }
  return places;
}
