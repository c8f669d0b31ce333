import type { Run, Span } from "@/api/runs";
import { modelName, plural, words } from "@/components/format";
import { Notice } from "@/components/ui/Notice";

export const agentOf = (span: Span) => span.agent ?? span.name;

/** Warns of loops that never passed their check, of agents' challenges, and of fallbacks to another model. */
export function Remarks({ run }: { run: Run }) {
  const lines = (of: (span: Span) => string[] | undefined) => [
    ...new Set(run.steps.flatMap((span) => of(span)?.map((line) => `${words(agentOf(span))} ${line}`) ?? [])),
  ];
  const challenges = lines((span) =>
    span.challenges?.map(({ premise, reason }) => `objects to “${premise}”: ${reason}`),
  );
  const fallbacks = lines((span) =>
    span.fallbacks?.map(({ from, to, reason }) => `went from ${modelName(from)} to ${modelName(to)}: ${reason}`),
  );
  const loops = new Map(run.steps.filter(({ kind }) => kind === "loop").map((loop) => [loop.name, loop]));
  const unmet = [...loops.values()].filter(
    ({ id, output }) =>
      (output as { met?: boolean } | undefined)?.met === false &&
      run.steps.some(({ parent, checks }) => parent === id && checks),
  );
  return (
    <>
      <Listed
        title="The work did not pass before its loop ended"
        lines={unmet.map(({ name, note }) => `${words(name)}: ${note}.`)}
      />
      <Listed title={`${plural(challenges.length, "challenge")} to what an agent was told`} lines={challenges} />
      <Listed title={`${plural(fallbacks.length, "fallback")} to another model`} lines={fallbacks} />
    </>
  );
}

function Listed({ title, lines }: { title: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <Notice tone="warn" title={title}>
      <ul>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Notice>
  );
}
