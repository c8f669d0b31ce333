import { Section } from "@/components/ui/Page";
import { FindingsAt, useFindingsAt } from "./Findings";
import type { Plan } from "./page";

/** Lists the plan's assumptions and open questions. */
export function OpenPoints({ plan }: { plan: Plan }) {
  return (
    <div className="grid gap-6 empty:hidden @3xl:auto-cols-fr @3xl:grid-flow-col print:gap-4">
      <Points title="What the plan assumes" at="/assumptions" points={plan.assumptions} />
      <Points title="What would change it" at="/questions" points={plan.questions} />
    </div>
  );
}

function Points({ title, at, points }: { title: string; at: string; points: string[] }) {
  if (points.length + useFindingsAt(at).length === 0) return null;
  return (
    <Section title={title}>
      <ul className="list-disc space-y-1.5 pl-4 marker:text-line-strong">
        {[...new Set(points)].map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
      <FindingsAt at={at} />
    </Section>
  );
}
