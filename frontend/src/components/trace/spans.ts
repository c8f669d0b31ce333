import type { Run, Span } from "@/api/runs";
import { count, duration, plural } from "@/components/format";
import { statuses } from "@/components/Status";

export type SpanNode = { span: Span; children: SpanNode[] };

/** The top-level spans, each with what happened inside it. */
export function spanTree(run: Run): SpanNode[] {
  // A process that died had no chance to mark its spans as stopped.
  const settled = (span: Span): Span =>
    span.status === "running" && run.status !== "running" ? { ...span, status: "stopped" } : span;
  const nodes = new Map(run.steps.map((span) => [span.id, { span: settled(span), children: [] } as SpanNode]));
  const roots: SpanNode[] = [];
  for (const node of nodes.values()) (nodes.get(node.span.parent ?? "")?.children ?? roots).push(node);
  return roots;
}

export const spansIn = (node: SpanNode): Span[] => [node.span, ...node.children.flatMap(spansIn)];

/** A span's state or, once it has succeeded, what it took. */
export function noteOn(node: SpanNode): string {
  const { status, computed, seconds } = node.span;
  if (status !== "succeeded") return statuses[status].label.toLowerCase();
  const inside = spansIn(node);
  const calls = inside.flatMap(({ call }) => (call ? [call.usage] : []));
  if (computed && calls.length > 0) return "computed, after a model failed";
  if (calls.length === 0) return inside.some((span) => span.computed) ? "computed, no model" : "done, no model";
  const tokens = calls.reduce((sum, usage) => sum + (usage.total_tokens ?? Number.NaN), 0);
  return [
    ...(calls.length > 1 ? [plural(calls.length, "call")] : []),
    Number.isNaN(tokens) ? "tokens unknown" : `${count(tokens)} tokens`,
    duration(seconds),
  ].join(" · ");
}
