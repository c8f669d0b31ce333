import type { Schemas } from "@/api/client";
import type { Span } from "@/api/runs";
import { plural } from "@/components/format";
import { prettyJson } from "@/components/ui/Verbatim";
import type { SpanNode } from "./spans";

/** A call, and why the reply that it got was of no use, if so. */
export type Turn = { span: Span; flaw?: string };

/** An agent's calls. A call's own span only tells whether a reply came; what followed tells whether it was used. */
export function turnsOf({ span: agent, children }: SpanNode): Turn[] {
  const calls = children.map(({ span }) => span).filter(({ kind }) => kind === "call");
  return calls.map((span, i) => {
    const next = calls[i + 1]?.purpose;
    if (span.status !== "succeeded") return { span };
    if (next === "repair") return { span, flaw: "broke its schema" };
    if (next === "answer" || (!next && agent.status === "failed")) return { span, flaw: "was not accepted" };
    return { span };
  });
}

/** What did not go straight, such as "2 repairs". */
export function detoursOf(nodes: SpanNode[]): string[] {
  const calls = nodes.flatMap(turnsOf).map(({ span }) => span);
  const total = (counts: (number | undefined)[]) => counts.reduce<number>((sum, n) => sum + (n ?? 0), 0);
  const counts: [number, string, string?][] = [
    [calls.filter(({ purpose }) => purpose === "repair").length, "repair"],
    [total(calls.map(({ call }) => call?.retries?.length)), "retry", "retries"],
    [total(nodes.map(({ span }) => span.fallbacks?.length)), "fallback"],
    [total(nodes.map(({ span }) => span.failures?.length)), "failed attempt"],
  ];
  return counts.filter(([n]) => n > 0).map((counted) => plural(...counted));
}

export const messageText = ({ parts, tool_calls }: Schemas["ModelMessage"]) =>
  parts.join("") + (tool_calls ? prettyJson(tool_calls) : "");

/** All of a request as one text, to be compared with another. */
export function requestText({ system, messages, ...settings }: Schemas["ModelRequest"]): string {
  const turns = messages.map((message) => `[${message.role}]\n${messageText(message)}`);
  const set = Object.entries(settings).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return [set.join("\n"), `[system]\n${system}`, ...turns].join("\n\n");
}
