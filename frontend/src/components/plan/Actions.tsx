import clsx from "clsx";
import { Section } from "@/components/ui/Page";
import { FindingsAt } from "./Findings";
import { indexed, type Plan } from "./page";

const titles = [
  "No action is named",
  "The next thing to do",
  "The next two things to do",
  "The next three things to do",
];
const nextCount = 3;

export function NextActions({ plan }: { plan: Plan }) {
  return (
    <Section title={titles[Math.min(nextCount, plan.actions.length)]}>
      <ActionRows actions={indexed(plan.actions).slice(0, nextCount)} />
      <FindingsAt at="/actions" />
    </Section>
  );
}

export function LaterActions({ plan }: { plan: Plan }) {
  if (plan.actions.length <= nextCount) return null;
  return (
    <Section title="What to do after the first three">
      <ActionRows actions={indexed(plan.actions).slice(nextCount)} />
    </Section>
  );
}

function ActionRows({ actions }: { actions: (Plan["actions"][number] & { index: number })[] }) {
  return (
    <ol className="divide-y">
      {actions.map(({ index, title, detail }) => (
        <li key={index} className="flex break-inside-avoid gap-3 py-3 first:pt-0 last:pb-0">
          <span
            className={clsx(
              "grid size-6 shrink-0 place-items-center rounded-full text-xs font-semibold",
              index < nextCount ? "bg-accent text-on-accent" : "bg-sunken text-muted",
            )}
          >
            {index + 1}
          </span>
          <div className="grid grow gap-x-8 gap-y-0.5 @2xl:grid-cols-[2fr_3fr]">
            <h3 className="font-semibold">{title}</h3>
            <div className="space-y-1.5">
              <p className="text-muted">{detail}</p>
              <FindingsAt at={`/actions/${index}`} />
            </div>
          </div>
        </li>
      ))}
    </ol>
  );
}
