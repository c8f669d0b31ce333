/** Says in a few words what a library document is for. */
export function purposeOf(file: string): string {
  const [, kind, agent = ""] = file.match(/^(PROMPT|MISTAKES)-(.+)\.md$/) ?? [];
  const whose = agent.toLowerCase().replaceAll("-", " ");
  if (kind) return kind === "PROMPT" ? `The prompt of the ${whose}` : `What the ${whose} must not repeat`;
  const shared: Record<string, string> = {
    "AGENTS.md": "The first part of every agent's prompt",
    "PROMPT.md": "The second part of every agent's prompt",
    "agents.yaml": "The agents that any pipeline may name",
    "heuristics.yaml": "The rules of thumb, and when each applies",
  };
  return shared[file] ?? "A text that a step can take as its prompt or a document";
}
