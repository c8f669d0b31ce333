import type { Schemas } from "@/api/client";
import type { Run, Span } from "@/api/runs";
import { plural } from "@/components/format";
import { prettyJson } from "@/components/ui/Verbatim";
import type { SpanNode } from "./spans";

/** A call. `flaw` says why its reply was not used, if it was not. */
export type CallAttempt = { span: Span; flaw?: string };

/**
 * Returns an agent's calls. A call's span says only whether a reply came, so the next call shows whether it was used.
 */
export function attemptsOf({ span: agent, children }: SpanNode): CallAttempt[] {
  const calls = children.map(({ span }) => span).filter(({ kind }) => kind === "call");
  return calls.map((span, i) => {
    const next = calls[i + 1]?.purpose;
    if (span.status !== "succeeded") return { span };
    if (next === "repair") return { span, flaw: "broke its schema" };
    if (next === "answer" || (!next && agent.status === "failed")) return { span, flaw: "was not accepted" };
    return { span };
  });
}

/** Counts the repairs, retries, fallbacks and failed attempts of some steps, as labels such as "2 repairs". */
export function setbacksOf(nodes: SpanNode[]): string[] {
  const calls = nodes.flatMap(attemptsOf).map(({ span }) => span);
  const total = (counts: (number | undefined)[]) => counts.reduce<number>((sum, n) => sum + (n ?? 0), 0);
  const counts: [number, string, string?][] = [
    [calls.filter(({ purpose }) => purpose === "repair").length, "repair"],
    [total(calls.map(({ call }) => call?.retries?.length)), "retry", "retries"],
    [total(nodes.map(({ span }) => span.fallbacks?.length)), "fallback"],
    [total(nodes.map(({ span }) => span.failures?.length)), "failed attempt"],
  ];
  return counts.filter(([n]) => n > 0).map((counted) => plural(...counted));
}

type Call = Schemas["ModelCall"];

/** Lists a call's attempts that got no reply. */
export const failedAttempts = ({ retries, reply, failure }: Call) => [
  ...(retries ?? []),
  ...(failure && !reply ? [failure] : []),
];

/** Counts the attempts that got no reply but may have been billed. */
export const unknownAttemptsOf = (call: Call) => failedAttempts(call).filter(({ unbilled }) => !unbilled).length;

export const unknownAttemptsIn = (run: Run) =>
  run.steps.reduce((sum, { call }) => sum + (call ? unknownAttemptsOf(call) : 0), 0);

/** Returns the cap on output of a reply that was cut off and failed its step, if there is one. */
export function cutOffAt({ steps, max_tokens }: Run): number | undefined {
  const failed = new Set(steps.filter(({ status }) => status === "failed").map(({ id }) => id));
  const call = steps.findLast(({ call, parent }) => call?.failure && failed.has(parent ?? ""))?.call;
  if (call?.failure?.class !== "truncated" || call.failure.at_limit) return undefined;
  return Math.max(call.form?.max_tokens ?? call.request?.max_tokens ?? 0, max_tokens ?? 0);
}

export const messageText = ({ parts, tool_calls }: Schemas["ModelMessage"]) =>
  parts.join("") + (tool_calls ? prettyJson(tool_calls) : "");

/** Writes a whole request as one text, so that it can be compared with another. */
export function requestText({ system, messages, ...settings }: Schemas["ModelRequest"]): string {
  const turns = messages.map((message) => `[${message.role}]\n${messageText(message)}`);
  const set = Object.entries(settings).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return [set.join("\n"), `[system]\n${system}`, ...turns].join("\n\n");
}
